"""A shuffle that tests control. Nothing in the product can reach this.

`python -m tests.rigging serve ...` is `lowball serve`, rigged by rig.json in its data folder.
A file named `doom` there kills it when a tournament's table next breaks.
"""

import json
import os
import signal
import sys
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from random import Random


class RiggedRandom(Random):
    """Seeded. It deals the given packs first, and then the first button goes to the last seat."""

    def rig(self, seed=0, packs=()):
        self.seed(seed)
        self.packs = list(packs)
        self.places_button = bool(packs)
        return self

    def choice(self, options):
        if self.places_button:
            self.places_button = False
            return options[-1]
        return super().choice(options)

    def shuffle(self, cards):
        if self.packs and len(cards) == len(self.packs[0]):
            cards[:] = self.packs.pop(0)
        else:
            super().shuffle(cards)


def die_if_doomed():
    """Inside the transaction or, if the file says "after", between its commit and its news."""
    from django.db.transaction import get_connection

    doom = Path(os.environ["LOWBALL_DATA_DIR"], "doom")
    with suppress(FileNotFoundError):
        when, die = doom.read_text(), lambda: os.kill(os.getpid(), signal.SIGKILL)
        doom.unlink()
        if when == "after":
            get_connection().run_on_commit.insert(0, (set(), die, False))
        else:
            die()


def serve_rigged():
    import django

    from lowball_site.cli import main

    os.environ["DJANGO_SETTINGS_MODULE"] = "lowball_site.settings"
    django.setup()
    from tables.play import clock, lobby, room
    from tables.play.tournaments import briefs, timing

    room.rng = RiggedRandom().rig()
    timing.BUST = timing.SHOWDOWN = timing.UNCALLED = timedelta(seconds=0.3)
    start, changed = lobby.start, briefs.changed

    def changed_or_dead(hall):
        """Every table has had its brief by the time that this ends."""
        yield from changed(hall)
        if any(move.is_break for move in hall.for_tables.moves):
            die_if_doomed()

    def start_rigged(table):
        rig = Path(os.environ["LOWBALL_DATA_DIR"], "rig.json")
        if rig.exists():
            rigging = json.loads(rig.read_text())
            clock.RESULT = timedelta(seconds=rigging.pop("result_seconds"))
            room.rng.rig(**rigging)
        start(table)

    lobby.start, briefs.changed = start_rigged, changed_or_dead
    return main()


if __name__ == "__main__":
    sys.exit(serve_rigged())
