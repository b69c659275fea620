import os

import django

django.setup()

from club.models import Tool
from django.contrib.auth.models import User
from django.core.management import call_command

call_command("migrate", run_syncdb=True, verbosity=0)
User.objects.create_superuser("admin", password=os.environ["PASSWORD"])
for number, name in enumerate(["Ladder", "Drill", "Wheelbarrow", "Hedge trimmer"], start=1):
    Tool.objects.create(name=name, code=f"T{number}", deposit=10, notes="First line\r\nSecond line")
