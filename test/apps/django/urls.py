import os

from django.contrib import admin
from django.urls import path

urlpatterns = [path("admin/", admin.site.urls)]


def footer(request):
    return {"webmcp_markup": os.environ["FOOTER"]}
