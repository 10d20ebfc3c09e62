"""My devices: listing them, signing one out, and the links that add one."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from tables.guards import amounts
from tables.people import devices, joining, links
from tables.people.links import Kind
from tables.web.requests import Request

_DEVICES_SHOWN = 50


@require_safe
def my_devices(request: Request) -> HttpResponse:
    person = request.visitor.person
    context = {
        "devices": devices.of(person)[:_DEVICES_SHOWN],
        "recovery_link": links.of(person, Kind.RECOVERY),
        "has_device_link": links.of(person, Kind.DEVICE) is not None,
    }
    return render(request, "people/devices.html", context | _join_request(person))


@require_POST
def sign_out(request: Request) -> HttpResponse:
    devices.sign_out(request.visitor, request.POST.get("device", ""))
    return redirect("devices")


@require_POST
def make_device_link(request: Request) -> HttpResponse:
    joining.cancel(request.visitor.person)
    secret = links.make(request.visitor, Kind.DEVICE)
    context = {"path": f"{reverse('join')}#{secret}", "minutes": links.JOIN_TIME.seconds // 60}
    return render(request, "people/device_link.html", context)


@require_safe
def await_request(request: Request) -> HttpResponse:
    """Polled while a device link is on show. There is no content until something happens."""
    person = request.visitor.person
    # In this order, since following a link ends it and makes the request in one step.
    if links.of(person, Kind.DEVICE):
        return HttpResponse(status=204)
    return render(request, "people/join_request.html", _join_request(person))


@require_POST
def answer_request(request: Request) -> HttpResponse:
    if "accept" not in request.POST:
        joining.cancel(request.visitor.person)
        return render(request, "people/join_answered.html", {"joined": None})
    accepted = joining.accept(request.visitor, amounts.chips(request.POST["accept"]) or 0)
    response = render(request, "people/join_answered.html", {"joined": accepted.device})
    response["HX-Trigger"] = "devices-changed"
    return response


@require_POST
def make_recovery_link(request: Request) -> HttpResponse:
    secret = links.make(request.visitor, Kind.RECOVERY)
    return render(request, "people/recovery_link.html", {"path": f"{reverse('recover')}#{secret}"})


@require_POST
def revoke_recovery_link(request: Request) -> HttpResponse:
    links.revoke(request.visitor.person, Kind.RECOVERY)
    return redirect(f"{reverse('devices')}#recovery")


def _join_request(person: str) -> dict[str, object]:
    asked = joining.request_to(person)
    return {"asked": asked, "asker": joining.summary(asked.asker_id) if asked else None}
