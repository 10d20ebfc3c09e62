"""Write a database with a table in every phase and format: `python -m tests.stored.make FILE`.

Add a file for each minor release, and never rewrite a released one.
"""

import os
import sys
from pathlib import Path
from random import Random

import django


def tables():
    from engine.events import Phase
    from engine.rules import PRESETS
    from tests.engine.helpers import random_action
    from tests.tables.party import Party

    def party(preset="house", **options):
        return Party("Ann", "Zoë", rules=PRESETS[preset], computers=["regular"], **options)

    def in_second_hand(phase, preset):
        table = party(preset)
        table.play_until(lambda match: match.hand.number > 1 and match.hand.phase is phase)
        return table

    yield "waiting room", party(start=False)
    yield "before the draw", in_second_hand(Phase.BEFORE_DRAW, "no-limit")
    yield "after the draw", in_second_hand(Phase.AFTER_DRAW, "pagat")
    yield "between hands", in_second_hand(Phase.OVER, "pot-limit")

    drawing = in_second_hand(Phase.DRAW, "california")
    drawing.send("Ann", "say", text="Good luck")
    drawing.send("Kit", "sit", name="Kit")
    yield "the draw, with a request for a seat", drawing

    paused = party("barge")
    paused.send("Ann", "pause", on=True)
    yield "paused", paused

    stopped = in_second_hand(Phase.DRAW, "house")
    stopped.send("Ann", "stop", game=stopped.room.table.game_id)
    yield "stopped", stopped

    finished, rng = party("california"), Random(1)
    finished.finish_match(lambda hand: random_action(hand, rng, loose=True))
    yield "finished", finished


def other_formats(time):
    from tests.tables.party import RingParty
    from tests.tables.strangers import play_now
    from tests.tournaments.hall import Hall

    ring = RingParty("Ann", "Zoë", computers=["regular"], size=3)
    ring.play_until(lambda game: game.hand.number == 3)
    ring.arrive("Kit")
    yield "ring", ring

    public = play_now("Lee")
    public.play_until(lambda game: game.hand.number == 3)
    yield "public", public

    hall = Hall(time, 8)
    hall.knock_out(1, 40)
    hall.wait(6)
    yield "tournament", hall


def make():
    from django.conf import settings
    from django.core.management import call_command
    from django.utils import timezone

    from tables.learn import progress, questions
    from tables.learn.mistakes import Mistakes
    from tables.models import Device, HandRecord, Share
    from tables.people import links, readers
    from tables.play import room
    from tests.stored.rows import dump
    from tests.tables.party import visitor
    from tests.virtual_time import StoppedClock

    call_command("migrate", verbosity=0)
    settings.COMPUTER_PAUSE = 0
    room.rng, time = Random(1), StoppedClock()
    timezone.now = lambda: time.now
    notes = {"tables": {}}
    for phase, table in tables():
        cards = table.match.hand.player(0).cards if table.match else ()
        notes["tables"][phase] = {"token": table.table.token, "cards": cards}
    notes["formats"] = {name: party.table.token for name, party in other_formats(time)}
    person = visitor("Ann").person
    while progress.catch_up([person]):
        pass
    Mistakes(person).answer(questions.seeded("house-2-1", person), is_right=False)
    notes |= {"now": time.now, "mistakes": Mistakes(person).score().pending}
    ann = Device.objects.get(pk=visitor("Ann").device)
    share = Share.objects.create(hand=HandRecord.objects.first(), seat=0, made_by=ann)
    notes["share"] = share.get_absolute_url()
    readers.follow_link(
        visitor("Ann’s laptop").person, links.make(visitor("Ann"), links.Kind.HISTORY)
    )
    return dump(notes)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    Path(sys.argv[1]).write_text(make(), encoding="utf-8")
