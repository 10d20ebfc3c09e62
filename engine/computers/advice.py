"""What Expert would do on the viewer's turn, and why. It is the hint, and half of the coach."""

from msgspec import Struct

from engine.actions import Action, Call, Check, Draw, Fold, Raise
from engine.cards import Cards
from engine.computers import reasons
from engine.computers.maths.discards import drawing, top_kept
from engine.computers.maths.moves import is_same
from engine.computers.maths.odds import DrawOdds, draw_odds
from engine.computers.phrases import CHECK, DRAWS, FOLD
from engine.computers.players.thresholds import sensible_draw
from engine.computers.players.wagers import offered
from engine.computers.pricing.reads import Read, reads
from engine.computers.reader import Reader, Weighing
from engine.computers.strategies import Strategies
from engine.events import Phase
from engine.view import HandView
from engine.words import Phrase, phrase

_DISCARDS_SHOWN = 3


class Choice(Struct, frozen=True):
    action: Action
    #: As its button reads: "Call 10", "Raise to 20", "Stand pat", "Draw 2".
    label: str
    #: How often Expert makes this move here, from 0 to 1.
    chance: float
    #: The chips that it makes on average, from here to the end of the hand. A fold makes 0.
    value: float
    #: The standard error of its value beside that of Expert's commonest move.
    error: float


class Advice(Struct, frozen=True, kw_only=True):
    #: Every kind of move that was allowed, in the order of the buttons.
    moves: tuple[Choice, ...]
    why: str
    #: The sensible discards, fewest cards first. None are left after the draw.
    odds: tuple[DrawOdds, ...]
    reads: tuple[Read, ...]

    @property
    def expert(self) -> tuple[Choice, ...]:
        """The moves that Expert makes, the commonest first."""
        return tuple(sorted((m for m in self.moves if m.chance), key=lambda move: -move.chance))


def hint(view: HandView, strategies: Strategies, effort: int = 1) -> Advice:
    return advise(view, Reader.on_turn(view, strategies).weigh(effort=effort))


def advise(view: HandView, weighing: Weighing, played: Action | None = None) -> Advice:
    moves = (
        Choice(
            action,
            label(view, action),
            weighing.mix.get(action, 0),
            round(weighing.value(action), 2),
            round(weighing.loss(action)[1], 2),
        )
        for action in sorted(weighing.outcomes, key=_size)
    )
    return Advice(
        moves=tuple(moves),
        why=reasons.why(view, weighing, played),
        odds=tuple(
            draw_odds(view.me.cards, draw.discards, joker=view.rules.joker)
            for draw in sorted(_discards(view, weighing, played), key=_size)
        ),
        reads=reads(view, weighing.deals),
    )


def usual_odds(cards: Cards, *, joker: bool) -> list[DrawOdds]:
    draws = sorted(_usual_draws(cards), key=_size)
    return [draw_odds(cards, draw.discards, joker=joker) for draw in draws]


def label(view: HandView, action: Action) -> Phrase:
    match action:
        case Fold():
            return FOLD
        case Check():
            return CHECK
        case Call():
            return phrase("Call {chips}", chips=offered(view).price)
        case Raise(to) if view.bet:
            return phrase("Raise to {chips}", chips=to)
        case Raise(to):
            return phrase("Bet {chips}", chips=to)
        case Draw(discards):
            return DRAWS[len(discards)]


def _size(action: Action) -> int:
    match action:
        case Raise(to):
            return to
        case Draw(discards):
            return len(discards)
    return -(action == Fold())


def _discards(view: HandView, weighing: Weighing, played: Action | None) -> list[Draw]:
    """The draw played, Expert's, the one that is worth most, and the usual ones."""
    if view.phase is Phase.AFTER_DRAW:
        return []
    draws: list[Draw] = []
    best = max(weighing.outcomes, key=weighing.value)
    for draw in [played, *weighing.mix, best, *_usual_draws(view.me.cards)]:
        if isinstance(draw, Draw) and not any(is_same(draw, other) for other in draws):
            draws.append(draw)
    return draws


def _usual_draws(cards: Cards) -> list[Draw]:
    """The sensible draw, and the few nearest to it that keep no pair."""
    usual = _size(sensible_draw(cards))
    counts = [count for count in range(6) if count == 5 or top_kept(cards, count)]
    nearest = sorted(counts, key=lambda count: abs(count - usual))[:_DISCARDS_SHOWN]
    return [drawing(cards, count) for count in nearest]
