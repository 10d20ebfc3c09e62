"""Play games at pages like real ones, while workers, Redis, PostgreSQL and networks fail."""

import argparse
import asyncio
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from random import Random

import psycopg

from tests.cluster.audit import audit, read_records, stale_slots
from tests.cluster.cluster import Cluster, token_of
from tests.cluster.following import chair_faults
from tests.cluster.players import Players
from tests.cluster.services import frozen
from tests.cluster.tabs import MS
from tests.tunnel import Tunnel

FAULTS = (
    "kill a worker",
    "kill both workers",
    "kill a worker as a table breaks",
    "kill a worker once a table has broken",
    "restart Redis",
    "crash PostgreSQL",
    "cut sockets",
    "freeze a worker",
    "freeze PostgreSQL",
    "silence pages",
    "silence PostgreSQL and Redis",
)
#: In which every screen must be right again, once all is well.
_RECOVERY_SECONDS = 2
#: Silenced connections never come back, and a page takes this long to give one up.
_GIVING_UP_SECONDS = (MS.IDLE + MS.DEAD) / 1000
#: Longer than any timeout of a page's socket or of a worker.
_FROZEN_SECONDS = 6
_STALLED_SECONDS = 90
_NOTICE_SECONDS = 5


class FaultRun:
    """The seed fixes the faults and each person's choices. The timing is the machine's own."""

    def __init__(
        self, cluster, seed, matches, tables, calm_seconds, recovery_seconds, faults=FAULTS
    ):
        self.cluster, self.seed, self.tables, self.faults = cluster, seed, tables, faults
        self.calm_seconds, self.recovery_seconds = calm_seconds, recovery_seconds
        self.players = players = Players(seed, matches)
        self.pages, self.counts = players.pages, players.counts
        self.sent, self.acknowledged = players.sent, players.acknowledged
        self.problems = []
        self.slowest = Counter()

    async def run(self):
        """Every kind of fault happens at least once, even if that takes more matches."""
        with ExitStack() as stack:
            cluster = self.cluster
            self.fronts = [stack.enter_context(Tunnel(site.port)) for site in cluster.sites]
            backs = (cluster.postgres, cluster.redis)
            self.backs = [stack.enter_context(Tunnel(server.port)) for server in backs]
            await asyncio.to_thread(cluster.reset, *(tunnel.port for tunnel in self.backs))
            await self._play()
        self.records = read_records(self.cluster)
        self.problems += audit(self.records, self.sent, self.acknowledged)
        lines = self.cluster.log.splitlines()
        self.problems += [line for line in lines if " ERROR " in line or "Deadlock" in line]
        return self

    async def _play(self):
        async with self.pages, asyncio.TaskGroup() as group:
            people = await self.players.begin(group, self.cluster, self.fronts, self.tables)
            await self._make_trouble(Random(self.seed))
            for person in people:
                person.cancel()

    async def _make_trouble(self, rng):
        moves, moved_at = 0, time.monotonic()
        while True:
            for fault in rng.sample(self.faults, len(self.faults)):
                self.players.playing.set()
                await asyncio.sleep(self.calm_seconds * rng.uniform(0.5, 1.5))
                if len(self.acknowledged) > moves:
                    moves, moved_at = len(self.acknowledged), time.monotonic()
                if self._is_over() or time.monotonic() - moved_at > _STALLED_SECONDS:
                    return
                await self._strike(fault, rng)
                await asyncio.sleep(rng.uniform(0.2, 1.5))
                # People stop first, so that no later move can make good a screen's lost news.
                self.players.playing.clear()
                await asyncio.to_thread(self.cluster.heal)
                for tunnel in (*self.fronts, *self.backs):
                    tunnel.come_back()
                took = await self.require_agreement(fault)
                self.counts[fault] += 1
                self.players.may_stop = all(self.counts[kind] for kind in self.faults)
                print(f"{len(self.acknowledged):>6} moves; {took:4.1f} s: {fault}", file=sys.stderr)

    def _is_over(self):
        return self.players.has_played_enough and all(p.is_final for p in self.pages)

    async def _strike(self, fault, rng):
        match fault:
            case "kill a worker":
                rng.choice(self.cluster.sites).kill()
            case "kill both workers":
                for site in self.cluster.sites:
                    site.kill()
            case "kill a worker as a table breaks":
                await self._kill_at_a_break("inside")
            case "kill a worker once a table has broken":
                await self._kill_at_a_break("after")
            case "restart Redis":
                self.cluster.redis.stop()
            case "crash PostgreSQL":
                await asyncio.to_thread(self.cluster.postgres.crash)
            case "cut sockets":
                for page in rng.sample(self.pages, len(self.pages) // 2):
                    page.cut()
            case "freeze a worker":
                one, other = rng.sample(self.cluster.sites, 2)
                with frozen(one):
                    holds = await asyncio.to_thread(self.cluster.freeze_holding_a_row, one)
                    self.counts["frozen holding a row"] += holds
                    other.kill()
                    await asyncio.to_thread(other.start)
                    await asyncio.sleep(_FROZEN_SECONDS)
            case "freeze PostgreSQL":
                with frozen(self.cluster.postgres):
                    await self._require_notice(fault)
            case "silence pages":
                for tunnel in self.fronts:
                    tunnel.go_dark()
            case "silence PostgreSQL and Redis":
                for tunnel in self.backs:
                    tunnel.go_dark()
                await self._require_notice(fault)

    async def _kill_at_a_break(self, when):
        """Whichever worker next breaks a table kills itself. None may, once no tournament is on."""
        sites, until = self.cluster.sites, time.monotonic() + _STALLED_SECONDS
        for site in sites:
            (site.data_dir / "doom").write_text(when)
        while not (dead := [site for site in sites if site.process.poll() is not None]):
            if self.players.has_played_enough or time.monotonic() > until:
                break
            await asyncio.sleep(0.05)
        for site in sites:
            (site.data_dir / "doom").unlink(missing_ok=True)
            if site in dead:
                site.kill()
        self.counts[f"killed at a break, {when}"] += len(dead)
        self.problems += await asyncio.to_thread(list, chair_faults(self.cluster))

    async def _require_notice(self, fault):
        """No page goes on looking as if it could play."""
        await asyncio.sleep(_NOTICE_SECONDS)
        if untold := [page for page in self.pages if page.is_open and not page.trouble]:
            self.problems.append(f"{len(untold)} pages were not told of: {fault}")

    async def require_agreement(self, fault):
        """Returns how long it took."""
        began = time.monotonic()
        allowed = self.recovery_seconds + _GIVING_UP_SECONDS * (fault == "silence pages")
        behind = self.pages
        # One connection, since each new one would take the CPU that the workers need just now.
        with psycopg.connect(self.cluster.database_url, autocommit=True) as database:
            while behind := await self._behind(behind, database):
                if time.monotonic() - began > 3 * allowed:
                    break
                await asyncio.sleep(0.05)
        if (took := time.monotonic() - began) > allowed:
            self.problems.append(f"screens were behind: for {took:.1f} s after {fault}")
        self.slowest[fault] = max(self.slowest[fault], took)
        self.problems += await asyncio.to_thread(list, chair_faults(self.cluster))
        for page in self.pages:
            if stale := await self._stale_slots(page):
                self.problems.append(f"a screen's {stale} differed after: {fault}")
        return took

    async def _behind(self, pages, database):
        rows = await asyncio.to_thread(database.execute, "SELECT token, version FROM tables_table")
        versions = dict(rows.fetchall())
        return [
            page
            for page in pages
            if not page.is_open or page.trouble or page.version < versions[token_of(page.path)]
        ]

    async def _stale_slots(self, page):
        """A computer's move or a lapsed lease may change the table meanwhile: then look again."""
        for _ in range(50):
            fresh = await asyncio.to_thread(page.guest.request, self.cluster.east, page.path)
            if (stale := stale_slots(page, fresh.text)) != ["version"]:
                break
            await asyncio.sleep(0.1)
        self.counts["screens compared"] += 1
        if "Leaderboard" in page.slots.get("board", ""):  # A hall keeps results back for a while.
            return [slot for slot in stale if slot not in ("board", "panel", "menu-items")]
        return stale

    def __str__(self):
        figures = {
            "games": len(self.records),
            "of which ring games": sum(record.format == "ring" for record in self.records),
            "of which tournaments": sum(record.format == "tournament" for record in self.records),
            "pages that followed": sum(getattr(page, "loads", 0) for page in self.pages),
            "hands at public tables": sum(len(r.hands) for r in self.records if r.is_public),
            "hands": sum(len(record.hands) for record in self.records),
            "moves acknowledged": len(self.acknowledged),
            **dict(sorted(self.counts.items())),
        }
        return "\n".join(
            [
                *(f"{name}: {figure:,}" for name, figure in figures.items()),
                *(
                    f"slowest agreement, {fault}: {s:.1f} s"
                    for fault, s in sorted(self.slowest.items())
                ),
                f"problems: {len(self.problems)}",
                *self.problems,
            ]
        )


def main():
    parser = argparse.ArgumentParser(prog="scripts/faults", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")
    parser.add_argument("--matches", type=int, default=200, help="default: %(default)s")
    parser.add_argument("--only", action="append", choices=FAULTS, metavar="FAULT", help="one kind")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Cluster(folder) as cluster:
        terms = {"tables": 12, "calm_seconds": 4, "recovery_seconds": _RECOVERY_SECONDS}
        terms["faults"] = arguments.only or FAULTS
        faults = FaultRun(cluster, arguments.seed, arguments.matches, **terms)
        print(asyncio.run(faults.run()))
        if faults.problems:
            print(cluster.log, file=sys.stderr)
    return int(bool(faults.problems))


if __name__ == "__main__":
    sys.exit(main())
