from django.urls import path
from django.views.generic import TemplateView

from tables.web.views import home, seat_links, table

urlpatterns = [
    path("", home.home, name="home"),
    path("rules/", TemplateView.as_view(template_name="rules/rules.html"), name="rules"),
    path("seat/", seat_links.follow, name="seat"),
    path("t/<slug:token>/", table.table, name="table"),
    path("t/<slug:token>/send", table.send, name="send"),
    path("t/<slug:token>/poll", table.poll, name="poll"),
    path("t/<slug:token>/terms", table.terms, name="terms"),
    path("t/<slug:token>/seat-link", seat_links.make, name="seat-link"),
    path("t/<slug:token>/review", table.latest_match, name="latest-match"),
    path("m/<slug:token>/table", table.return_from_review, name="return-from-review"),
]
