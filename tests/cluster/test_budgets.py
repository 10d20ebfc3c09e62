"""An address's share of a worker, with clocks that the test moves."""

import asyncio
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from types import SimpleNamespace

import pytest
from django.test import AsyncRequestFactory

from tables.live import budgets as module
from tables.live.budgets import Budgets, Priority, metered, run_metered
from tables.web.handler import Handler
from tests import virtual_time

SECONDS, COST = 100, 0.05


@pytest.fixture
def cpu(monkeypatch):
    cpu = SimpleNamespace(seconds=0.0)
    clocks = SimpleNamespace(
        monotonic=lambda: asyncio.get_running_loop().time(), thread_time=lambda: cpu.seconds
    )
    monkeypatch.setattr(module, "time", clocks)
    return cpu


@pytest.fixture
def run(cpu):
    """Each visitor is an address, a priority, and its pause between pieces of work."""

    async def visit(budgets, found, worker, address, priority, pause):
        now = asyncio.get_running_loop().time
        while True:
            asked_at = now()
            async with budgets.turn(address, priority):
                found.wait[address, priority] = max(found.wait[address, priority], now() - asked_at)
                async with worker:
                    await asyncio.sleep(COST)
                    with metered():
                        cpu.seconds += COST
            found.share[address, priority] += COST / SECONDS
            await asyncio.sleep(pause)

    async def together(visitors):
        found = SimpleNamespace(share=Counter(), wait=Counter(), budgets=Budgets())
        worker = asyncio.Lock()
        tasks = [asyncio.create_task(visit(found.budgets, found, worker, *v)) for v in visitors]
        await asyncio.wait(tasks, timeout=SECONDS)
        await found.budgets.forget_paid()
        return found

    return lambda *visitors: virtual_time.run(together(visitors))


PLAYER = ("player", Priority.MESSAGE, 2)


def flood(priority):
    return [("flood", priority, 0)] * 20


@pytest.mark.parametrize("priority", Priority)
def test_a_flood_is_held_to_its_share_and_another_address_never_waits(run, priority):
    found = run(PLAYER, *flood(priority))

    assert found.share["flood", priority] == pytest.approx(priority.value, abs=0.03)
    assert found.wait["player", Priority.MESSAGE] == 0


def test_there_is_no_limit_while_nobody_else_is_playing(run):
    found = run(("reader", Priority.PAGE, 2), *flood(Priority.MESSAGE))

    assert found.share.total() == pytest.approx(1, abs=0.01)


def test_the_limit_goes_once_the_others_have_gone(run):
    found = run(("player", Priority.MESSAGE, SECONDS), *flood(Priority.PAGE))

    assert found.share.total() > 0.75
    assert not found.budgets.paid_at


def test_floods_of_every_kind_share_one_budget(run):
    found = run(PLAYER, *(visitor for priority in Priority for visitor in flood(priority)))

    shares = [found.share["flood", priority] for priority in Priority]
    assert sum(shares) == pytest.approx(Priority.FILE.value, abs=0.05)
    assert shares[0] > 3 * max(shares[1:]) > 0


def test_moves_and_computers_go_ahead_of_pages_from_their_own_address(run):
    own = [("flood", Priority.MESSAGE, 1), ("flood", Priority.TABLE, 1)]

    found = run(PLAYER, *own, *flood(Priority.PAGE))

    assert [priority for priority in Priority if found.wait["flood", priority]] == [Priority.PAGE]


def test_files_hold_up_no_page(run):
    found = run(PLAYER, ("flood", Priority.PAGE, 1), *flood(Priority.FILE))

    assert found.wait["flood", Priority.FILE] > found.wait["flood", Priority.PAGE] == 0


def test_computers_are_charged_to_whoever_at_their_table_owes_least():
    budgets = Budgets()
    budgets.paid_at["flood", Priority.TABLE] = time.monotonic() + 60

    assert budgets.least_in_debt(["flood", "player"], Priority.TABLE) == "player"


async def test_a_thread_charges_only_the_turn_that_it_works_for(cpu):
    def work():
        cpu.seconds += 60

    budgets = Budgets()
    with ThreadPoolExecutor(1) as thread:
        async with budgets.turn("player", Priority.MESSAGE):
            pass
        async with budgets.turn("flood", Priority.PAGE):
            await run_metered(thread, work)
        owed = dict(budgets.paid_at)
        await run_metered(thread, work)

    assert owed == budgets.paid_at
    assert owed.keys() == {("flood", Priority.PAGE), ("flood", Priority.FILE)}
    assert owed["flood", Priority.PAGE] > asyncio.get_running_loop().time() + 60


async def test_a_page_is_charged_for_its_thread(monkeypatch):
    monkeypatch.setattr(module.time, "thread_time", count(step=60).__next__)
    budgets, request = Budgets(), AsyncRequestFactory().get("/robots.txt")
    async with budgets.turn("player", Priority.MESSAGE):
        pass

    async with budgets.turn("reader", Priority.PAGE):
        assert (await Handler().get_response_async(request)).status_code == 200

    assert budgets.paid_at["reader", Priority.PAGE] > asyncio.get_running_loop().time() + 60
