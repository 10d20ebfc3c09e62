"""Every message, from everybody, at every phase, with right and wrong values and dropouts."""

import json
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest

from engine.refusals import RefusedError
from tables.models import GameRecord, HandRecord
from tables.play import clock, commands, dispatch
from tests.engine.helpers import random_action, random_rules
from tests.properties import FACTOR
from tests.tables.party import Party, visitor

NAMES = ("Ann", "Sam", "Kit", "Lee", "Wes")
NONSENSE = (None, "", "x" * 500, -1, 2**62, 2**70, 1.5, True, [], [[]], {}, "\x00", "1,000")


def leaves(kind):
    return [leaf for child in kind.__subclasses__() for leaf in leaves(child)] or [kind]


def any_message(room, rng):
    kind = rng.choice(leaves(commands.Command))
    request = rng.choice(room.snapshot.requests or [None])
    sensible = {
        "decision": room.decision_id,
        "amount": rng.choice(("20", "40", "500")),
        "cards": [],
        "name": rng.choice(NAMES),
        "text": "hello",
        "seat": rng.choice([*room.seats, room.table.next_seat]),
        "on": rng.random() < 0.4,
        "yes": rng.random() < 0.8,
        "after": room.table.game_id or 0,
        "game": room.table.game_id if rng.random() < 0.3 else 0,
        "most": rng.choice((0, 1, 2000)),
        "level": rng.choice(("casual", "regular")),
        "asker": request and room.tag(request.person),
        "seconds": rng.choice((0, 15, 60)),
        "chat": rng.choice(("off", "seated", "everyone")),
        "beat": "",
        "at": (room.now + timedelta(seconds=50)).isoformat(),
        "count": 2,
        "face": rng.randrange(13),
        "colour": 2,
        "message": rng.randrange(5),
    }
    if kind is commands.Answer and request:
        sensible["seat"] = request.seat
    fields = {
        name: sensible[name] if rng.random() < 0.85 else rng.choice(NONSENSE)
        for name in kind.__struct_fields__
        if rng.random() < 0.97
    }
    return json.dumps({"do": kind.__struct_config__.tag} | fields).encode()


def do_something(party, room, time, rng, taken):
    luck, name = rng.random(), rng.choice(NAMES)
    if luck < 0.06:
        (party.disconnect if name in party.leases else party.connect)(name)
    elif luck < 0.16:
        time.passes(rng.choice((1, 40, 400)))
        party.tick()
    elif luck < 0.4 and room.running and not room.table.paused_at:
        party.step(lambda hand: random_action(hand, rng))
    else:
        sender = party.names[room.table.host_id] if rng.random() < 0.4 else name
        with suppress(RefusedError):
            command = commands.decode(any_message(room, rng))
            after = dispatch.submit(party.table.pk, visitor(sender), command)
            assert after.events or after.snapshot == party.room.snapshot, command
            taken[type(command)] += 1


def check_ring(room):
    ring, here = room.ring, room.snapshot.present
    staying = {seat.number for seat in room.seated if not room.is_being_removed(seat)}
    assert staying == {entrant.seat for entrant in ring.seated}
    is_waited_for = any(waiter.person in here for waiter in room.snapshot.waiting_list)
    assert room.is_full or room.table.locked or not is_waited_for
    if ring.hand.is_over and len(ring.able) > 1 and not room.table.paused_at:
        assert room.table.due_at <= room.table.waiting_since + clock.RESULT


def bring_everybody_back(party):
    for name in NAMES:
        if name not in party.leases:
            party.connect(name)
        with suppress(RefusedError):
            party.send(name, "back")
    with suppress(RefusedError):
        party.send(party.names[party.room.table.host_id], "pause", on=False)


@pytest.mark.parametrize("seed", range(6 * (FACTOR or 1)))
def test_nothing_crashes_hangs_the_table_loses_a_chip_or_shows_a_watcher_a_card(seed, time, rng):
    rng.rig(seed)
    chance, taken = Random(seed), Counter()
    terms = {"format": "ring", "size": 4} if seed % 2 else {}
    party = Party(*NAMES[:3], rules=random_rules(chance), computers=["casual"], **terms)
    party.names = {visitor(name).person: name for name in NAMES}

    room = party.room
    for _ in range(350):
        do_something(party, room, time, chance, taken)
        room = party.room
        if room.ring:
            check_ring(room)  # First, since showing the room counts its viewer as present.
        name = chance.choice(NAMES)
        seat = room.seat_of(visitor(name).person)
        holds = bool(room.game and seat and room.holds_cards(seat))
        assert ('class="own' in party.html(name, room)) == holds
        if room.running and not room.table.paused_at and not room.table.due_at:
            assert any(room.seats[number].is_attended for number in room.game.awaited)

    bring_everybody_back(party)
    if party.room.ring:
        party.send(party.names[party.room.table.host_id], "finish", game=party.room.table.game_id)
    if party.room.running:
        party.finish_match()
    assert len(taken) >= 10
    for match in GameRecord.objects.all():
        chips = list(match.standings.values_list("chips", flat=True))
        taken = list(match.takings.values_list("chips", flat=True))
        assert sum(chips) == (sum(taken) or len(chips) * match.rules.starting_chips)
        numbers = list(HandRecord.objects.filter(game=match).values_list("number", flat=True))
        assert numbers == list(range(1, len(numbers) + 1))
