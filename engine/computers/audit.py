"""Holding the coach's prices to what the moves really lose.

The hidden cards of a real hand are a fair sample of what the others could hold. So each move is
also played out on them, by Experts and through the real engine, with no range and no batch.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from engine import hand as hands
from engine.actions import Action, Call, Draw, Fold, SeatNumber
from engine.cards import HAND_SIZE, shuffled_pack
from engine.computers import duel, opponents
from engine.computers.reader import Reader
from engine.computers.strategies import Strategies
from engine.computers.training.games import any_stacks
from engine.events import Phase
from engine.ranking import is_seven
from engine.rules import Rules
from engine.state import Hand
from engine.view import view_of

#: The prices, in big blinds, that divide the groups.
BANDS = (0.3, 1, 3, 10)
SMALLEST_GROUP = 200
#: To reach rare spots, the audited seat stays for the draw, often makes any move, and is often
#: dealt a pat seven. None of that changes what the others could hold.
_ANY_MOVE, _GIVEN_A_SEVEN = 0.25, 0.15
#: First decisions are so many that only this share of them is priced.
_PRICED_EARLY = 0.5


class Group(NamedTuple):
    phase: Phase
    advised: str
    instead: str
    #: Which of the gaps between `BANDS` the price falls in.
    band: int


class Sample(NamedTuple):
    group: Group
    price: float
    loss: float


class Finding(NamedTuple):
    group: Group
    decisions: int
    price: float
    loss: float
    #: Of the difference between the two.
    error: float

    def holds(self, big_blind: int) -> bool:
        """Within a tenth, or a tenth of a big blind, beyond three standard errors."""
        allowed = max(abs(self.loss), big_blind) / 10
        return abs(self.price - self.loss) <= allowed + 3 * self.error


def samples(rules: Rules, seats: int, strategies: Strategies, rng: Random) -> Iterator[Sample]:
    """From one hand, for one of its seats."""
    seat, expert = rng.randrange(seats), opponents.named("expert", strategies)
    hand = _deal(rules, seats, seat, rng)
    reader, followed = Reader(hand.events[0], seat, strategies), 1
    while hand.turn is not None and not hand.player(seat).folded:
        action = expert(view_of(hand.events, hand.turn), rng)
        if hand.turn == seat:
            reader.see(hand.events[followed:])
            followed, actions = len(hand.events), reader.spot().actions()
            if hand.phase is not Phase.BEFORE_DRAW or rng.random() < _PRICED_EARLY:
                yield from _compare(hand, reader, actions, expert, rng)
            if rng.random() < _ANY_MOVE:
                action = rng.choice([each for each in actions if each != Fold()])
            elif action == Fold() and hand.phase is Phase.BEFORE_DRAW and Call() in actions:
                action = Call()
        hand = hands.act(hand, hand.turn, action, rng.shuffle)


def findings(found: Iterable[Sample]) -> list[Finding]:
    """For each group that is large enough."""
    groups = defaultdict(list)
    for sample in found:
        groups[sample.group].append(sample)
    return [
        Finding(
            group,
            len(each),
            fmean(sample.price for sample in each),
            fmean(sample.loss for sample in each),
            stdev(sample.price - sample.loss for sample in each) / sqrt(len(each)),
        )
        for group, each in sorted(
            groups.items(), key=lambda item: (list(Phase).index(item[0].phase), item[0])
        )
        if len(each) >= SMALLEST_GROUP
    ]


def _deal(rules: Rules, seats: int, audited: SeatNumber, rng: Random) -> Hand:
    stacks = tuple(enumerate(any_stacks(rules, seats, rng)))
    pack = shuffled_pack(rng.shuffle, joker=rules.joker)
    hand = hands.deal(rules, stacks, pack)
    if rng.random() > _GIVEN_A_SEVEN:
        return hand
    while not is_seven(seven := rng.sample(pack, HAND_SIZE)):
        pass
    held, good = hand.player(audited).cards, iter(seven)
    rest = iter(rng.sample([card for card in pack if card not in seven], len(pack) - HAND_SIZE))
    return hands.deal(rules, stacks, [next(good if card in held else rest) for card in pack])


def _compare(
    hand: Hand, reader: Reader, actions: list[Action], expert: opponents.Chooser, rng: Random
) -> Iterator[Sample]:
    weighing, seat = reader.weigh(actions), reader.view.me.seat
    seed, made = rng.random(), {}
    for action in weighing.outcomes:
        dice = Random(seed)
        moved = hands.act(hand, seat, action, dice.shuffle)
        ended = duel.play_out(moved, dict.fromkeys(reader.view.seats, expert), dice)
        made[action] = ended.player(seat).stack

    # Several sizes of raise can fall in one group, and count there as one decision.
    groups, advised = defaultdict(list), weighing.advised
    for action in (each for each in made if each != advised):
        price, _ = weighing.loss(action)
        band = bisect(BANDS, price / hand.rules.big_blind)
        group = Group(hand.phase, _kind(advised), _kind(action), band)
        groups[group].append((price, made[advised] - made[action]))
    for group, pairs in groups.items():
        yield Sample(group, *map(fmean, zip(*pairs, strict=True)))


def _kind(action: Action) -> str:
    return (
        f"draw {len(action.discards)}"
        if isinstance(action, Draw)
        else type(action).__name__.lower()
    )
