"""Tables that are well into a match, made through the site's own transaction.

Fresh tables would flatter every figure: their logs are short, and all stand before the first draw.
"""

import multiprocessing
import os
from functools import partial
from random import Random

from lowball_site import startup
from tests.cluster.pages import Guest
from tests.site import Site

SEATS = 6
TURN_SECONDS = 60
_NAMES = ("Ann", "Sam", "Zoë", "Priya", "Mateo", "Chidi")


def guests_of(table: int) -> list[Guest]:
    address = f"10.0.{table // 256}.{table % 256}"
    return [Guest(f"{table}-{seat}".ljust(43, "_"), address) for seat in range(SEATS)]


def seed(site: Site, tables: range, *, finished: bool = False) -> list[str]:
    """Returns their paths, or if they are `finished`, those of their reviews."""
    writers = 2 if "DATABASE_URL" in site.variables else 1
    with multiprocessing.get_context("spawn").Pool(writers, _set_up, [site.variables]) as pool:
        return pool.map(partial(_seed_table, finished=finished), tables)


def _set_up(variables: dict[str, str]) -> None:
    os.environ |= variables
    startup.set_up_django(None)


def _seed_table(number: int, *, finished: bool) -> str:
    """It runs in a process of its own, where Django is set up."""
    from engine.rules import HOUSE
    from tables.models import Visitor
    from tables.play import admission, hosting, opening, progress, transaction
    from tables.play.room import LOG_LINES
    from tests.engine.helpers import random_action

    rng = Random(number)
    host, *others = guests_of(number)
    terms = hosting.Terms(HOUSE, length=20, size=SEATS, turn_seconds=TURN_SECONDS)
    table = opening.open_table(Visitor(host.id, host.id, host.address), _NAMES[0], terms)
    with transaction.locked(table.pk) as room:
        for guest, name in zip(others, _NAMES[1:], strict=True):
            admission.sit(room, guest.id, name)
        hosting.start(room)
        lines = LOG_LINES + rng.randrange(30)
        while (match := room.running) and (finished or room.snapshot.lines_written < lines):
            seat = match.awaited[0]
            if match.hand.is_over:
                progress.apply(room, match.ready(seat, rng))
            else:
                progress.apply(room, match.act(seat, random_action(match.hand, rng), rng))
    return (table.games.get() if finished else table).get_absolute_url()
