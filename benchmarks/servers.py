"""The site and its baseline under the same load, each with its workers on one port."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

import psutil

from benchmarks import load, seeding
from benchmarks.load import BaselineTable, Measurement, Processes, Table
from lowball_site import supervisor
from tests.cluster.services import Postgres, Redis
from tests.cluster.tabs import Tabs
from tests.site import ROOT, Site


class Stage(NamedTuple):
    tables: int
    seconds: float


async def measure_site(
    folder: Path, postgres: Postgres, redis: Redis, workers: int, stages: list[Stage]
) -> list[Measurement]:
    variables = {
        "DATABASE_URL": postgres.fresh_database(),
        "REDIS_URL": redis.url,
        "LOWBALL_BEHIND_PROXY": "true",
    }
    with Site(folder / "site", "--workers", str(workers), **variables) as site:
        paths = seeding.seed(site, range(stages[-1].tables))
        server = psutil.Process(postgres.process.pid)
        processes: dict[str, Processes] = {
            "workers": psutil.Process(site.process.pid).children,
            "PostgreSQL": lambda: [server, *server.children()],
            "Redis": lambda: [psutil.Process(redis.process.pid)],
        }
        tables = [Table(number, path, site) for number, path in enumerate(paths)]
        found = await _measure("Lowball", tables, stages, processes, redis)
    print(site.log, end="")
    return found


async def measure_baseline(redis: Redis, workers: int, stages: list[Stage]) -> list[Measurement]:
    with _baseline(redis, workers) as site:
        tables = [BaselineTable(n, f"/t/{n}/", site) for n in range(stages[-1].tables)]
        return await _measure("Baseline", tables, stages, {"workers": lambda: site.workers}, redis)


async def _measure(
    name: str, tables: list[Any], stages: list[Stage], processes: dict[str, Processes], redis: Redis
) -> list[Measurement]:
    found, connected = [], 0
    async with Tabs() as tabs:
        for stage in stages:
            await load.connect(tables[connected : stage.tables], tabs)
            connected = stage.tables
            found.append(await load.measure(tables[:connected], stage.seconds, processes, redis))
            print(f"{name}: {found[-1]}", flush=True)
    return found


@contextmanager
def _baseline(redis: Redis, count: int) -> Iterator[SimpleNamespace]:
    listeners = supervisor.listen("127.0.0.1", 0, count)
    daphne = [sys.executable, "-m", "daphne", "--verbosity=0", "benchmarks.baseline:application"]
    workers = [
        psutil.Popen(
            [*daphne, f"--fd={listener.fileno()}"],
            cwd=ROOT,
            env=os.environ | {"REDIS_URL": redis.url},
            pass_fds=[listener.fileno()],
            stdout=subprocess.DEVNULL,
        )
        for listener in listeners
    ]
    try:
        port = listeners[0].getsockname()[1]
        yield SimpleNamespace(url=f"http://127.0.0.1:{port}", workers=workers)
    finally:
        for worker, listener in zip(workers, listeners, strict=True):
            worker.kill()
            worker.wait()
            listener.close()
