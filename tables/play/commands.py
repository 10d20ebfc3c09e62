"""The messages that a page can send, over its socket or by POST."""

from functools import reduce
from operator import or_
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from engine.computers.levels import Level
from engine.formats.tournament.field import MOST_ENTRANTS
from engine.refusals import RefusedError
from tables.guards import limits
from tables.guards.refusals import Why
from tables.models import Table
from tables.models.looks import Colour, Face

Number = Annotated[int, Meta(ge=0, le=2**62)]


def _tag(name: str) -> str:
    return "".join(f"_{c.lower()}" if c.isupper() else c for c in name).lstrip("_")


class Command(Struct, frozen=True, tag_field="do", tag=_tag):
    """Named in snake case: `{"do": "sit_out"}`."""


class DecisionCommand(Command, frozen=True):
    """Names the decision that it answers, which makes repeats and late clicks harmless."""

    decision: str


class Fold(DecisionCommand, frozen=True):
    pass


class Check(DecisionCommand, frozen=True):
    pass


class Call(DecisionCommand, frozen=True):
    pass


class Raise(DecisionCommand, frozen=True):
    amount: str | int = ""


class Draw(DecisionCommand, frozen=True):
    #: Checkboxes arrive absent, as one string, or as a list.
    cards: str | list[str] = []


class Ready(DecisionCommand, frozen=True):
    pass


class Reveal(DecisionCommand, frozen=True):
    pass


class Sit(Command, frozen=True):
    name: str = ""


class Reclaim(Command, frozen=True):
    seat: Number


class Withdraw(Command, frozen=True):
    pass


class TakeBack(Command, frozen=True):
    """A seat that one has lent, or that an acting host gave away."""


class Leave(Command, frozen=True):
    pass


class Stay(Command, frozen=True):
    """Do not leave at the end of this hand after all."""


class TopUp(Command, frozen=True):
    #: How many the seat has had, so that a late repeat cannot ask for another.
    after: Number


class ReEnter(Command, frozen=True):
    pass


class SitOut(Command, frozen=True):
    pass


class Back(Command, frozen=True):
    pass


class Kill(Command, frozen=True):
    on: bool


class StartClock(Command, frozen=True):
    pass


class VoteToResume(Command, frozen=True):
    pass


class RevokeSeatLink(Command, frozen=True):
    pass


class Say(Command, frozen=True):
    text: str
    #: A watcher's. If it is empty, they go by the last name that they used.
    name: str = ""


class Mute(Command, frozen=True):
    """Mute, or unmute, this message's author."""

    message: Number
    on: bool


class SetLook(Command, frozen=True):
    face: Face
    colour: Colour


class Rename(Command, frozen=True):
    name: str


class HostCommand(Command, frozen=True):
    pass


class Start(HostCommand, frozen=True):
    #: The table's last game, or 0, so that a repeat cannot start a second one.
    after: Number = 0


class Stop(HostCommand, frozen=True):
    game: Number


class Finish(HostCommand, frozen=True):
    """End a ring game, after the hand in play."""

    game: Number


class Skip(HostCommand, frozen=True):
    """Have the computers, who alone are left, play to the end at once."""

    game: Number


class Restart(HostCommand, frozen=True):
    """Stop a match in which only computers are left, and start another."""

    game: Number


class ReturnToLobby(HostCommand, frozen=True):
    pass


class AddComputer(HostCommand, frozen=True):
    #: The number that the new seat will have, so that a repeat cannot add a second one.
    seat: Number


class AddComputers(HostCommand, frozen=True):
    """To a tournament. `seat` is as in `AddComputer`."""

    seat: Number
    count: Annotated[int, Meta(ge=1, lt=MOST_ENTRANTS)]
    level: Level


class SetStart(HostCommand, frozen=True):
    at: str = ""


class NameLink(HostCommand, frozen=True):
    name: str = ""


class NewSeason(HostCommand, frozen=True):
    pass


class SetLevel(HostCommand, frozen=True):
    seat: Number
    level: Level


class Remove(HostCommand, frozen=True):
    seat: Number


class StandIn(HostCommand, frozen=True):
    seat: Number


class MakeHost(HostCommand, frozen=True):
    seat: Number


class Answer(HostCommand, frozen=True):
    #: The asker's tag, and the seat asked for, so that the host approves what they saw.
    asker: str
    yes: bool
    seat: Number | None = None


class Pause(HostCommand, frozen=True):
    on: bool


class Lock(HostCommand, frozen=True):
    on: bool


class SetListed(HostCommand, frozen=True):
    on: bool


class SetFast(HostCommand, frozen=True):
    on: bool


class RequireApproval(HostCommand, frozen=True):
    on: bool


class SetTopUps(HostCommand, frozen=True):
    most: Table.TopUps


class SetClock(HostCommand, frozen=True):
    seconds: Table.Clock


class SetChat(HostCommand, frozen=True):
    chat: Table.Chat


class Ping(Command, frozen=True):
    """The page asks whether its socket is alive."""


class Echo(Command, frozen=True):
    """The page shows that it is still reading, by repeating a heartbeat."""

    beat: str


def _kinds(base: type) -> Any:
    """The union of a class's leaves."""
    kinds: list[type] = base.__subclasses__()
    return reduce(or_, map(_kinds, kinds)) if kinds else base


_decoder = msgspec.json.Decoder(_kinds(Command), strict=False)


def decode(message: bytes) -> Command:
    if len(message) > limits.MESSAGE_BYTES:
        raise limits.LimitError(Why.MESSAGE_TOO_LARGE, most=limits.MESSAGE_BYTES)
    try:
        command: Command = _decoder.decode(message)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise RefusedError(Why.NOT_UNDERSTOOD) from error
    return command
