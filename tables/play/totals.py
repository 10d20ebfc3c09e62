"""Keeping count of a ring game or a tournament, whose hands are too many for a review to read."""

from collections.abc import Mapping

from engine.actions import SeatNumber
from engine.outcomes import Tally, outcomes
from engine.state import Hand
from engine.view import view_of
from tables.models import OutcomeRecord, StretchRecord


def has(game: int, hand: Hand) -> bool:
    return OutcomeRecord.objects.filter(game=game, hand=hand.number).exists()


def record(game: int, hand: Hand, holders: Mapping[SeatNumber, str]) -> None:
    view = view_of(hand.events, None)
    tallies = outcomes(view)
    OutcomeRecord.objects.bulk_create(
        OutcomeRecord(
            game_id=game,
            hand=hand.number,
            seat=seat,
            holder=holders[seat],
            pot=0 if view.refunded else view.pot,
            is_showdown=view.is_showdown,
            net=tally.net,
        )
        for seat, tally in tallies.items()
    )
    so_far = _open_stretch(game, hand.number, {seat: holders[seat] for seat in tallies})
    rows = []
    for seat, tally in tallies.items():
        row = so_far.get(seat)
        rows.append(
            StretchRecord(
                game_id=game,
                first=row.first if row else hand.number,
                last=hand.number,
                seat=seat,
                holder=holders[seat],
                hands_shown=(row.hands_shown if row else 0) + view.is_showdown,
                **tally.plus(row.tally if row else Tally())._asdict(),
            )
        )
    StretchRecord.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["game", "first", "seat"],
        update_fields=["last", "hands_shown", *Tally._fields],
    )


def _open_stretch(
    game: int, hand: int, holders: Mapping[SeatNumber, str]
) -> dict[SeatNumber, StretchRecord]:
    """The rows of the stretch that this hand goes on with, if there is one."""
    earliest = hand - (hand - 1) % StretchRecord.LONGEST
    rows = StretchRecord.objects.filter(game=game, first__gte=earliest, last=hand - 1)
    is_same_company = {row.seat: row.holder for row in rows} == holders
    return {row.seat: row for row in rows} if is_same_company else {}
