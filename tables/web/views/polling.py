"""The plain-HTTP way to play, where sockets are blocked. Every answer is a frame."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from engine.refusals import RefusedError
from tables.guards import limits
from tables.guards.refusals import Why
from tables.models import Table, Visitor
from tables.play import commands, dispatch, presence, stalls
from tables.play.room import Room
from tables.projection.table import project_for
from tables.screens.frames import CONTENT_TYPE, Frame, Screen
from tables.screens.news import compose
from tables.web.requests import Request
from tables.wording.refusals import explain


def reply(frame: Frame, status: int = HTTPStatus.OK) -> HttpResponse:
    return HttpResponse(frame.encode(), content_type=CONTENT_TYPE, status=status)


def unavailable(cause: Why) -> HttpResponse:
    response = reply(Frame(trouble=explain(cause)), HTTPStatus.SERVICE_UNAVAILABLE)
    response["Retry-After"] = "3"
    return response


def is_asked_for(request: HttpRequest) -> bool:
    return bool(request.resolver_match and request.resolver_match.func in (send, poll))


def turn_away(request: HttpRequest, refusal: RefusedError | Why) -> HttpResponse:
    """For a check that comes before these views."""
    reason = explain(refusal)
    frame = Frame(trouble=reason) if request.path.endswith("/poll") else Frame(refused=reason)
    return reply(frame, HTTPStatus.FORBIDDEN)


def _at_table(view: Callable[[Request, Table], Frame]) -> Callable[..., HttpResponse]:
    @require_POST
    @wraps(view)
    def answer(request: Request, token: str) -> HttpResponse:
        try:
            table = Table.objects.only("version", "closed").get(token=token)
            if table.closed:
                return reply(Frame(reload=True), HTTPStatus.GONE)
            return reply(view(request, table))
        except Table.DoesNotExist:
            return reply(Frame(reload=True), HTTPStatus.NOT_FOUND)

    return answer


@_at_table
def send(request: Request, table: Table) -> Frame:
    visitor = request.visitor
    try:
        limits.POSTS_A_PERSON.spend(visitor.person)
        with stalls.recorded(table.pk):
            room = dispatch.submit(table.pk, visitor, commands.decode(request.body))
    except RefusedError as refusal:
        return Frame(refused=explain(refusal))
    frame = _whole_screen(room, visitor)
    frame.done = True
    return frame


@_at_table
def poll(request: Request, table: Table) -> Frame:
    try:
        limits.POSTS_A_PERSON.spend(request.visitor.person)
        with stalls.recorded(table.pk):
            room = presence.keep_polling(table.pk, request.visitor)
    except RefusedError as refusal:
        return Frame(trouble=explain(refusal))
    if not room and request.body == str(table.version).encode():
        return Frame(pong=True)
    return _whole_screen(room or Room.read(table.pk), request.visitor)


def _whole_screen(room: Room, visitor: Visitor) -> Frame:
    return Screen(visitor.person).update(compose(project_for(room, visitor)))
