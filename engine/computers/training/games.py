"""The tables that training deals: every preset, other valid rules, and stacks of every depth."""

from collections.abc import Sequence
from math import exp, log
from random import Random

from msgspec.structs import replace

from engine import hand as hands
from engine.cards import new_pack
from engine.computers.batch.state import Batch, batch_of
from engine.computers.learned.policy import DEEPEST_STACK
from engine.rules import PRESETS, Betting, DrawFive, ForcedBets, MinOpen, Rules, Sevens
from engine.view import HandView, view_of

#: How often each is dealt. The default table and the roomiest get the most practice.
_PRESETS = {"house": 7, "california": 4, "no-limit": 7, "pot-limit": 3}
_OTHER_RULES = 0.15
_KILLED = 0.03


def openings(count: int, rng: Random, sizes: Sequence[int], *, limit: bool) -> Batch:
    """Hands that have just been dealt. `sizes` weighs each number of seats, from two."""
    presets = {name: rules for name, rules in PRESETS.items() if rules.is_limit == limit}
    weights = [_PRESETS.get(name, 1) for name in presets]
    dealt = []
    for rules in rng.choices(list(presets.values()), weights, k=count):
        if rng.random() < _OTHER_RULES:
            rules = any_rules(rules.betting, rng)
        (seats,) = rng.choices(range(2, 7), sizes)
        killed = rules.allows_kill and seats > 2 and rng.random() < _KILLED
        killer = rng.randrange(seats) if killed else None
        stacks = any_stacks(rules, seats, rng)
        dealt.append(batch_of(first_view(rules, stacks, killer)))
    return Batch.joined(dealt)


def first_view(rules: Rules, stacks: Sequence[int], killer: int | None = None) -> HandView:
    hand = hands.deal(rules, tuple(enumerate(stacks)), new_pack(), killer=killer)
    return view_of(hand.events, None)


def any_rules(betting: Betting, rng: Random) -> Rules:
    forced_bets = rng.choice(list(ForcedBets))
    has_ante = forced_bets is ForcedBets.ANTES or rng.random() < 0.5
    rules = Rules(
        betting=betting,
        joker=rng.random() < 0.5,
        forced_bets=forced_bets,
        ante=rng.choice((1, 1, 2, 2, 3, 5, 9)) * has_ante,
        min_open=MinOpen.DOUBLE if rng.random() < 0.3 else MinOpen.CALL,
        draw_five=rng.choice(list(DrawFive)),
        late_entry=rng.random() < 0.5,
    )
    if not rules.is_limit:
        return rules
    return replace(
        rules,
        sevens=rng.choice(list(Sevens)),
        double_after_draw=rng.random() < 0.7,
        check_raise=rng.random() < 0.6,
        cap=rng.choice((4, 5)),
    )


def any_stacks(rules: Rules, seats: int, rng: Random) -> list[int]:
    """As at a match's start, in its middle, all of one depth, or each of its own."""

    def any_depth() -> float:
        return exp(rng.uniform(0, log(DEEPEST_STACK)))

    usual = rules.starting_chips / rules.big_blind
    kinds = (
        [usual] * seats,
        [usual * rng.lognormvariate(0, 0.5) for _ in range(seats)],
        [any_depth()] * seats,
        [any_depth() for _ in range(seats)],
    )
    (depths,) = rng.choices(kinds, (7, 5, 3, 5))
    return [round(rules.big_blind * min(max(depth, 1), DEEPEST_STACK)) for depth in depths]
