"""Training on ranges, held to real cards and to small steps."""

from itertools import product
from random import Random

import numpy as np
import pytest

from engine.computers.batch import cards
from engine.computers.batch.cards import PACK, SEVENS, THROWN
from engine.computers.batch.showdown import checked_under_sevens, final_stacks
from engine.computers.batch.state import Stage, batch_of
from engine.computers.learned import policy
from engine.computers.learned.menu import FIRST_RAISE, STAY, make, menu_of
from engine.computers.learned.network import Network
from engine.computers.training import exploring, games
from engine.computers.training.learner import Learner, Lesson, untrained
from engine.computers.training.optimiser import Optimiser
from engine.computers.training.payoffs import expected_stacks
from engine.computers.training.pools import Pool, pools
from engine.computers.training.ranges import Ranges
from engine.rules import HOUSE

#: The best place in the ranking that is worse than any one pair.
TWO_PAIR = 1287 + 2860


def test_the_gradient_of_every_layer_agrees_with_a_small_step():
    rng = np.random.default_rng(1)
    batch = games.openings(5, Random(1), [1] * 5, limit=True)
    network, pool = untrained(Network, batch, rng)[Stage.BEFORE_DRAW], pools(rng, joker=True).made
    towers = ([layer.astype(float) for layer in tower] for tower in (network.table, network.cards))
    learner = Learner(Network(*towers, network.head.astype(float)))
    wanted = rng.normal(size=(len(network.head), len(batch), len(pool.hands)))

    def objective():
        forward = Lesson(learner, pool).forward(batch, menu_of(batch))
        return (np.vstack([forward.scores, forward.values]) * wanted).sum()

    lesson = Lesson(learner, pool)
    lesson.backward(lesson.forward(batch, menu_of(batch)), wanted)
    lesson.finish()

    for layer, gradient in zip(learner.network.weights, learner.gradient.weights, strict=True):
        step, before = 1e-7 * rng.normal(size=layer.shape), objective()
        layer += step
        assert objective() - before == pytest.approx((gradient * step).sum(), rel=1e-3)


def test_the_optimiser_fits_features_that_rise_and_fall_together():
    rng = np.random.default_rng(1)
    features = (np.arange(12)[:, None] < rng.integers(13, size=400)).astype("f")
    truth = rng.normal(0, 0.3, (3, 12)).astype("f")
    optimiser = Optimiser(np.zeros_like(truth))
    for step in range(400):
        optimiser.climb((truth - optimiser.weights) @ features @ features.T, 0.2 * 0.988**step)
    assert optimiser.weights == pytest.approx(truth, abs=0.01)


@pytest.mark.parametrize("joker", [False, True])
@pytest.mark.parametrize("count", [0, 1, 2, 5])
def test_pools_make_a_seven_or_a_pair_as_often_as_real_cards_do(joker, count):
    rng = np.random.default_rng(1)
    real = PACK.place[cards.deal(np.full(20_000, joker), rng).finals[count]]
    samples = [pools(rng, joker=joker) for _ in range(25)]
    for worst, error in ((SEVENS, 0.002), (TWO_PAIR, 0.01)):
        shares = [p.chances @ p.draws[count] @ (PACK.place[p.made.hands] < worst) for p in samples]
        assert np.mean(shares) == pytest.approx((real < worst).mean(), abs=error)


def test_one_hand_blocks_another_as_in_a_real_pack():
    pool = pools(np.random.default_rng(1), joker=True).made
    for mine, theirs in product(range(0, 70, 9), range(1, 70, 9)):
        left = PACK.copies - PACK.hands[pool.hands[mine]] - pool.thrown[mine]
        exact = (PACK.chances(5, left) / PACK.chance)[pool.hands[theirs]]
        assert pool.blocking[theirs, mine] == pytest.approx(exact, abs=0.001)


def showdowns(rng, *, limit):
    """Hands under any rules and stacks, played at random."""
    batch = games.openings(600, Random(1), (3, 3, 6, 2, 6), limit=limit)
    for _, asked in batch.to_the_end():
        menu = menu_of(asked)
        make(asked, menu, policy.pick(exploring.whims(menu.legal), rng.random(len(asked))))
    return batch


def pool_of(places):
    hands = np.array([np.flatnonzero(PACK.place == place)[0] for place in places])
    return Pool(hands, THROWN[0, hands], np.ones((len(hands),) * 2, "f"))


@pytest.mark.parametrize("limit", [False, True])
def test_two_ranges_are_paid_the_mean_of_every_pair_of_their_hands(limit):
    rng, pool = np.random.default_rng(1), pool_of([0, 9, 30, 2000])
    batch = showdowns(rng, limit=limit)
    batch = batch.take(np.flatnonzero(batch.live.sum(axis=0) == 2))
    ranges = rng.dirichlet(np.ones(4), batch.live.shape).astype("f")
    pair, each = np.argsort(~batch.live, axis=0, kind="stable")[:2], np.arange(len(batch))
    ranges[pair[0], each, 0] = ranges[pair[1], each, 1] = 0  # So that no sevens tie.
    ranges /= ranges.sum(axis=2, keepdims=True)
    assert checked_under_sevens(batch).any(axis=0).sum() > 20 or not limit

    for me, other in (pair, pair[::-1]):
        expected = np.zeros((len(batch), 4))
        for mine, theirs in product(range(4), repeat=2):
            hands = np.full(batch.live.shape, pool.hands[theirs])
            hands[me, each] = pool.hands[mine]
            expected[:, mine] += ranges[other, each, theirs] * final_stacks(batch, hands)[me, each]
        found, held = expected_stacks(batch, ranges, pool)[me, each], ranges[me, each] > 0
        assert found[held] == pytest.approx(expected[held], abs=0.05)


@pytest.mark.parametrize("limit", [False, True])
def test_many_ranges_of_one_hand_each_are_paid_as_those_hands_are(limit):
    rng, pool = np.random.default_rng(1), pool_of([9, 30, 60, 200, 900, 2000])
    batch = showdowns(rng, limit=limit)
    held = rng.permuted(np.indices(batch.live.shape)[0], axis=0)
    stacks = expected_stacks(batch, np.eye(6, dtype="f")[held], pool)
    own = np.take_along_axis(stacks, held[..., None], axis=2)[..., 0]
    assert (batch.live.sum(axis=0) > 2).sum() > 100
    real = final_stacks(batch, pool.hands[held])
    assert own[batch.live] == pytest.approx(real[batch.live], abs=0.05)


def test_a_seat_is_thought_careless_only_once_sound_play_explains_nothing():
    batch = batch_of(games.first_view(HOUSE, [500] * 4))
    ranges = Ranges(batch, pools(np.random.default_rng(1), joker=False), careless=0.001)
    chances = np.zeros((3, 1, len(ranges.pool.hands)), "f")
    chances[FIRST_RAISE] = PACK.place[ranges.pool.hands] < SEVENS
    chances[0] = 1 - chances[FIRST_RAISE]
    whims, only = exploring.whims(menu_of(batch).legal)[..., None], np.arange(1)

    for slot, least, most in ((FIRST_RAISE, 0.01, 0.1), (STAY, 0.999, 1.001)):
        mover = ranges.mover(batch.actor, chances, whims)
        ranges.narrow(batch.actor, mover.narrowed(slot, only))
        assert least < ranges.held[1][batch.actor].sum() < most


def test_only_a_wild_table_is_practised_as_callers_or_maniacs():
    legal, folding = np.ones((3, 3), bool), np.eye(3, dtype="f")[:, [0, 0, 0]]
    sound, callers, maniacs = exploring.wild(folding, legal, np.array([0, 0.1, 20], "f")).T
    assert sound.tolist() == [1, 0, 0]
    assert min(callers[STAY], maniacs[FIRST_RAISE]) > 0.8
    assert [callers.sum(), maniacs.sum()] == pytest.approx([1, 1])


@pytest.mark.parametrize(("suspects", "spread"), [([0.9], 0.001), ([0.9, 0.4], 0.4)])
def test_suspicion_spreads_from_two_seats_but_not_from_one(suspects, spread):
    batch = batch_of(games.first_view(HOUSE, [500] * 4))
    sample = pools(np.random.default_rng(1), joker=False)
    ranges = Ranges(batch, sample, careless=0.001)
    for place, share in enumerate(suspects):
        ranges.held[:, place, 0] = np.outer([1 - share, share], sample.chances)
    ranges.spread_suspicion(np.arange(1))
    assert ranges.held[:, 3].sum(axis=(1, 2)) == pytest.approx([1 - spread, spread], abs=1e-4)
