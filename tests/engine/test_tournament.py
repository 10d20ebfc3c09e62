"""A tournament's seating, levels, places and entry, case by case."""

from random import Random

import pytest
from msgspec.structs import replace

from engine import hand as hands
from engine.actions import Call, Check, Draw, Fold, Raise
from engine.events import ForcedBet, Posted
from engine.formats.entrants import Ending
from engine.formats.tournament.field import Terms, Tournament
from engine.formats.tournament.levels import rules_at
from engine.refusals import GameRefusal, RefusedError
from engine.rules import HOUSE, PRESETS, ForcedBets
from tests.engine.helpers import events_of, offered, stacked_pack

NO_LIMIT = replace(PRESETS["no-limit"], joker=False, starting_chips=1000)
BEST_FIRST = ["5 4 3 2 A", "7 6 4 3 2", "9 8 7 6 5", "Q J T 9 8", "K Q J T 9", "K K Q J T"]


class Evening:
    def __init__(self, count, rules=NO_LIMIT, **terms):
        self.rng, self.hands, self.moves = Random(1), {}, []
        self.field = Tournament.start(Terms(rules, **terms), range(count), self.rng)

    @property
    def sizes(self):
        return [len(table.entrants) for table in self.field.seating.tables]

    @property
    def places(self):
        return {row.seat: row.place for row in self.field.standings()}

    def seats(self, table):
        return self.field.seating[table].seats

    def do(self, step, *arguments):
        self.field, self.moves = getattr(self.field, step)(*arguments, self.rng)

    def refusal(self, step, *arguments):
        with pytest.raises(RefusedError) as refusal:
            self.do(step, *arguments)
        return refusal.value.cause

    def with_chips(self, stacks, to):
        """What these seats lack of their stacks goes to another."""
        ledger = self.field.ledger
        spare = sum(ledger[seat].chips - chips for seat, chips in stacks.items())
        ledger = ledger.settle((*stacks.items(), (to, ledger[to].chips + spare)))
        self.field = replace(self.field, ledger=ledger)

    def deal(self, *tables):
        for table in tables:
            self.field, self.hands[table] = self.field.deal(table, self.rng)

    def finish(self, table, *all_in):
        """These seats go all in, with the best hand first. The rest fold."""
        hand = self.hands[table]
        order = [*all_in, *(p.seat for p in hand.players if p.seat not in all_in)]
        held = [BEST_FIRST[order.index(player.seat)] for player in hand.players]
        pack = stacked_pack(held, rules=hand.rules)
        hand = hands.deal(hand.rules, hand.events[0].stacks, pack, number=hand.number)
        while not hand.is_over:
            options, wanted = offered(hand), [Fold(), Check()]
            if options and hand.turn in all_in:
                wanted = [Raise(options.most), Call(), Check()]
            action = next(w for w in wanted if not options.against(w)) if options else Draw()
            hand = hands.act(hand, hand.turn, action, self.rng.shuffle)
        self.hands[table] = hand
        self.do("finish_hand", table, hand)

    def bust_one(self, table):
        winner, loser = sorted(self.seats(table), key=lambda s: -self.field.ledger[s].chips)[:2]
        self.finish(table, winner, loser)
        return loser


@pytest.mark.parametrize(
    ("count", "sizes"), [(2, [2]), (7, [4, 3]), (13, [5, 4, 4]), (14, [5, 5, 4]), (120, [6] * 20)]
)
def test_entrants_are_drawn_evenly_onto_as_few_tables_as_will_hold_them(count, sizes):
    assert Evening(count).sizes == sizes


@pytest.mark.parametrize(
    ("count", "rules", "cause"),
    [
        (1, HOUSE, GameRefusal.ENTRANT_COUNT),
        (121, HOUSE, GameRefusal.ENTRANT_COUNT),
        (4, replace(HOUSE, forced_bets=ForcedBets.ANTES, ante=2), GameRefusal.NEEDS_BLINDS),
        (4, replace(HOUSE, starting_chips=10_001), GameRefusal.TOO_DEEP),
    ],
)
def test_a_tournament_that_could_not_be_played_is_refused(count, rules, cause):
    with pytest.raises(RefusedError) as refusal:
        Evening(count, rules)
    assert refusal.value.cause is cause


def test_the_blinds_rise_with_the_bets_and_antes_and_there_is_no_kill():
    first = replace(PRESETS["california"], ante=2)
    ladder = [rules_at(first, level) for level in range(1, 40)]
    assert [r.big_blind for r in ladder[:11]] == [10, 20, 30, 40, 60, 80, 120, 160, 240, 320, 480]
    assert (ladder[4].ante, ladder[4].bet_size(after_draw=True)) == (12, 120)
    assert ladder[-1].big_blind == 7680
    assert not any(list(rules.conflicts()) for rules in ladder)


def test_a_hand_keeps_its_stakes_when_the_level_ends():
    evening = Evening(7)
    evening.deal(1)
    evening.field = evening.field.at_level(2)
    evening.deal(2)
    evening.finish(1)
    assert [evening.hands[table].rules.big_blind for table in (1, 2)] == [10, 20]
    assert sorted(evening.field.ledger[seat].chips for seat in evening.seats(1))[0] == 995


def test_a_short_big_blind_is_all_in_and_the_others_still_owe_a_whole_one():
    evening = Evening(3)
    short, first, second = evening.seats(1)
    evening.with_chips({short: 25}, to=first)
    evening.field = evening.field.at_level(6)
    evening.deal(1)
    assert Posted(short, ForcedBet.BIG_BLIND, 25) in events_of(evening.hands[1], Posted)
    assert offered(evening.hands[1]).price == 80
    evening.finish(1, short, first, second)
    assert evening.field.ledger[short].chips == 75


def test_the_next_big_blind_of_a_long_table_moves_when_its_hand_ends():
    evening = Evening(11)
    evening.deal(1, 2)
    evening.bust_one(2)
    assert (evening.sizes, evening.moves) == ([6, 4], [])
    mover, chair = evening.seats(1)[0], evening.field.seating[2].free_chairs[0]

    evening.finish(1)

    assert (evening.sizes, evening.moves) == ([5, 5], [(mover, 1, False)])
    assert {e.seat: e.chair for e in evening.field.seating[2].entrants}[mover] == chair


def test_it_is_the_mover_who_would_have_posted_the_big_blind():
    evening = Evening(6)
    for _ in range(7):
        due = evening.seats(1)[0]
        evening.deal(1)
        assert events_of(evening.hands[1], Posted)[-1] == Posted(due, ForcedBet.BIG_BLIND, 10)
        evening.finish(1)


@pytest.mark.parametrize("losing", [1, 2])
@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_tables_of_four_and_three_become_one_when_either_loses_a_player(losing, order):
    evening = Evening(7)
    evening.deal(1, 2)
    for table in order:
        evening.bust_one(table) if table == losing else evening.finish(table)
        assert len(evening.field.seating.seats) == len(set(evening.field.seating.seats))
    assert (evening.sizes, evening.field.ready_tables) == ([6], [1])


def test_nobody_is_moved_out_of_a_hand_and_a_result_told_twice_counts_once():
    evening = Evening(7)
    evening.deal(1, 2)
    evening.bust_one(1)
    assert (evening.sizes, evening.field.seating.breaking.number) == ([3, 3], 2)
    evening.finish(2)
    assert [move.is_break for move in evening.moves] == [True] * 3
    for table in (1, 2):
        before = evening.field
        evening.do("finish_hand", table, evening.hands[table])
        assert (evening.field, evening.moves) == (before, [])


@pytest.mark.parametrize(("second_stack", "places"), [(120, (4, 5)), (300, (4, 4))])
def test_of_two_out_in_one_hand_the_larger_stack_places_higher(second_stack, places):
    evening = Evening(5)
    evening.with_chips({0: 300, 1: second_stack}, to=2)
    evening.deal(1)
    evening.finish(1, 2, 1, 0)
    assert (evening.places[0], evening.places[1]) == places
    assert evening.field.standings()[0].knockouts == 2


def test_a_knockout_goes_to_whoever_won_the_last_pot_that_the_loser_was_in():
    evening = Evening(4)
    evening.with_chips({0: 100, 1: 500}, to=2)
    evening.deal(1)
    evening.finish(1, 0, 2, 1)
    assert {row.seat for row in evening.field.standings() if row.knockouts} == {2}


def test_between_tables_the_first_result_in_takes_the_lower_place():
    evening = Evening(12)
    evening.deal(1, 2)
    first, second = evening.bust_one(2), evening.bust_one(1)
    assert (evening.places[first], evening.places[second]) == (12, 11)


def test_a_late_entrant_joins_the_smallest_table_and_moves_earlier_places_down():
    evening = Evening(10)
    evening.deal(1, 2)
    out = evening.bust_one(2)
    evening.do("enter", 10)
    assert (10 in evening.seats(2), evening.places[out]) == (True, 11)


def test_with_every_table_full_a_new_one_opens_and_its_lone_player_waits():
    evening = Evening(6)
    evening.deal(1)
    evening.do("enter", 6)
    assert (evening.sizes, evening.field.ready_tables) == ([6, 1], [])
    assert evening.refusal("deal", 2) is GameRefusal.CANNOT_DEAL
    evening.finish(1)
    assert (evening.sizes, evening.field.ready_tables) == ([4, 3], [1, 2])


def test_entry_closes_after_three_levels_or_if_the_host_turns_it_off():
    assert Evening(4, late_entry=False).refusal("enter", 4) is GameRefusal.ENTRY_CLOSED
    assert Evening(120).refusal("enter", 120) is GameRefusal.ENTRANT_COUNT
    evening = Evening(4)
    evening.field = evening.field.at_level(3)
    evening.do("enter", 4)
    evening.field = evening.field.at_level(4)
    assert evening.refusal("enter", 5) is GameRefusal.ENTRY_CLOSED


def test_one_re_entry_cancels_the_earlier_place_but_not_the_knockout():
    evening = Evening(4, re_entry=True)
    assert evening.refusal("enter", 1) is GameRefusal.NO_RE_ENTRY
    evening.deal(1)
    evening.finish(1, 0, 1)
    evening.do("enter", 1)
    assert (evening.field.ledger[1].chips, evening.places[1] < 4) == (1000, True)
    evening.deal(1)
    evening.finish(1, 0, 1)
    assert evening.refusal("enter", 1) is GameRefusal.NO_RE_ENTRY
    assert (evening.places[1], evening.field.standings()[0].knockouts) == (4, 2)


def test_the_last_player_wins_at_once_though_entry_was_open():
    evening = Evening(2, re_entry=True)
    evening.deal(1)
    evening.finish(1, 1, 0)
    assert (evening.field.ending, evening.field.winner) == (Ending.FINISHED, 1)
    assert evening.refusal("enter", 0) is GameRefusal.GAME_OVER


def test_a_quitter_takes_the_last_open_place_and_their_chips_leave_after_the_hand():
    evening = Evening(4, re_entry=True)
    evening.deal(1)
    evening.do("quit", 3)
    assert (evening.places[3], evening.sizes) == (4, [4])
    evening.finish(1, 3, 2)
    assert (evening.places[3], evening.places[2], evening.sizes) == (4, 3, [2])
    in_play = sum(account.chips for account in evening.field.ledger.accounts)
    assert in_play == 3000 - evening.field.ledger[3].net
    assert evening.refusal("enter", 3) is GameRefusal.NO_RE_ENTRY


def test_a_removed_players_stack_plays_on_for_their_place_but_cannot_re_enter():
    evening = Evening(4, re_entry=True)
    evening.field = evening.field.remove(3)
    evening.deal(1)
    evening.finish(1, 0, 1)
    evening.deal(1)
    evening.finish(1, 0, 3)
    assert evening.places[3] == 3
    assert evening.refusal("enter", 3) is GameRefusal.NO_RE_ENTRY


def test_stopping_gives_standings_by_chips_and_no_winner():
    evening = Evening(4)
    evening.with_chips({0: 300, 1: 700}, to=2)
    evening.deal(1)
    evening.field = evening.field.stop()
    evening.finish(1, 0, 2)
    assert (evening.places, evening.field.winner) == ({2: 1, 3: 2, 1: 3, 0: 4}, None)
