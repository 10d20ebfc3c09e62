from django.urls import include, path

urlpatterns = [
    path("", include("tables.web.urls")),
    path("", include("tables.review.urls")),
    path("", include("tables.learn.urls")),
    path("", include("tables.operations.urls")),
]

handler400 = "tables.web.views.errors.bad_request"
handler404 = "tables.web.views.errors.not_found"
handler500 = "tables.web.views.errors.server_error"
