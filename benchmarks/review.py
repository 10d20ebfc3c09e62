"""How long the review of the longest ring game takes, over that of a short one."""

import statistics
import tempfile
import time
from pathlib import Path

from benchmarks import seeding
from engine.formats.ring import MOST_HANDS
from tests.site import Site

_SHORT, _TRIES = 20, 15
_PAGES = {"The game's page": "", "A hand's page": "10/"}


def measure(site: Site) -> None:
    guest = seeding.guests_of(0)[0]
    paths = [seeding.seed_ring(site, hands) for hands in (_SHORT, MOST_HANDS)]

    def seconds(path: str) -> float:
        began = time.perf_counter()
        assert guest.request(site, path).status == 200
        return time.perf_counter() - began

    for name, page in _PAGES.items():
        tries = [[seconds(path + page) for path in paths] for _ in range(_TRIES)]
        short, long = map(statistics.median, zip(*tries, strict=True))
        print(f"{name}: {1000 * short:.0f} ms and {1000 * long:.0f} ms, {long / short:.2f} times")
    for kind in ("csv", "json", "phhs", "txt"):
        print(f"The long game as {kind}: {seconds(f'{paths[1]}export.{kind}'):.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as served:
        measure(served)
