from django.db import models


class Tool(models.Model):
    name = models.CharField(max_length=60)
    code = models.CharField(max_length=8, unique=True)
    deposit = models.DecimalField(max_digits=6, decimal_places=2)
    notes = models.TextField(blank=True)

    def __str__(self):
        return self.name
