"""The site in several shapes, and its baseline, all on one PostgreSQL and one Redis."""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace
from typing import Self

import psutil

from benchmarks import seeding
from benchmarks.contenders import Contender, Processes
from benchmarks.load import BaselineTable, Table
from lowball_site import supervisor
from tests.cluster.services import Postgres, Redis
from tests.site import ROOT, Site

FEW, MANY = 50, 500
#: The length of a turn. The longer one is a heartbeat's period, whose cost grows with the sockets.
_SHORT_SECONDS, _LONG_SECONDS = 4, 16


class Servers(ExitStack):
    """Its methods make pages, and so need a running event loop."""

    def __init__(self, workers: int) -> None:
        super().__init__()
        self.workers = workers

    def __enter__(self) -> Self:
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.postgres = self.enter_context(Postgres(self.folder))
        self.redis = self.enter_context(Redis(self.folder))
        return self

    def matches(self, count: int) -> Contender:
        (site,) = self._serve(1, self.workers)
        tables = [Table(*seated, site) for seated in seeding.seed(site, range(count))]
        seconds = _LONG_SECONDS if count == MANY else _SHORT_SECONDS
        return self._contender(f"{count} matches", [site], tables, seconds)

    def mix(self) -> Contender:
        (site,) = self._serve(1, self.workers)
        seated = [
            *seeding.seed(site, range(15)),
            *seeding.seed(site, range(15, 30), "ring"),
            *seeding.seed_tournament(site, range(30, FEW)),
        ]
        name = "15 matches, 15 ring games and a tournament of 120"
        return self._contender(name, [site], [Table(*s, site) for s in seated], 3 * _SHORT_SECONDS)

    def spread(self) -> Contender:
        """As behind a proxy that takes no notice of tables, so that all news crosses Redis."""
        sites = self._serve(self.workers, 1)
        tables = [Table(*seated, *sites) for seated in seeding.seed(sites[0], range(FEW))]
        name = f"{FEW} matches, with each table's sockets spread over the workers"
        return self._contender(name, sites, tables, _SHORT_SECONDS)

    def baseline(self, count: int) -> Contender:
        listeners = supervisor.listen("127.0.0.1", 0, self.workers)
        workers = [self._daphne(self.enter_context(listener).fileno()) for listener in listeners]
        site = SimpleNamespace(url=f"http://127.0.0.1:{listeners[0].getsockname()[1]}")
        tables = [
            BaselineTable(f"/t/{count}.{n}/", seeding.guests_of(n), site) for n in range(count)
        ]
        name, processes = f"Baseline, {count} groups", {"workers": lambda: workers}
        return Contender(name, tables, processes, self.redis, _SHORT_SECONDS)

    def _serve(self, servers: int, workers: int) -> list[Site]:
        """They share a new database."""
        variables = {
            "DATABASE_URL": self.postgres.fresh_database(),
            "REDIS_URL": self.redis.url,
            "LOWBALL_BEHIND_PROXY": "true",
        }
        folders = (tempfile.mkdtemp(dir=self.folder) for _ in range(servers))
        sites = [Site(folder, "--workers", str(workers), **variables) for folder in folders]
        self.callback(lambda: print(*(site.log for site in sites), sep="", end=""))
        return [self.enter_context(site) for site in sites]

    def _contender(
        self, name: str, sites: list[Site], tables: list[Table], seconds: float
    ) -> Contender:
        servers = [psutil.Process(site.process.pid) for site in sites]
        postgres = psutil.Process(self.postgres.process.pid)
        database = sites[0].variables["DATABASE_URL"].rpartition("/")[2]

        def is_ours(process: psutil.Process) -> bool:
            title = " ".join(process.cmdline())
            return database in title or "lowball_" not in title

        processes: dict[str, Processes] = {
            "workers": lambda: [p for server in servers for p in server.children() or [server]],
            "PostgreSQL": lambda: list(filter(is_ours, postgres.children())),
            "Redis": lambda: [psutil.Process(self.redis.process.pid)],
        }
        return Contender(name, tables, processes, self.redis, seconds)

    def _daphne(self, listener: int) -> psutil.Process:
        application = "benchmarks.baseline:application"
        worker = psutil.Popen(
            [sys.executable, "-m", "daphne", "--verbosity=0", f"--fd={listener}", application],
            cwd=ROOT,
            env=os.environ | {"REDIS_URL": self.redis.url},
            pass_fds=[listener],
            stdout=subprocess.DEVNULL,
        )
        self.callback(worker.wait)
        self.callback(worker.kill)
        return worker
