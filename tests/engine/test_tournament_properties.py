"""Whole tournaments of random play, with tables out of step, and people coming and going."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from engine import hand as hands
from engine.actions import Call, Check, Draw, Fold, Raise
from engine.formats.entrants import Ending
from engine.formats.tournament.field import Terms, Tournament
from engine.rules import MAX_SEATS, PRESETS
from tests.engine.helpers import offered


def played_out(hand, rng):
    while not hand.is_over:
        options, action = offered(hand), Draw()
        if options:
            wagers = (Fold(), Check(), Call(), Raise(options.most))
            action = rng.choice([wager for wager in wagers if not options.against(wager)])
        hand = hands.act(hand, hand.turn, action, rng.shuffle)
    return hand


def check_chairs(field, in_play):
    """Each live entrant has one chair, nobody has left a hand, and no idle table owes a move."""
    tables = field.seating.tables
    in_hands = {p.seat: number for number, hand in in_play.items() for p in hand.players}
    assert Counter(field.seating.seats) == Counter({*field.still_in, *in_hands})
    assert all(seat in field.seating[number].seats for seat, number in in_hands.items())
    assert all(len({e.chair for e in t.entrants}) == len(t.entrants) <= MAX_SEATS for t in tables)

    sizes = {table.number: len(table.entrants) for table in tables}
    if len(sizes) > 1 and sum(sizes.values()) <= MAX_SEATS * (len(sizes) - 1):
        spare = min(sizes, key=lambda number: (sizes[number], -number))
        assert spare in in_play
        del sizes[spare]
    assert all(sizes[number] <= min(sizes.values()) + 1 for number in sizes.keys() - in_play.keys())


@pytest.mark.parametrize(
    ("count", "seeds"), [(2, 30), (3, 20), (6, 10), (7, 10), (13, 8), (37, 2), (120, 1)]
)
def test_chairs_chips_and_places_hold_from_the_draw_to_the_end(count, seeds):
    for seed in range(seeds):
        rng = Random(seed)
        rules = replace(rng.choice(list(PRESETS.values())), ante=rng.choice((0, 3)))
        rules = replace(rules, starting_chips=100)
        field = Tournament.start(Terms(rules, re_entry=True), range(count), rng)
        entered, chips, in_play, quitters = set(range(count)), 100 * count, {}, set()

        for step in range(200 * count):
            if field.ending:
                break
            field, dice = field.at_level(1 + step // (count + 8)), rng.random()
            seat = rng.choice([len(entered), *sorted(entered - set(field.still_in))[:2]])
            if dice < 0.15 and not field.why_no_entry(seat):
                field, _ = field.enter(seat, rng)
                entered, chips = entered | {seat}, chips + 100
            elif dice > 0.97 and field.still_in:
                quitters.add(seat := rng.choice(field.still_in))
                field, _ = field.quit(seat, rng)
            elif field.ready_tables and (rng.random() < 0.6 or not in_play):
                table = rng.choice(field.ready_tables)
                field, in_play[table] = field.deal(table, rng)
            else:
                table = rng.choice(sorted(in_play))
                field, _ = field.finish_hand(table, played_out(in_play.pop(table), rng), rng)

            check_chairs(field, in_play)
            gone = quitters - set(field.seating.seats)
            withdrawn = sum(100 * (1 + field.ledger[s].top_ups) + field.ledger[s].net for s in gone)
            assert (
                sum(field.ledger[seat].chips for seat in field.seating.seats) == chips - withdrawn
            )

        assert field.ending is Ending.FINISHED
        standings = field.standings()
        assert sorted(row.seat for row in standings) == sorted(entered)
        assert all(r.place == 1 + sum(o.place < r.place for o in standings) for r in standings)
