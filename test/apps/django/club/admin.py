from django.contrib import admin

from .models import Tool

admin.site.register(Tool, list_display=["name", "code", "deposit"], search_fields=["name"])
