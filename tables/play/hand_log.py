"""A hand's public events as entries of a log, each with all that its sentence needs."""

from collections.abc import Iterator, Mapping, Sequence

from engine.actions import SeatNumber
from engine.events import Awarded, Event, HandBegan, HandEnded, Reshuffled, Verdict
from engine.view import HandView, view_of
from tables.models.events import Acted, AliasId, Deed, HandStarted, LogEntry, Note, Noted, Won

Aliases = Mapping[SeatNumber, AliasId]


def entries(
    events: Sequence[Event], aliases: Aliases, since: int = 0
) -> Iterator[tuple[int, LogEntry]]:
    """Those of the events from index `since` on, each with its event's index."""
    view = view_of(events[: max(since, 1)], None)
    for index, event in enumerate(events[since:], since):
        if isinstance(event, HandBegan):
            yield index, HandStarted(aliases[view.button], event.number)
            continue
        view.see([event])
        if isinstance(event, Deed):
            yield index, Acted(aliases[event.seat], event, view.seats[event.seat].all_in)
        elif isinstance(event, Awarded):
            yield from ((index, won) for won in _shares(event, events, view, aliases))
        elif isinstance(event, Reshuffled):
            yield index, Noted(None, Note.RESHUFFLED)
        elif isinstance(event, HandEnded) and event.refunded:
            yield index, Noted(None, Note.HAND_CALLED_OFF)


def result(view: HandView, aliases: Aliases) -> list[Won]:
    """Who took which pot, and why."""
    return [won for award in view.awards for won in _shares(award, view.awards, view, aliases)]


def _shares(award: Awarded, events: Sequence[Event], view: HandView, aliases: Aliases) -> list[Won]:
    has_side_pots = any(isinstance(other, Awarded) and other.pot for other in events)
    checkers: tuple[AliasId, ...] = ()
    if award.verdict in (Verdict.SEVENS_REFUND, Verdict.SEVENS_PASSED):
        checkers = tuple(aliases[s] for s in award.eligible if view.seats[s].checked_seven)
    return [
        Won(aliases[seat], seat, award, has_side_pots, view.seats[seat].cards, checkers)
        for seat, _ in award.shares
    ]
