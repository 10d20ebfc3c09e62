"""What everyone can see of many hands. Each hand is a column of every array."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Self

import numpy as np

from engine import big_bet, limit
from engine.actions import SeatNumber
from engine.betting import new_round
from engine.computers.maths.deck import Array
from engine.events import Called, Checked, ForcedBet, Phase, PhaseBegan, Posted, Raised, Returned
from engine.rules import MAX_SEATS, Betting, MinOpen, Sevens
from engine.view import HandView

#: The places at a table, from the dealer's left, as a column.
PLACES = np.arange(MAX_SEATS)[:, None]
NOBODY = NOT_YET = -1
SEVENS_RULES = list(Sevens)


class Stage(IntEnum):
    """`Phase`, as a number. The two rounds of betting come first, so that they index arrays."""

    BEFORE_DRAW = 0
    AFTER_DRAW = 1
    DRAW = 2
    OVER = 3


STAGES = (Stage.BEFORE_DRAW, Stage.DRAW, Stage.AFTER_DRAW)


class Entry(IntEnum):
    """A seat's first move in a round."""

    NONE = 0
    CHECK = 1
    LIMP = 2
    CALL = 3
    RAISE = 4


@dataclass
class Batch:
    # [hand]: the rules. `unit` is the first bet: the big blind, or the kill.
    limit: Array
    pot_limit: Array
    joker: Array
    sevens: Array
    has_blinds: Array
    must_open: Array
    check_raise: Array
    cap: Array
    unit: Array
    late_size: Array
    seats: Array
    # [hand]: the round, as in `engine.state.Round`.
    stage: Array
    turn: Array
    to_call: Array
    level: Array
    full_bets: Array
    size: Array
    opener: Array
    #: Bets and raises in this round, short ones too. A blind is none.
    raises: Array
    #: Which of the `Deals` holds this hand's cards.
    deal: Array
    # [place, hand]. An empty place has folded, with no chips.
    live: Array
    stack: Array
    bet: Array
    #: The ante, and the first round's chips once it is over.
    paid: Array
    blind: Array
    acted_at: Array
    drew: Array
    # [round, place, hand]: how each seat has played.
    entry: Array
    #: Which of the round's raises was its last, and how many pots that raise was.
    last_raise: Array
    raise_size: Array

    def __len__(self) -> int:
        return len(self.turn)

    def take(self, columns: Array) -> Self:
        return type(self)(*(array.take(columns, axis=-1) for array in vars(self).values()))

    def put(self, columns: Array, other: Self) -> None:
        for name, array in vars(self).items():
            array[..., columns] = getattr(other, name)

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        fields = zip(*(vars(part).values() for part in parts), strict=True)
        return cls(*(np.concatenate(arrays, axis=-1) for arrays in fields))

    def to_the_end(self, apart: Array | None = None) -> Iterator[tuple[Array, Self]]:
        for stage in STAGES:
            yield from self.through(stage, apart)

    def through(self, stage: Stage, apart: Array | None = None) -> Iterator[tuple[Array, Self]]:
        """Yield the columns of hands at this stage, and a batch of them to make one move in.

        Hands where it is the turn of the place in `apart` come in batches of their own.
        """
        while (waiting := self.stage == stage).any():
            # The others move first, so that these batches are as few and as large as can be.
            if apart is not None and (others := waiting & (self.turn != apart)).any():
                waiting = others
            columns = np.flatnonzero(waiting)
            asked = self.take(columns)
            yield columns, asked
            self.put(columns, asked)

    @property
    def actor(self) -> tuple[Array, Array]:
        """An index that picks, from an array by place, the seat whose turn it is."""
        return self.turn, np.arange(len(self))

    @property
    def put_in(self) -> Array:
        return np.asarray(self.paid + self.bet)

    @property
    def reach(self) -> Array:
        return np.asarray(self.bet + self.stack)


def batch_of(view: HandView) -> Batch:
    """A batch of one, from the view's public events."""
    rules, seats = view.rules, list(view.seats.values())
    killed = any(seat.blind is ForcedBet.KILL for seat in seats)

    def one(value: Any, kind: type = np.float32) -> Array:
        return np.array([value], kind)

    def each(values: list[Any], empty: Any = 0, kind: type = np.float32) -> Array:
        return np.array(values + [empty] * (MAX_SEATS - len(values)), kind)[:, None]

    batch = Batch(
        limit=one(rules.is_limit, bool),
        pot_limit=one(rules.betting is Betting.POT_LIMIT, bool),
        joker=one(rules.joker, bool),
        sevens=one(SEVENS_RULES.index(rules.sevens), np.int8),
        has_blinds=one(rules.has_blinds, bool),
        must_open=one(rules.min_open is MinOpen.DOUBLE, bool),
        check_raise=one(rules.check_raise, bool),
        cap=one(rules.cap),
        unit=one(rules.bet_size(after_draw=False, killed=killed)),
        late_size=one(rules.bet_size(after_draw=True, killed=killed)),
        seats=one(len(seats), np.int8),
        stage=one(Stage[view.phase.name], np.int8),
        turn=one(0 if view.turn is None else place_of(view, view.turn), np.intp),
        to_call=one(view.bet),
        level=one(0),
        full_bets=one(0),
        size=one(0),
        opener=one(NOBODY, np.intp),
        raises=one(0),
        deal=one(0, np.intp),
        live=each([not seat.folded for seat in seats], False, bool),
        stack=each([seat.stack for seat in seats]),
        bet=each([seat.bet for seat in seats]),
        paid=each([seat.put_in - seat.bet for seat in seats]),
        blind=each([]),
        acted_at=each([], NOT_YET),
        drew=each(
            [NOT_YET if seat.drew is None else seat.drew for seat in seats], NOT_YET, np.int8
        ),
        entry=np.zeros((2, MAX_SEATS, 1), np.int8),
        last_raise=np.zeros((2, MAX_SEATS, 1), np.float32),
        raise_size=np.zeros((2, MAX_SEATS, 1), np.float32),
    )
    _recall_betting(batch, view, killed=killed)
    return batch


def place_of(view: HandView, seat: SeatNumber) -> int:
    return list(view.seats).index(seat)


def _recall_betting(batch: Batch, view: HandView, *, killed: bool) -> None:
    raised = limit.raised if view.rules.is_limit else big_bet.raised
    round = new_round(view.rules, Phase.BEFORE_DRAW, killed=killed)
    stage, raises, pot = Stage.BEFORE_DRAW, 0, 0
    for event in view.events:
        match event:
            case Posted(seat, forced_bet, chips):
                pot += chips
                batch.blind[place_of(view, seat)] += chips * (forced_bet is not ForcedBet.ANTE)
            case Returned(_, chips):
                pot -= chips
            case PhaseBegan(Phase.DRAW):
                batch.acted_at[:], raises = NOT_YET, 0
            case PhaseBegan(Phase.AFTER_DRAW):
                round = new_round(view.rules, Phase.AFTER_DRAW, killed=killed)
                stage, batch.opener[0] = Stage.AFTER_DRAW, NOBODY
            case Checked(seat) | Called(seat) | Raised(seat):
                place, entry = place_of(view, seat), Entry.CHECK
                if isinstance(event, Called):
                    entry, pot = Entry.CALL if raises else Entry.LIMP, pot + event.chips
                elif isinstance(event, Raised):
                    entry, pot, above = Entry.RAISE, pot + event.chips, event.to - round.bet
                    round, raises = raised(round, event.to), raises + 1
                    batch.last_raise[stage, place] = raises
                    batch.raise_size[stage, place] = above / (pot - above)
                    batch.opener[0] = place if raises == 1 else batch.opener[0]
                batch.entry[stage, place] = batch.entry[stage, place, 0] or entry
                batch.acted_at[place] = round.bet
    batch.level[0], batch.full_bets[0], batch.size[0] = round.level, round.full_bets, round.size
    batch.raises[0] = raises
