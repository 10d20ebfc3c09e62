from django.urls import path

from tables.operations import admin, views

urlpatterns = [
    path("admin/", admin.site.urls),
    path("privacy/", views.privacy, name="privacy"),
    path("robots.txt", views.robots),
]
