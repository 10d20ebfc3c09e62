"""The batch is a second copy of the rules, so the real engine judges every step of it."""

from random import Random

import numpy as np
import pytest

from engine import betting
from engine import hand as hands
from engine.actions import Call, Check, Draw, Fold, Raise
from engine.cards import RANKS, new_pack
from engine.computers.batch import cards, turns
from engine.computers.batch.showdown import final_stacks
from engine.computers.batch.state import Stage, batch_of
from engine.computers.maths.deck import counts_of
from engine.computers.training.games import any_rules, any_stacks
from engine.events import Awarded, Phase, Verdict
from engine.rules import Betting
from engine.view import view_of


def any_hand(betting, rng):
    rules, seats = any_rules(betting, rng), rng.randint(2, 6)
    pack = new_pack(joker=rules.joker)
    rng.shuffle(pack)
    if rng.random() < 0.5:  # Sevens and ties are too rare in a fair pack.
        low = sorted(pack, key=lambda card: RANKS.get(card, 0))[:29]
        pack = [*stacked(low, seats, rng), *(card for card in pack if card not in low)]
    killer = (
        rng.randrange(seats) if rules.allows_kill and seats > 2 and rng.random() < 0.3 else None
    )
    return hands.deal(rules, tuple(enumerate(any_stacks(rules, seats, rng))), pack, killer=killer)


def stacked(low, seats, rng):
    """Deals most seats five different ranks."""
    step = [low[start::4] for start in range(4)]
    dealt = [
        card
        for hand in zip(*(rng.sample(each[:6], 6) for each in step), strict=True)
        for card in hand
    ]
    return [*dealt, *(card for card in low if card not in dealt)]


def any_wager(options, rng):
    legal = [each for each in (Fold(), Check(), Call()) if not options.against(each)]
    legal += [each for each in legal if each != Fold()] * 2
    if not options.no_raise:
        legal += [Raise(options.least), Raise(rng.randint(options.least, options.most))]
    return rng.choice(legal)


def step_both(hand, batch, rng):
    if hand.phase is Phase.DRAW:
        count = rng.choice((0, 0, 0, 1, 2, 5))
        turns.draw(batch, np.array([count]))
        return hands.act(hand, hand.turn, Draw(hand.player(hand.turn).cards[:count]), rng.shuffle)
    options, offer = betting.options(hand, hand.player(hand.turn)), turns.offer(batch)
    assert (offer.can_fold, offer.can_raise) == (not options.no_fold, not options.no_raise)
    assert offer.can_stay == (not options.no_check or not options.no_call)
    assert offer.price == options.price
    assert options.no_raise or (offer.least, offer.most) == (options.least, options.most)
    wager = any_wager(options, rng)
    turns.wager(batch, np.array([wager == Fold()]), np.array([getattr(wager, "to", 0)], "f"))
    return hands.act(hand, hand.turn, wager, rng.shuffle)


@pytest.mark.parametrize(
    ("betting", "count"), [(Betting.LIMIT, 400), (Betting.POT_LIMIT, 100), (Betting.NO_LIMIT, 100)]
)
def test_a_batch_is_asked_and_paid_as_the_engine_would(betting, count):
    rng, verdicts, side_pots = Random(1), set(), 0
    for _ in range(count):
        hand = any_hand(betting, rng)
        batch = batch_of(view_of(hand.events, None))
        while not hand.is_over:
            if rng.random() < 0.3:
                for name, expected in vars(batch_of(view_of(hand.events, None))).items():
                    found = getattr(batch, name)
                    assert (found == expected).all() or np.allclose(found, expected), name
            assert (batch.turn, batch.stage) == (hand.turn, Stage[hand.phase.name])
            hand = step_both(hand, batch, rng)
        assert batch.stage == Stage.OVER
        held = [cards.PACK.index(counts_of(player.cards)) for player in hand.players]
        stacks = final_stacks(batch, np.resize(held, (6, 1)))[: len(held), 0]
        awards = [event for event in hand.events if isinstance(event, Awarded)]
        odd_chips = sum(len(award.shares) > 1 for award in awards)
        assert stacks == pytest.approx([chips for _, chips in hand.stacks], abs=odd_chips + 0.01)
        verdicts |= {award.verdict for award in awards}
        side_pots += awards[-1].pot > 0
    assert side_pots > 10
    assert betting is not Betting.LIMIT or verdicts == set(Verdict)


@pytest.mark.parametrize("joker", [False, True])
def test_deals_give_each_hand_and_each_draw_its_true_chance(joker):
    finals = cards.deal(np.full(20_000, joker), np.random.default_rng(1)).finals
    unpaired = cards.PACK.place[finals] < 1287
    assert unpaired[0].mean() == pytest.approx(
        1_500_928 / 2_869_685 if joker else 1_317_888 / 2_598_960, abs=0.005
    )
    assert unpaired[5].mean() == pytest.approx(unpaired[0].mean(), abs=0.005)
    assert (cards.PACK.hands[finals[0]].sum(axis=0) <= cards.full_pack(joker)).all()
    for count in range(6):
        assert (cards.PACK.hands[finals[count]] >= cards.KEPT[count, finals[0]]).all()
