from django.urls import include, path

urlpatterns = [
    path("", include("tables.urls")),
    path("", include("tables.review.urls")),
    path("", include("tables.operations.urls")),
]

handler400 = "tables.views.errors.bad_request"
handler404 = "tables.views.errors.not_found"
handler500 = "tables.views.errors.server_error"
