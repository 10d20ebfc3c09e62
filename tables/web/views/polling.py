"""The plain-HTTP way to play, where sockets are blocked."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from engine.refusals import RefusedError
from tables.guards import limits
from tables.models import Block, Table, Visitor
from tables.play import commands, dispatch, presence
from tables.play.room import Room
from tables.projection.table import project_for
from tables.screens.frames import Frame, Screen
from tables.screens.news import compose
from tables.web.requests import Request
from tables.wording.refusals import explain


@require_POST
def send(request: Request, token: str) -> HttpResponse:
    visitor = request.visitor
    try:
        limits.POSTS_A_PERSON.spend(visitor.person)
        Block.require_none(visitor)
        room = dispatch.submit(Table.id_of(token), visitor, commands.decode(request.body))
    except RefusedError as refusal:
        return _reply(Frame(refused=explain(refusal)))
    frame = _whole_screen(room, visitor)
    frame.done = True
    return _reply(frame)


@require_POST
def poll(request: Request, token: str) -> HttpResponse:
    found = get_object_or_404(Table.objects.only("version", "closed"), token=token)
    if found.closed:
        return HttpResponse(status=410)
    try:
        limits.POSTS_A_PERSON.spend(request.visitor.person)
        room = presence.keep_polling(found.pk, request.visitor)
    except RefusedError as refusal:
        return _reply(Frame(trouble=explain(refusal)))
    if not room and request.body == str(found.version).encode():
        return _reply(Frame(pong=True))
    return _reply(_whole_screen(room or Room.read(found.pk), request.visitor))


def _whole_screen(room: Room, visitor: Visitor) -> Frame:
    return Screen(visitor.person).update(compose(project_for(room, visitor)))


def _reply(frame: Frame) -> HttpResponse:
    return HttpResponse(frame.encode(), content_type="application/json")
