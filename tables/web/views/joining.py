"""The new browser's side of a join. The secret rides in the URL's fragment until it is posted."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from tables.people import joining, links, merging
from tables.people.links import Kind
from tables.web.requests import Request


@require_http_methods(["GET", "HEAD", "POST"])
def follow_link(request: Request, kind: Kind) -> HttpResponse:
    """A browser that has a history of its own is asked twice, the second time with the facts."""
    is_recovery = kind is Kind.RECOVERY
    if request.method != "POST":
        return render(request, "people/join.html", {"is_recovery": is_recovery})
    visitor, secret = request.visitor, request.POST.get("secret", "")
    link = links.find(secret, kind)
    if link.person_id == visitor.person:
        return render(request, "people/join_status.html", {"status": "already"})

    mine = joining.summary(visitor.person)
    if mine.has_history and "understood" not in request.POST:
        merging.require_apart(visitor.person, link.person_id)
        context = {"mine": mine, "theirs": joining.summary(link.person_id), "secret": secret}
        return render(request, "people/join_warning.html", context)
    if is_recovery:
        joining.recover(visitor, link)
        return redirect("my-matches")
    joining.ask(visitor, link)
    return redirect("join-status")


@require_safe
def status(request: Request) -> HttpResponse:
    visitor = request.visitor
    if not (asked := joining.request_by(visitor.device)):
        return render(request, "people/join_status.html", {"status": "refused"})
    if asked.person_id == visitor.person:
        return render(request, "people/join_status.html", {"status": "joined"})
    if "HX-Request" in request.headers:
        return HttpResponse(status=204)
    return render(request, "people/join_status.html", {"status": "waiting", "code": asked.code})
