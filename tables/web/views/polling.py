"""The plain-HTTP way to play, where sockets are blocked. Every answer is a frame."""

import logging
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from engine.refusals import RefusedError
from tables.guards import limits
from tables.guards.refusals import StoredFormatError, Why
from tables.live.database import UNREACHABLE, log_failure
from tables.models import Table, Visitor
from tables.play import commands, dispatch, presence, stalls
from tables.play.room import Room
from tables.projection.table import project_for
from tables.screens.frames import CONTENT_TYPE, Frame, Screen
from tables.screens.news import compose
from tables.web.requests import Request
from tables.wording.refusals import explain

logger = logging.getLogger(__name__)


def reply(frame: Frame, status: int = HTTPStatus.OK) -> HttpResponse:
    return HttpResponse(frame.encode(), content_type=CONTENT_TYPE, status=status)


def unavailable(cause: Why) -> HttpResponse:
    response = reply(Frame(trouble=explain(cause)), HTTPStatus.SERVICE_UNAVAILABLE)
    response["Retry-After"] = "3"
    return response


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
        except UNREACHABLE as error:
            log_failure(error)
            return unavailable(Why.DATABASE_DOWN)
        except StoredFormatError as error:
            logger.warning("%s", error)
            return unavailable(Why.LATER_RELEASE)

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
