"""A shuffle that tests control. Nothing in the product can reach this.

`python -m tests.rigging serve ...` is `lowball serve`, rigged by rig.json in its data folder.
"""

import json
import os
import sys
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


def serve_rigged():
    import django

    from lowball_site.cli import main

    os.environ["DJANGO_SETTINGS_MODULE"] = "lowball_site.settings"
    django.setup()
    from tables.play import clock, lobby, room

    room.rng = RiggedRandom().rig()
    start = lobby.start

    def start_rigged(table):
        rig = Path(os.environ["LOWBALL_DATA_DIR"], "rig.json")
        if rig.exists():
            rigging = json.loads(rig.read_text())
            clock.RESULT = timedelta(seconds=rigging.pop("result_seconds"))
            room.rng.rig(**rigging)
        start(table)

    lobby.start = start_rigged
    return main()


if __name__ == "__main__":
    sys.exit(serve_rigged())
