import numpy as np
import pytest

from engine.computers.batch.cards import THROWN
from engine.computers.batch.state import Stage, batch_of
from engine.computers.learned.menu import FIRST_RAISE, STAY, menu_of, slots
from engine.computers.learned.network import Network
from engine.computers.training.exploring import Temperaments
from engine.computers.training.games import first_view
from engine.computers.training.learner import Learner, untrained
from engine.computers.training.optimiser import Optimiser
from engine.rules import HOUSE


def test_the_gradient_of_every_layer_agrees_with_a_small_step(monkeypatch):
    rng, hands = np.random.default_rng(1), np.arange(0, 7000, 700)
    batch = batch_of(first_view(HOUSE, [500, 80, 300])).take(np.zeros(len(hands), int))
    network = untrained(Network, batch, rng)[Stage.BEFORE_DRAW]
    towers = ([layer.astype(float) for layer in tower] for tower in (network.table, network.cards))
    learner = Learner(Network(*towers, network.head.astype(float)))
    wanted, gradients = rng.normal(size=(len(network.head), len(hands))), []

    def forward():
        return learner.forward(batch, menu_of(batch), hands, THROWN[1, hands])

    def objective():
        return (np.vstack(forward()[-3:]) * wanted).sum()

    monkeypatch.setattr(Optimiser, "climb", lambda _, gradient, rate: gradients.append(+gradient))
    learner.backward(forward(), wanted)
    learner.step(0, 0)

    for layer, gradient in zip(learner.network.weights, gradients, strict=True):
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


def mixes(wild, stage=Stage.BEFORE_DRAW):
    """For a seat at each of many tables, whose strategy is to fold."""
    batch = batch_of(first_view(HOUSE, [500] * 4)).take(np.zeros(2000, int))
    temperaments = Temperaments.of(batch, np.random.default_rng(1), wild=wild)
    legal = np.ones((slots(stage, limit=True), len(batch)), bool)
    chances = np.eye(len(legal))[:, np.zeros(len(batch), int)]
    return temperaments, chances, temperaments.mix(stage, batch.actor, chances, legal)


def test_a_sound_seat_tries_every_move_but_is_expected_to_keep_to_its_strategy():
    temperaments, chances, mix = mixes(wild=0)
    assert (temperaments.weights == 1).all()
    assert mix.made.min() > 0.01
    assert mix.believed == pytest.approx(chances, abs=0.005)
    assert (mix.planned_for == chances).all()


def test_a_careless_seat_is_expected_to_stay_careless_but_its_table_counts_for_little():
    temperaments, _, mix = mixes(wild=0.5)
    careless = temperaments.careless[2]
    assert careless.mean() == pytest.approx(0.5 * 0.75, abs=0.03)
    assert not temperaments.careless[4:].any()
    assert temperaments.weights[careless].max() < 0.01
    assert mix.made.sum(axis=0) == pytest.approx(1)
    assert (mix.planned_for == mix.made)[:, careless].all()
    assert mix.made[STAY, careless].max() > 0.8
    assert mix.made[FIRST_RAISE, careless].max() > 0.8


def test_a_careless_seat_draws_sensibly():
    _, chances, mix = mixes(wild=1, stage=Stage.DRAW)
    assert (mix.planned_for == chances).all()
