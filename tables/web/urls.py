from django.urls import path
from django.views.generic import TemplateView

from tables.people.links import Kind
from tables.web.views import app, devices, home, joining, polling, reports, seat_links, table

urlpatterns = [
    path("", home.home, name="home"),
    path("play-now", home.play_now, name="play-now"),
    path("rules/", TemplateView.as_view(template_name="rules/rules.html"), name="rules"),
    path("manifest.webmanifest", app.manifest, name="manifest"),
    path("service-worker.js", app.service_worker, name="service-worker"),
    path("offline/", TemplateView.as_view(template_name="app/offline.html"), name="offline"),
    path("seat/", seat_links.follow, name="seat"),
    path("devices/", devices.my_devices, name="devices"),
    path("devices/sign-out", devices.sign_out, name="sign-out"),
    path("devices/link", devices.make_device_link, name="device-link"),
    path("devices/request", devices.await_request, name="await-join"),
    path("devices/answer", devices.answer_request, name="answer-join"),
    path("devices/recovery-link", devices.make_recovery_link, name="recovery-link"),
    path("devices/recovery-link/revoke", devices.revoke_recovery_link, name="revoke-recovery-link"),
    path("join/", joining.follow_link, {"kind": Kind.DEVICE}, name="join"),
    path("join/status", joining.status, name="join-status"),
    path("recover/", joining.follow_link, {"kind": Kind.RECOVERY}, name="recover"),
    path("t/<slug:token>/", table.table, name="table"),
    path("t/<slug:token>/send", polling.send, name="send"),
    path("t/<slug:token>/poll", polling.poll, name="poll"),
    path("t/<slug:token>/table/<int:number>", table.watch, name="watch"),
    path("t/<slug:token>/terms", table.terms, name="terms"),
    path("t/<slug:token>/report", reports.report, name="report"),
    path("t/<slug:token>/seat-link", seat_links.make, name="seat-link"),
    path("t/<slug:token>/review", table.latest_game, name="latest-game"),
    path("m/<slug:token>/table", table.return_from_review, name="return-from-review"),
]
