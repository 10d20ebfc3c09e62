"""Writing hands. Only the cards in the given events are written; every other is unknown."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

import msgspec
import tomli_w

from engine.actions import SeatNumber
from engine.cards import HAND_SIZE, Cards
from engine.events import (
    Called,
    Checked,
    Dealt,
    Drew,
    Event,
    Exchanged,
    FifthCardDealt,
    Folded,
    ForcedBet,
    HandBegan,
    HandEnded,
    Phase,
    PhaseBegan,
    Posted,
    Raised,
    Revealed,
    Shown,
)
from engine.phh.notation import UNKNOWN, VARIANTS, Entry, Verb, stakes
from engine.rules import HOUSE, DrawFive, Rules


class Record(NamedTuple):
    """One hand, from its viewer's side."""

    #: Already projected with `seen_by`.
    events: Sequence[Event]
    names: Mapping[SeatNumber, str]
    #: The format means the start of the hand.
    played_at: datetime | None = None


def write_hand(record: Record) -> str:
    """The text of a `.phh` file."""
    return "".join(f"{key} = {_toml(value, key)}\n" for key, value in _fields(record))


def write_hands(records: Iterable[Record]) -> str:
    """The text of a `.phhs` file."""
    return "\n".join(f"[{key}]\n{write_hand(record)}" for key, record in enumerate(records, 1))


def _fields(record: Record) -> Iterator[tuple[str, Any]]:
    began = record.events[0]
    if not isinstance(began, HandBegan):
        raise ValueError("A hand's events start with HandBegan.")
    numbers = {seat: number for number, (seat, _) in enumerate(began.stacks, 1)}

    yield "variant", VARIANTS[began.rules.betting]
    yield from stakes(began.rules, len(numbers)).items()
    yield "starting_stacks", [chips for _, chips in began.stacks]
    yield "actions", [str(entry) for entry in _entries(record.events, began.rules, numbers)]
    yield "players", [record.names[seat] for seat in numbers]
    yield "hand", began.number
    if record.played_at:
        moment = record.played_at.astimezone(UTC)
        yield from {"year": moment.year, "month": moment.month, "day": moment.day}.items()
        yield "time", moment.time().replace(microsecond=0)
        yield "time_zone", "UTC"
    for ended in (event for event in record.events if isinstance(event, HandEnded)):
        yield "finishing_stacks", [chips for _, chips in ended.stacks]
        if ended.refunded:
            yield "_refunded", True
    # Among the actions, other programs would refuse a folded hand that is shown.
    if revealed := [event for event in record.events if isinstance(event, Revealed)]:
        yield "_revealed", [str(Entry(numbers[e.seat], Verb.SHOW, e.cards)) for e in revealed]
    if switches := _switches(began.rules):
        yield "_rules", switches
    for event in record.events:
        if isinstance(event, Posted) and event.forced_bet is ForcedBet.KILL:
            yield "_kill", numbers[event.seat]


def _switches(rules: Rules) -> dict[str, Any]:
    house = msgspec.to_builtins(HOUSE)
    return {key: value for key, value in msgspec.to_builtins(rules).items() if value != house[key]}


def _entries(
    events: Iterable[Event], rules: Rules, numbers: Mapping[SeatNumber, int]
) -> list[Entry]:
    at_once = HAND_SIZE - (rules.draw_five is DrawFive.FOUR_THEN_ONE)
    entries: list[Entry] = []
    # PokerKit needs every discard first, so replacement cards wait for the end of the draw.
    replacements: list[Entry] = []
    received: dict[SeatNumber, Cards] = {}
    thrown: dict[SeatNumber, Cards] = {}

    def deal(seat: SeatNumber, count: int) -> Entry:
        return Entry(numbers[seat], Verb.DEAL, received.pop(seat, (UNKNOWN,) * count))

    for event in events:
        match event:
            case Dealt(seat, cards):
                received[seat] = cards
            case Exchanged(seat, discards, drawn):
                thrown[seat], received[seat] = discards, drawn
            case PhaseBegan(Phase.BEFORE_DRAW):
                entries += [deal(seat, HAND_SIZE) for seat in numbers]
            case Folded(seat):
                entries.append(Entry(numbers[seat], Verb.FOLD))
            case Checked(seat) | Called(seat):
                entries.append(Entry(numbers[seat], Verb.CHECK_OR_CALL))
            case Raised(seat, to=to):
                entries.append(Entry(numbers[seat], Verb.BET_OR_RAISE, amount=to))
            case Drew(seat, count=count):
                entries.append(
                    Entry(numbers[seat], Verb.DISCARD, thrown.get(seat, (UNKNOWN,) * count))
                )
                if count:
                    replacements.append(deal(seat, min(count, at_once)))
            case FifthCardDealt(seat):
                replacements.append(deal(seat, 1))
            case PhaseBegan(Phase.AFTER_DRAW):
                entries, replacements = entries + replacements, []
            case Shown(seat, cards):
                entries.append(Entry(numbers[seat], Verb.SHOW, cards))
    return entries + replacements


def _toml(value: Any, key: str = "") -> str:
    """tomli-w escapes the values, but cannot keep a list on one line or a table inline."""
    if key == "actions":
        return "[\n" + "".join(f"  {_toml(action)},\n" for action in value) + "]"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name} = {_toml(item)}" for name, item in value.items()) + "}"
    return tomli_w.dumps({"value": value}).removeprefix("value = ").removesuffix("\n")
