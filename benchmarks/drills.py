"""The CPU that finding a drill and answering it take, in the server and its coach together."""

import json
import re
import statistics
import tempfile
from collections import defaultdict
from itertools import product
from pathlib import Path
from random import Random

import psutil

from engine.computers.habits import Situation
from tests.cluster.pages import Guest
from tests.site import RIGGED, Site

_TABLES = (("house", 2), ("house", 6), ("california", 6), ("no-limit", 2), ("no-limit", 6))
_ROUNDS = 8
_FORM = re.compile(r"<form data-command.*?</form>", re.DOTALL)


def measure(site: Site) -> None:
    rng, server = Random(1), psutil.Process(site.process.pid)
    taken: dict[str, list[float]] = defaultdict(list)
    guest = Guest.new()
    guest.request(site, "/drills/")  # It starts the coach.
    processes = [server, *server.children(recursive=True)]

    def timed(name: str, path: str, body: str | None = None) -> tuple[str, str]:
        before = _cpu_ms(processes)
        response = guest.request(site, path, body)
        taken[name].append(_cpu_ms(processes) - before)
        assert response.status < 400, response.text
        return response.headers.get("Location", ""), response.text

    for _, (rules, seats), kind in product(range(_ROUNDS), _TABLES, Situation):
        guest = Guest.new()
        path, _ = timed("Finding one", f"/drills/?kind={kind}&rules={rules}&seats={seats}")
        _, page = timed("Its page", path)
        timed("Its answer", path, json.dumps(_any_move(page, rng)))

    baseline = statistics.mean(taken["Its page"])
    for name, figures in taken.items():
        median, most = statistics.median(figures), max(figures)
        ratio = statistics.mean(figures) / baseline
        print(f"{name}: median {median:.0f} ms, most {most:.0f} ms, {ratio:.1f} times the page")


def _any_move(page: str, rng: Random) -> dict[str, object]:
    form = rng.choice(_FORM.findall(page))
    amount = re.findall(r'name="(amount)" form="raise" value="(\d+)"', page)
    cards = re.findall(r'name="cards" value="(\w+)"', page)[: rng.randrange(3)]
    return dict(amount + re.findall(r'name="(\w+)" value="(.*?)"', form), cards=cards)


def _cpu_ms(processes: list[psutil.Process]) -> float:
    return float(1000 * sum(sum(process.cpu_times()[:2]) for process in processes))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder), command=RIGGED) as served:
        served.rig()
        measure(served)
