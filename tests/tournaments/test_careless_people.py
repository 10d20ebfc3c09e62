"""Every message, from everybody, at the hall and at the tables, with dropouts and late entries."""

from contextlib import suppress
from random import Random

import pytest

from engine.refusals import RefusedError
from tables.play import commands, dispatch
from tests.engine.helpers import random_action
from tests.properties import FACTOR
from tests.tables.party import visitor
from tests.tables.test_careless_people import any_message
from tests.tournaments.hall import NAMES, Hall


def do_something(hall, rng):
    luck, name = rng.random(), rng.choice(NAMES[:12])
    tables = [t for t in hall.tables.values() if t.match and not t.room.table.paused_at]
    asking = [table for table in tables if table.match.awaited]
    if luck < 0.08:
        (hall.disconnect if name in hall.pages else hall.connect)(name)
    elif luck < 0.2:
        hall.wait(rng.choice((1, 6, 6, 100)))
    elif luck < 0.55 and asking:
        rng.choice(asking).step(lambda hand: random_action(hand, rng))
    else:
        sender = hall.names[hall.room.table.host_id] if rng.random() < 0.3 else name
        hall.names[visitor(sender).person] = sender
        page = rng.choice([hall, *hall.tables.values()])
        with suppress(RefusedError):
            command = commands.decode(any_message(rng.choice((hall, page)).room, rng))
            dispatch.submit(page.table.pk, visitor(sender), command)


@pytest.mark.parametrize("seed", range(FACTOR or 1))
def test_everybody_keeps_one_chair_and_it_can_always_be_played_to_its_end(time, seed):
    rng, hall = Random(seed), Hall(time, 8, takes_re_entries=True, level_minutes=3)
    for _ in range(250):
        do_something(hall, rng)
        if hall.room.snapshot.hall_state:
            hall.require_sound()

    host = hall.names[hall.room.table.host_id]
    with suppress(RefusedError):
        hall.send(host, "pause", on=False)
    for seat in hall.room.human_seats if hall.room.tournament else ():
        with suppress(RefusedError):
            hall.send(hall.names[seat.person_id], "leave")
    hall.wait(6)

    assert not hall.room.tournament
    assert not hall.tables
    assert not hall.table.games.filter(standings__place=None).exists()
