"""The coach: what each of a seat's decisions cost, judged on what it could see at the time."""

from collections.abc import Iterator, Sequence
from math import inf

from msgspec import Struct

from engine.actions import Action, Actor, Draw, Raise, SeatNumber
from engine.cards import Cards
from engine.computers.advice import Advice, advise, label
from engine.computers.habits import Situation
from engine.computers.learned.menu import BAND
from engine.computers.maths.moves import wager_of
from engine.computers.pricing import luck
from engine.computers.reader import Reader, Weighing
from engine.computers.spot import Spot
from engine.computers.strategies import Strategies
from engine.events import Awarded, Drew, Event, Exchanged, Move, Phase
from engine.view import HandView, view_of

#: A mistake loses at least this many standard errors, big blinds, and pots.
_SURE, _LEAST_IN_BLINDS, _LEAST_IN_POTS = 3, 0.1, 0.03
#: Where Expert raises too, another size must also lose this share of what its raise makes.
_LEAST_IN_SIZING = 0.1
#: A move that Expert makes this often is no mistake. A loss there shows only Expert's own flaws.
_PLAYABLE = 0.05
#: A loss that would be a mistake, but for its error, is measured again on so many times the deals.
_SECOND_LOOK = 4


class Decision(Struct, frozen=True, kw_only=True):
    #: Where the move stands in the events that were reviewed.
    index: int
    phase: Phase
    situation: Situation
    #: As they were held at the time.
    cards: Cards
    action: Action
    #: As its button read.
    label: str
    by: Actor
    #: How often Expert makes the same move, or a raise of about that size, from 0 to 1.
    agreement: float
    #: The chips that it loses on average, beside Expert's move. 0 unless it is surely a mistake.
    cost: float
    advice: Advice

    @property
    def is_playable(self) -> bool:
        return self.agreement >= _PLAYABLE


class Review(Struct, frozen=True, kw_only=True):
    decisions: tuple[Decision, ...]
    #: Chips won or lost in the hand. These three are 0 until it is over, or if it was refunded.
    result: int
    #: What its person's mistakes cost, as a loss: 0 at best. The clock's and a computer's are not.
    skill: float
    #: What its deal and its draw were worth, beside average ones.
    luck: float


def review(
    events: Sequence[Event], seat: SeatNumber, strategies: Strategies, effort: int = 1
) -> Review:
    """One hand, for a seat that was dealt in. Other seats' private events are passed over."""
    reader, followed = Reader(events[0], seat, strategies), 1
    decisions: list[Decision] = []
    from_cards = 0.0
    for known, index, action, by in moves_of(events, seat):
        reader.see(events[followed:known])
        followed = known
        if not decisions:
            from_cards += luck.of_deal(reader.spot())
        elif decisions[-1].phase is Phase.DRAW:
            from_cards += luck.of_draw(reader.spot())
        decisions.append(_decision(reader, index, action, by, effort))

    view = view_of(events, seat)
    if view.phase is not Phase.OVER or view.refunded:
        return Review(decisions=tuple(decisions), result=0, skill=0, luck=0)
    if decisions and decisions[-1].phase is Phase.DRAW:
        paid = next(index for index, event in enumerate(events) if isinstance(event, Awarded))
        from_cards += luck.of_draw_at_showdown(view_of(events[:paid], seat))
    return Review(
        decisions=tuple(decisions),
        result=view.me.stack - view.me.starting_stack,
        skill=0.0 - sum(each.cost for each in decisions if each.by is Actor.PERSON),
        luck=round(from_cards, 2),
    )


def judge(view: HandView, action: Action, strategies: Strategies) -> Decision:
    """A legal move on the viewer's turn, as the review would find it if it were made."""
    reader = Reader.on_turn(view, strategies)
    return _decision(reader, len(view.events), action, Actor.PERSON, effort=1)


def moves_of(events: Sequence[Event], seat: SeatNumber) -> Iterator[tuple[int, int, Action, Actor]]:
    """For each of the seat's moves: how many events it knew, its index, what it was, and whose."""
    for index, event in enumerate(events):
        if isinstance(event, Move) and event.seat == seat:
            # The new cards are recorded just before a draw, and were not known when it was chosen.
            if isinstance(event, Drew) and isinstance(exchange := events[index - 1], Exchanged):
                yield index - 1, index, Draw(exchange.thrown), event.by
            else:
                yield index, index, wager_of(event), event.by


def _decision(reader: Reader, index: int, action: Action, by: Actor, effort: int) -> Decision:
    view, spot = reader.view, reader.spot()
    weighing = reader.weigh([action], effort)
    agreement = _agreement(view, weighing, action)
    loss, error = weighing.loss(action)
    least = max(_least_mistake(spot, agreement), _leeway_in_size(weighing, action))
    if (least < loss < _SURE * error and loss > error) or _is_led_by_chance(weighing, action):
        weighing = reader.weigh([action], effort * _SECOND_LOOK)
        loss, error = weighing.loss(action)
    return Decision(
        index=index,
        phase=view.phase,
        situation=Situation.of(view),
        cards=view.me.cards,
        action=action,
        label=label(view, action),
        by=by,
        agreement=agreement,
        cost=round(loss, 2) if loss > max(least, _SURE * error) else 0.0,
        advice=advise(view, weighing, action),
    )


def _is_led_by_chance(weighing: Weighing, action: Action) -> bool:
    """They made Expert's only move, and noise alone may show another as worth more."""
    losses = map(weighing.loss, weighing.outcomes)
    return list(weighing.mix) == [action] and any(0 < -loss < error for loss, error in losses)


def _least_mistake(spot: Spot, agreement: float) -> float:
    if agreement >= _PLAYABLE or (agreement and spot.book):
        return inf
    pot = float(spot.menu.pot[0])
    return max(_LEAST_IN_BLINDS * spot.view.rules.big_blind, _LEAST_IN_POTS * pot)


def _leeway_in_size(weighing: Weighing, action: Action) -> float:
    if not (isinstance(action, Raise) and isinstance(weighing.advised, Raise)):
        return 0
    return _LEAST_IN_SIZING * float(weighing.outcomes[weighing.advised].chips.mean())


def _agreement(view: HandView, weighing: Weighing, action: Action) -> float:
    def is_alike(move: Action) -> bool:
        if isinstance(move, Raise) and isinstance(action, Raise):
            return 1 / BAND < (move.to - view.bet) / (action.to - view.bet) < BAND
        return move == action

    return min(1, sum(chance for move, chance in weighing.mix.items() if is_alike(move)))
