"""The coach: what each of a seat's decisions cost, judged on what it could see at the time."""

from collections.abc import Sequence

from msgspec import Struct

from engine.actions import Action, Actor, Call, Check, Draw, Fold, Raise, SeatNumber
from engine.computers.advice import Advice, advise, is_same, label, pricing
from engine.computers.maths.strategies import Strategies
from engine.computers.players.expert import judge
from engine.events import Called, Checked, Drew, Event, Exchanged, Move, Phase, Raised
from engine.view import HandView, view_of

#: In big blinds. A smaller cost is within the error of the figures.
_NO_MISTAKE = 0.05


class Decision(Struct, frozen=True, kw_only=True):
    #: Where the move stands in the events that were reviewed.
    index: int
    phase: Phase
    action: Action
    #: As its button read.
    label: str
    by: Actor
    #: How often Expert makes the same move, from 0 to 1.
    agreement: float
    #: The chips that it loses on average, beside Expert's best move. 0 if it was no mistake.
    cost: float
    advice: Advice


class Review(Struct, frozen=True, kw_only=True):
    decisions: tuple[Decision, ...]
    #: Chips won or lost in the hand. 0 until it is over, or if it was refunded.
    result: int
    #: What the decisions cost in all, as a loss: 0 at best. The rest of the result is luck.
    skill: float


def review(events: Sequence[Event], seat: SeatNumber, strategies: Strategies) -> Review:
    """One hand, for a seat that was dealt in. Other seats' private events are passed over."""
    view, followed = view_of(events[:1], seat), 1
    decisions = []
    for index, event in enumerate(events):
        if isinstance(event, Move) and event.seat == seat:
            # The new cards are recorded just before a draw, and were not known when it was chosen.
            exchange = events[index - 1] if isinstance(event, Drew) else None
            known = index - 1 if exchange else index
            view.see(events[followed:known])
            followed = known
            action = Draw(exchange.thrown) if isinstance(exchange, Exchanged) else _wager(event)
            decisions.append(_decision(view, index, action, event.by, strategies))
    view.see(events[followed:])

    played_out = view.phase is Phase.OVER and not view.refunded
    result = view.me.stack - view.me.starting_stack if played_out else 0
    skill = 0.0 - sum(decision.cost for decision in decisions) * played_out
    return Review(decisions=tuple(decisions), result=result, skill=skill)


def _wager(move: Move) -> Action:
    match move:
        case Raised(to=to):
            return Raise(to)
        case Called():
            return Call()
        case Checked():
            return Check()
    return Fold()


def _decision(
    view: HandView, index: int, action: Action, by: Actor, strategies: Strategies
) -> Decision:
    judgement = judge(view, strategies)
    mix = judgement.mix()
    priced = pricing(view, judgement, [action, *mix])
    agreement = sum(chance for move, chance in mix.items() if is_same(move, action))
    cost = 0.0 if agreement else max(map(priced.value, mix)) - priced.value(action)
    return Decision(
        index=index,
        phase=view.phase,
        action=action,
        label=label(view, action),
        by=by,
        agreement=agreement,
        cost=round(cost, 2) if cost >= _NO_MISTAKE * view.rules.big_blind else 0.0,
        advice=advise(view, mix, priced, action),
    )
