"""A short fault run, and proof that each of its checks can fail."""

import asyncio
import copy

import pytest

from tables.models import Table
from tests.cluster.audit import audit, stale_slots
from tests.cluster.faults import FaultRun
from tests.cluster.following import chair_faults
from tests.cluster.pages import play_on

#: Each of the others has tests of its own, in the modules beside this one.
FAULTS = ("kill a worker as a table breaks", "kill a worker once a table has broken", "cut sockets")


@pytest.fixture(scope="module")
def run(servers):
    try:
        terms = {"calm_seconds": 0.7, "recovery_seconds": 30, "faults": FAULTS}
        faults = FaultRun(servers, 1, matches=3, tables=3, **terms)
        return asyncio.run(faults.run())
    finally:
        servers.reset()  # The workers were reaching the others through the run's tunnels.


def kinds(problems):
    return {problem.partition(":")[0] for problem in problems}


def a_wager(run):
    return next(move for move in run.acknowledged if move.do == "call")


def test_every_format_comes_through_dead_workers_and_cut_sockets(run):
    assert run.problems == []
    kinds_played = {(record.format, record.is_public) for record in run.records}
    assert kinds_played == {("ring", True), *((kind, False) for kind in Table.Format.values)}
    assert all(run.counts[f"killed at a break, {when}"] for when in ("inside", "after"))
    assert all(run.counts[kind] for kind in (*FAULTS, "messages sent twice", "screens compared"))


def test_the_audit_finds_a_lost_move(run):
    lost = a_wager(run)._replace(do="fold")

    found = audit(run.records, run.sent, [lost])

    assert found == [f"lost: {lost}"]


@pytest.mark.parametrize("do", ["call", "ready"])
def test_the_audit_finds_a_move_that_counted_twice(run, do):
    repeat = next(move for move in run.acknowledged if move.do == do)

    assert kinds(audit(run.records, run.sent, [*run.acknowledged, repeat])) == {"counted twice"}


def test_the_audit_finds_a_move_that_nobody_sent(run):
    wager = a_wager(run)
    sent = [move for move in run.sent if move != wager]

    assert audit(run.records, sent, run.acknowledged) == [f"never sent: {wager}"]


def test_the_audit_finds_a_chip_from_nowhere_and_an_unfinished_match(run):
    richer, unfinished = copy.deepcopy(run.records[:2])
    richer.hands[0][0][-1]["stacks"][0][1] += 1

    found = audit([richer, unfinished._replace(ending="")], run.sent, [])

    assert kinds(found) == {"chips do not add up", "unfinished"}


def test_the_audit_finds_a_top_up_that_counted_twice(run):
    ring = next(record for record in run.records if record.format == "ring")

    found = audit([ring._replace(takings=[*ring.takings, ring.takings[-1]])], run.sent, [])

    assert kinds(found) == {"chips do not add up"}


def test_the_audit_finds_an_entrant_with_no_place(run):
    whole = next(record for record in run.records if record.format == "tournament")

    found = audit([whole._replace(places=whole.places | {0: None})], run.sent, [])

    assert kinds(found) == {"a player is lost"}


async def test_a_player_with_no_chair_is_found(run, cluster, crowd):
    ann, _ = await crowd.table(format="tournament")
    assert list(chair_faults(cluster)) == []

    cluster.sql(
        "DELETE FROM tables_seat USING tables_table t"
        " WHERE t.id = table_id AND hall_id IS NOT NULL AND person_id = %s",
        ann.guest.id,
    )

    assert kinds(chair_faults(cluster)) == {"not one chair each"}
    cluster.reset()


async def test_a_screen_that_is_behind_or_wrong_is_found(run, cluster, crowd, monkeypatch):
    ann, sam = await crowd.table()
    shown = dict(sam.slots)
    await play_on([ann, sam])
    fresh = (await asyncio.to_thread(sam.guest.request, cluster.east, sam.path)).text
    assert stale_slots(sam, fresh) == []

    sam.slots = shown
    assert {"controls", "log"} <= set(stale_slots(sam, fresh))

    check = FaultRun(cluster, seed=0, matches=0, tables=0, calm_seconds=0, recovery_seconds=0)
    check.pages, sam.version = [ann, sam], sam.version - 1
    monkeypatch.setattr("tests.cluster.faults.stale_slots", lambda *_: [])  # It would wait.
    await check.require_agreement("nothing")
    assert "screens were behind" in kinds(check.problems)
