"""Servers that take turns under the same load, so that the machine's noise falls on all alike."""

import asyncio
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

import psutil

from benchmarks import load
from tests.cluster.services import Redis
from tests.cluster.tabs import Tabs

Processes = Callable[[], Sequence[psutil.Process]]


@dataclass
class Contender:
    name: str
    tables: Sequence[load.Table]
    #: By kind. One kind is "workers".
    processes: dict[str, Processes]
    redis: Redis
    #: The length of each of its turns.
    seconds: float

    tabs: Tabs = field(default_factory=Tabs)
    times: list[float] = field(default_factory=list)
    lost: int = 0
    #: Over all its turns: CPU seconds by the kind of process, and bytes to "screens" and "news".
    used: Counter[str] = field(default_factory=Counter)
    #: The workers' resident memory after each turn.
    memory_kb: list[int] = field(default_factory=list)

    async def connect(self) -> None:
        with self._pages_awake():
            await load.connect(self.tables, self.tabs)

    async def take_turn(self) -> None:
        # Every table moves once first, so that no page pings for the time that it has rested.
        _, lost_in_warming = await load.play(self.tables, max(1, len(self.tables) / load.RATE))
        with self._pages_awake():
            self.used.subtract(self._meters())
            times, lost = await load.play(self.tables, self.seconds)
            self.used.update(self._meters())
        self.times += times
        self.lost += lost + lost_in_warming
        self.memory_kb.append(sum(p.memory_info().rss for p in self.processes["workers"]()) // 1024)

    def cpu_ms(self, kind: str = "workers") -> float:
        """For one move."""
        return 1000 * self.used[kind] / len(self.times)

    @property
    def news_kb(self) -> float:
        """What Redis was sent for one move."""
        return self.used["news"] / len(self.times) / 1000

    @property
    def p99_ms(self) -> float:
        return 1000 * statistics.quantiles(self.times, n=100)[-1]

    def __str__(self) -> str:
        cpu = ", ".join(f"{kind} {self.cpu_ms(kind):.2f}" for kind in self.processes)
        p50 = 1000 * statistics.median(self.times)
        a_screen = self.used["screens"] / len(self.times) / len(self.tables[0].pages)
        return (
            f"{self.name}: {len(self.times):,} moves, {self.lost} lost\n"
            f"  CPU for a move, ms: {cpu}\n"
            f"  click to six screens, ms: p50 {p50:.1f}, p99 {self.p99_ms:.1f}\n"
            f"  for a move: {a_screen:,.0f} bytes to a screen, {self.news_kb:.1f} KB to Redis\n"
            f"  workers' memory, MB: {' '.join(f'{kb / 1024:.0f}' for kb in self.memory_kb)}"
        )

    @contextmanager
    def _pages_awake(self) -> Iterator[None]:
        """Between turns they send no pings, which would load the machine under the others."""
        checking = asyncio.create_task(self.tabs.keep_checking())
        try:
            yield
        finally:
            checking.cancel()

    def _meters(self) -> dict[str, float]:
        return {
            **{kind: load.cpu_seconds(find()) for kind, find in self.processes.items()},
            "screens": sum(tab.bytes_received for tab in self.tabs),
            "news": int(self.redis.command("INFO")["total_net_input_bytes"]),
        }


async def compare(contenders: Sequence[Contender], rounds: int) -> None:
    try:
        for contender in contenders:
            await contender.connect()
        psutil.cpu_times_percent()  # The next call measures from this one.
        for _ in range(rounds):
            for contender in contenders:
                await contender.take_turn()
    finally:
        for tab in (tab for contender in contenders for tab in contender.tabs):
            tab.shut()
    stolen = getattr(psutil.cpu_times_percent(), "steal", 0.0)  # Only Linux reports it.
    print(*contenders, f"Time taken by the machine's host: {stolen:.1f}%", sep="\n", flush=True)
