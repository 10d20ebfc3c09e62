"""Who goes next, of the pages that wait to connect, and when they are a crowd."""

import asyncio
from types import SimpleNamespace

import pytest

from tables.live import line as module
from tables.live.budgets import Budgets, Priority
from tables.live.line import CROWD, Line


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


@pytest.fixture
async def join(line):
    """Each page that gets its turn keeps it, and is listed."""
    tasks, served = [], []

    async def wait(token, address):
        async with line.turn(token, address):
            served.append(token)
            await asyncio.Event().wait()

    async def join(pages):
        for page in pages:
            tasks.append(task := asyncio.create_task(wait(*page)))
            line.sockets.add(task)
        await asyncio.sleep(0)
        return served

    yield join
    for task in tasks:
        task.cancel()


@pytest.fixture
def line(clock):
    (line := Line(Budgets())).open()
    return line


async def test_a_stuck_table_holds_one_slot_however_many_pages_it_has(join):
    assert await join([("stuck", "a"), ("stuck", "b"), ("other", "c")]) == ["stuck", "other"]


async def test_one_address_holds_one_slot_and_is_no_crowd(clock, line, join):
    clock.now = 60

    assert await join([*((n, "a") for n in range(100)), ("other", "b")]) == [0, "other"]
    assert not line.is_crowded

    await join((f"table {n}", n) for n in range(CROWD))
    assert line.is_crowded


async def test_after_a_restart_one_address_is_a_crowd_until_it_is_back(clock, line, join):
    await join((n, "a proxy") for n in range(CROWD))
    for clock.now in range(60):
        assert line.is_crowded

    line.sockets.clear()
    clock.now += 3
    assert not line.is_crowded


async def test_pages_at_a_stuck_table_hold_up_no_poll_from_their_address(line, join):
    await join([("stuck", "a")] * 3)

    async with asyncio.timeout(5), line.budgets.turn("a", Priority.TABLE):
        assert line.queue.length == 1
