"""What Expert would do on the viewer's turn, and why. It is the hint, and half of the coach."""

from msgspec import Struct

from engine.actions import Action, Call, Check, Draw, Fold, Raise
from engine.computers import reasons
from engine.computers.maths.discards import drawing, same_ranks, top_kept
from engine.computers.maths.odds import DrawOdds, draw_odds, endings
from engine.computers.maths.strategies import Strategies
from engine.computers.players.book import Book
from engine.computers.players.estimate import Estimate
from engine.computers.players.expert import Judgement, judge
from engine.computers.players.wagers import offered
from engine.events import Phase
from engine.view import HandView

_DISCARDS_SHOWN = 3


class Choice(Struct, frozen=True):
    action: Action
    #: As its button reads: "Call 10", "Raise to 20", "Stand pat", "Draw 2".
    label: str
    #: How often Expert makes this move here, from 0 to 1.
    chance: float


class Advice(Struct, frozen=True, kw_only=True):
    #: The commonest move is first.
    expert: tuple[Choice, ...]
    #: True if the figures come from tracked ranges, and not from the solution.
    estimate: bool
    why: str
    #: The sensible discards, fewest cards first. None are left after the draw.
    odds: tuple[DrawOdds, ...]


def hint(view: HandView, strategies: Strategies) -> Advice:
    if view.turn is None or view.turn != view.viewer:
        raise ValueError("A hint is for the seat whose turn it is.")
    judgement = judge(view, strategies)
    mix = judgement.mix()
    return advise(view, mix, pricing(view, judgement, list(mix)))


def pricing(view: HandView, judgement: Book | Estimate, actions: list[Action]) -> Judgement:
    """The same judgement, or an estimate if the solution has no price for all of these moves."""
    if isinstance(judgement, Book) and not all(map(judgement.prices, actions)):
        return Estimate(view)
    return judgement


def advise(
    view: HandView, mix: dict[Action, float], judgement: Judgement, played: Action | None = None
) -> Advice:
    ranked = sorted(mix, key=lambda action: -mix[action])
    discards = _discards(view, judgement, [played, *ranked])
    if isinstance(ranked[0], Draw):
        other = next(
            draw
            for draw in [played, *discards]
            if isinstance(draw, Draw) and not is_same(draw, ranked[0])
        )
        why = reasons.for_draw(view, judgement, ranked[0], other)
    else:
        why = reasons.for_wager(view, judgement, ranked[0])
    return Advice(
        expert=tuple(Choice(action, label(view, action), mix[action]) for action in ranked),
        estimate=isinstance(judgement, Estimate),
        why=why,
        odds=tuple(
            draw_odds(view.me.cards, draw.discards, joker=view.rules.joker)
            for draw in sorted(discards, key=lambda draw: len(draw.discards))
        ),
    )


def is_same(one: Action, other: Action) -> bool:
    """Suits mean nothing, so throwing either card of a pair is the same move."""
    if isinstance(one, Draw) and isinstance(other, Draw):
        return same_ranks(one.discards, other.discards)
    return one == other


def label(view: HandView, action: Action) -> str:
    match action:
        case Fold():
            return "Fold"
        case Check():
            return "Check"
        case Call():
            return f"Call {offered(view).price:,}"
        case Raise(to):
            return f"Raise to {to:,}" if view.bet else f"Bet {to:,}"
        case Draw(discards):
            return f"Draw {len(discards)}" if discards else "Stand pat"


def _discards(view: HandView, judgement: Judgement, wanted: list[Action | None]) -> list[Draw]:
    """Any draws among `wanted`, then the few that keep no pair and win most often."""
    if view.phase is Phase.AFTER_DRAW:
        return []
    cards, win = view.me.cards, judgement.chances_of_winning()
    sensible = [drawing(cards, n) for n in range(6) if n == 5 or top_kept(cards, n)]
    sensible.sort(key=lambda draw: -endings(view, draw.discards) @ win)
    draws: list[Draw] = []
    for draw in [*wanted, *sensible[:_DISCARDS_SHOWN]]:
        if isinstance(draw, Draw) and not any(is_same(draw, other) for other in draws):
            draws.append(draw)
    return draws
