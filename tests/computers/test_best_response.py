"""The best response, against brute force over real cards in a game small enough for that."""

import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from math import comb

import numpy as np
import pytest

from engine.computers.maths.deck import Deck
from engine.computers.maths.solution import CERTAIN, Policy, draw_row
from engine.computers.maths.tree import LATE_BET, MOVES, tree_of
from engine.computers.solver.best_response import respond
from engine.computers.solver.solve import solve
from lowball_site.cli import main
from lowball_site.commands import solve as solve_command
from tables import strategy

TREE = tree_of(3)
#: Two-card hands from a joker, three aces, three twos and two threes.
PACK = (0, 1, 1, 1, 2, 2, 2, 3, 3)


def worth(ranks):
    low, high = sorted(ranks)
    if low == 0:
        low, high = sorted((high, 2 if high == 1 else 1))
    return low == high, high, low


DECK = Deck(np.bincount(PACK), 2, worth, lambda value: value[:2])


def quietly(steps, name):
    return steps


def best_response(policy):
    with ThreadPoolExecutor(1) as pool:
        return respond(DECK, TREE, policy, pool, quietly)


def policy_from(chances):
    """A policy with two states a bucket, whose `chances(allowed moves)` sum to a byte."""
    hands, lines, states = len(DECK.hands), len(TREE.early.lines), 2 * 3 * DECK.buckets

    def table(round, histories, *shape):
        allowed = [[move in round.moves(history) for move in MOVES] for history in histories]
        return np.apply_along_axis(chances, -1, np.tile(allowed, (*shape, 1, 1)))

    draws = np.apply_along_axis(chances, -1, np.ones((lines, 4, hands, 3), bool))
    late = [table(TREE.late, TREE.late.decisions_of(seat), lines, 3, states) for seat in (0, 1)]
    return Policy(
        early=table(TREE.early, TREE.early.decisions, hands).transpose(1, 2, 0),
        draws=draws.swapaxes(2, 3),
        late=np.array(late),
        shares=np.empty(0),
        starts=np.arange(0, states + 1, 2),
        scores=np.random.default_rng(1).integers(-9, 9, (states, 4)),
    )


def counts(cards):
    return np.bincount([PACK[card] for card in cards], minlength=4)


def without(*held):
    return [card for card in range(len(PACK)) if not any(card in cards for cards in held)]


def ranks(cards):
    return tuple(sorted(PACK[card] for card in cards))


def state_of(policy, drew, hand, seen):
    start, end = policy.states(DECK, drew)[DECK.bucket[hand] :][:2]
    return int(start + np.argmax(policy.scores[start:end] @ seen))


class BruteForce:
    """Walks the game, carrying every deal that looks the same to the responder."""

    def __init__(self, policy, seat):
        self.policy, self.seat = policy, seat

    def total(self):
        hands = {ranks(mine): mine for mine in combinations(without(), 2)}
        values = {key: self.early(mine) for key, mine in hands.items()}
        return np.mean([values[ranks(mine)] for mine in combinations(without(), 2)])

    def early(self, mine, history="", deals=None):
        round = TREE.early
        deals = deals or [(theirs, 1 / comb(7, 2)) for theirs in combinations(without(mine), 2)]
        if history.endswith("f"):
            return self.fold(round, history, round.forfeit(history), deals)
        if not round.moves(history):
            return self.draw(mine, round.lines.index(history), deals)
        if round.turn(history) == self.seat:
            return max(self.early(mine, history + move, deals) for move in round.moves(history))
        table = self.policy.early[round.decisions.index(history)] / CERTAIN
        return sum(
            self.early(
                mine,
                history + move,
                [(h, p * table[MOVES.index(move), DECK.index(counts(h))]) for h, p in deals],
            )
            for move in round.moves(history)
        )

    def fold(self, round, history, chips, deals):
        return (chips if round.turn(history) == self.seat else -chips) * sum(p for _, p in deals)

    def draw(self, mine, line, deals):
        throws = [thrown for count in range(3) for thrown in combinations(mine, count)]
        table = [[self.late(mine, t, n, line, deals) for n in range(3)] for t in throws]
        return np.sum(table, axis=1).max() if self.seat == 0 else np.max(table, axis=0).sum()

    def late(self, mine, thrown, they_drew, line, deals):
        drew = len(thrown)
        row = draw_row(drew if self.seat == 0 else None)
        by_sight = defaultdict(lambda: defaultdict(float))
        for theirs, chance in deals:
            chance *= self.policy.draws[line, row, they_drew, DECK.index(counts(theirs))] / CERTAIN
            chance /= comb(5, they_drew) * comb(5 - they_drew, drew)
            for taken in combinations(without(mine, theirs), they_drew):
                final = sorted(theirs)[: 2 - they_drew] + list(taken)
                hand = DECK.index(counts(final))
                state = state_of(self.policy, they_drew, hand, counts(theirs + taken))
                for drawn in combinations(without(mine, theirs, taken), drew):
                    me, them = worth(ranks({*mine, *drawn} - {*thrown})), worth(ranks(final))
                    by_sight[ranks(drawn)][state, (me < them) - (me > them)] += chance
        table = self.policy.late[1 - self.seat, line, drew] / CERTAIN
        stake = TREE.early.bets(TREE.early.lines[line])
        return sum(self.bet(table, stake, "", list(deals.items())) for deals in by_sight.values())

    def bet(self, table, stake, history, deals):
        round = TREE.late
        if history.endswith("f"):
            return self.fold(round, history, stake + LATE_BET * round.forfeit(history), deals)
        if not round.moves(history):
            return (stake + LATE_BET * round.bets(history)) * sum(s * p for (_, s), p in deals)
        if round.turn(history) == self.seat:
            return max(self.bet(table, stake, history + m, deals) for m in round.moves(history))
        chances = table[:, round.decisions_of(1 - self.seat).index(history)]
        return sum(
            self.bet(
                table,
                stake,
                history + move,
                [(end, p * chances[end[0], MOVES.index(move)]) for end, p in deals],
            )
            for move in round.moves(history)
        )


def test_the_best_response_agrees_with_brute_force_over_real_cards():
    rng = np.random.default_rng(7)
    policy = policy_from(
        lambda allowed: rng.multinomial(CERTAIN, rng.dirichlet(allowed * 0.7 + 1e-9))
    )
    expected = [BruteForce(policy, seat).total() for seat in (0, 1)]
    assert best_response(policy).winnings == pytest.approx(expected, abs=1e-5)


def test_a_policy_that_folds_to_every_bet_loses_both_its_blinds():
    against_a_folder = best_response(
        policy_from(lambda allowed: CERTAIN * (np.arange(3) == allowed.argmax()))
    )
    assert against_a_folder.winnings == pytest.approx((0.5, 1))
    assert against_a_folder.exploitability == pytest.approx(750)


def test_solving_longer_leaves_less_to_exploit():
    rough, fine = (
        best_response(solve(DECK, TREE, seed=1, steps=steps, state_count=40, progress=quietly))
        for steps in (5, 150)
    )
    assert 0 <= fine.exploitability < rough.exploitability / 3


def test_solve_writes_a_file_that_check_measures_the_same(capsys, monkeypatch, tmp_path):
    """It is here so that only one test process has to compile the solver."""
    small = Deck([0, 3, 3, 3], 2, lambda ranks: (ranks[0] == ranks[1], *ranks[::-1]), tuple)
    monkeypatch.setattr(solve_command, "TREE", TREE)
    for module in (solve_command, strategy):
        monkeypatch.setattr(module, "deck_for", lambda joker: small)

    def output(*options):
        assert main(["solve", *options, "--file", str(tmp_path / "small.npz")]) == 0
        return capsys.readouterr().out.splitlines()

    solved = output("--steps", "20")
    assert re.fullmatch(r"exploitability: \d+\.\d mbb/hand", solved[-1])
    assert output("--check") == solved[1:]
