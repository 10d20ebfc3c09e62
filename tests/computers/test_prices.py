"""The coach's figures, held to measures that do not use its ranges."""

from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest

from engine.actions import Call, Draw, Fold, Raise
from engine.computers import audit
from engine.computers.batch import turns
from engine.computers.batch.cards import (
    KEPT_CODES,
    PACK,
    Deals,
    dealt_from,
    full_pack,
    hand_of,
    set_aside,
    shuffled,
)
from engine.computers.batch.state import Stage, batch_of
from engine.computers.learned import policy
from engine.computers.maths.deck import counts_of
from engine.computers.strategies import Kind
from engine.events import Phase
from engine.rules import PRESETS
from lowball_site.cli import main
from tables.strategy import load
from tests.computers.hands import on_turn, played, reader_of, stacked, throw

MINE = "9s 7s 4s 3s As"


@pytest.mark.parametrize("reraises", [True, False], ids=["a usual line", "a rare line"])
def test_the_chance_of_being_ahead_is_that_of_whole_deals_which_expert_plays_this_way(reraises):
    """The other seat stays, draws one and bets. Here its cards are dealt, and never inferred."""
    rules, rng = PRESETS["california"], np.random.default_rng(1)
    hand = played(stacked("Kh 7h 4h 2h Ah", MINE, rules=rules), Raise(20))
    batch = batch_of(on_turn(hand)).take(np.zeros(150_000 if reraises else 250_000, int))
    batch.deal, mine = np.arange(len(batch)), PACK.index(counts_of(MINE.split()))
    left = np.tile(full_pack(True) - PACK.hands[mine], (len(batch), 1))
    dealt, stock = dealt_from(shuffled(left, rng), 1)
    deals = Deals.of(hand_of(KEPT_CODES[:, dealt] + set_aside(stock, 1)).repeat(6, axis=1), rng)
    policy.move(load().learned[Kind.LIMIT], batch, deals)
    batch = batch.take(
        np.flatnonzero(batch.to_call == 30 if reraises else batch.stage == Stage.DRAW)
    )
    if reraises:
        turns.wager(batch, np.zeros(len(batch), bool), np.zeros(len(batch)))
    policy.move(load().learned[Kind.LIMIT], batch, deals)
    batch = batch.take(np.flatnonzero(batch.drew[0] == 1))
    turns.draw(batch, np.zeros(len(batch), int))
    policy.move(load().learned[Kind.LIMIT], batch, deals)
    ahead = PACK.place[deals.held(batch)[0, batch.to_call > 0]] > PACK.place[mine]

    before_the_draw = (Raise(30), Call()) if reraises else (Call(),)
    facing_the_bet = played(hand, *before_the_draw, throw("Kh"), Draw(), Raise(20))
    best = reader_of(facing_the_bet).weigh(effort=5).outcomes[Call()].best.mean()

    assert len(ahead) > 200
    # In a line that Expert seldom takes, the seat is read as careless, and as bluffing a bit more.
    leeway = 0.01 if reraises else 0.06
    assert best == pytest.approx(ahead.mean(), abs=leeway + 3 * ahead.std() / len(ahead) ** 0.5)


def test_no_card_is_dealt_twice_and_the_joker_is_oftener_with_the_raiser():
    others = ("Ks Kh Kd Kc Qs", "Qh Qd Qc Js Jh", "Jd Jc Ts Th Td", "Tc 9h 9d 9c 8s")
    hand = stacked(others[0], MINE, *others[1:], rules=PRESETS["california"])
    reader = reader_of(played(hand, Fold(), Raise(20), Call(), Fold()))

    deals, _ = reader.ranges.deals(reader.spot(), 2000, np.random.default_rng(1))

    held = PACK.hands[deals.finals[0, :5]]
    assert (held.sum(axis=0) <= full_pack(True)).all()
    folder, raiser = held[2:4, :, 0].mean(axis=1)
    assert folder < 5 / 48 < raiser / 2


def test_the_stated_error_covers_the_spread_between_runs(monkeypatch):
    hand = played(stacked("Ks Kh Qd Jc Ts", MINE, "8h 6h 5h 2h Kd"), Raise(20), Fold())
    reader, seeds = reader_of(hand), iter(range(100))
    monkeypatch.setattr(reader, "_dice", lambda _: np.random.default_rng(next(seeds)))

    losses, errors = zip(
        *(reader.weigh([Call(), Raise(30)]).loss(Fold()) for _ in range(12)), strict=True
    )

    assert 0.3 < stdev(losses) / fmean(errors) < 1.4


def test_a_short_stack_is_priced_for_the_pot_that_it_can_win():
    held = ("5s 4s 3s 2s As", "Kh Qh Jh 9h 8h", "Kd Qd Jd 9d 8d")
    hand = played(stacked(*held, rules=PRESETS["no-limit"], chips=(30, 500, 500)), Raise(500))
    # It can win 30 from each of the others at most, and has 5 in already.
    assert 30 < reader_of(hand).weigh([Call()]).value(Call()) <= 65


def test_the_audit_passes_the_coachs_prices_and_would_fail_them_tripled(monkeypatch):
    monkeypatch.setattr(audit, "SMALLEST_GROUP", 25)
    monkeypatch.setattr("engine.computers.reader._DEALS", 300)
    rng = Random(1)
    # Too few for the audit's own groups, so each phase is one.
    samples = [
        sample._replace(group=audit.Group(sample.group.phase, "", "", 0))
        for _ in range(50)
        for sample in audit.samples(PRESETS["california"], 3, load(), rng)
    ]

    tripled = audit.findings(sample._replace(price=3 * sample.price) for sample in samples)

    assert [finding.holds(10) for finding in audit.findings(samples)] == [True] * 3
    assert not all(finding.holds(10) for finding in tripled)


def test_the_audit_marks_a_group_that_is_off(capsys, monkeypatch):
    def samples(rules, seats, strategies, rng):
        yield audit.Sample(audit.Group(Phase.DRAW, "draw 1", "draw 0", 1), 5, rng.gauss(5, 1))
        yield audit.Sample(audit.Group(Phase.DRAW, "draw 1", "draw 2", 1), 9, rng.gauss(5, 1))

    monkeypatch.setattr(audit, "samples", samples)

    assert main(["audit", "--hands", "200"]) == 1

    _, right, wrong, verdict = capsys.readouterr().out.splitlines()
    assert right.split()[:9] == ["draw", "draw", "1", "draw", "0", "3", "to", "10", "200"]
    assert (right.endswith("OFF"), wrong.endswith("OFF")) == (False, True)
    assert verdict == "1 of 2 groups hold."


def test_an_audit_too_short_to_judge_says_so(capsys):
    assert main(["audit", "--hands", "1"]) == 1
    assert "Play more hands" in capsys.readouterr().err
