"""Two workers share every table, and either of them can go."""

import asyncio
import json
import re

from tables.live.hub import RECONNECT
from tests.cluster.pages import eventually, in_step, play_on


def hand_of(cluster, page):
    return json.loads(cluster.column(page.path, "snapshot"))["value"]["game"]["hand"]


def is_drawing(page):
    return 'data-stage="draw"' in page.slots["state"]


async def test_a_move_and_a_message_cross_to_the_other_worker_through_redis(cluster, crowd):
    ann, sam = await crowd.table()
    assert cluster.listeners(ann.path) == 2

    await play_on([ann, sam])
    await sam.do("say", text="Zoë\x00 says <hi>")

    await ann.sees("says &lt;hi&gt;", "chat")
    assert "calls" in ann.slots["log"]
    assert ann.slots["log"] == sam.slots["log"]


async def test_a_cookie_holds_the_same_seat_on_either_worker(cluster, crowd):
    ann, sam = await crowd.table()
    other_tab = await crowd.visit(ann.path, cluster.west, ann.guest)

    await in_step([ann, sam, other_tab])

    assert other_tab.cards == ann.cards != sam.cards
    assert other_tab.slots == ann.slots


async def test_a_crowd_that_arrives_at_both_workers_at_once_gets_one_whole_screen(cluster, crowd):
    ann, _ = await crowd.table()
    await ann.do("say", text="Welcome")

    watchers = await asyncio.gather(*(crowd.visit(ann.path, site) for site in cluster.sites * 10))

    await in_step(watchers)
    for page in watchers:
        await page.sees("Welcome", "chat")
    assert all(page.slots == watchers[0].slots for page in watchers)
    assert "20 watching" in watchers[0].slots["progress"]


async def test_of_two_people_who_take_the_last_seat_at_once_one_is_told_why_not(cluster, crowd):
    for _ in range(5):
        (host,) = await crowd.table(1, start=False, size=2)
        rivals = [await crowd.visit(host.path, site) for site in cluster.sites]

        answers = await asyncio.gather(*(page.send("sit", name="Kim") for page in rivals))

        assert sorted(answers) == ["Every seat is taken.", "done"]
        assert cluster.column(host.path, "next_seat") == 2


async def test_four_ready_presses_at_once_all_count_and_deal_one_hand(cluster, crowd):
    pages = await crowd.table(4)
    for number in (2, 3, 4):
        await play_on(pages, until=lambda: "ready" in pages[0].buttons())

        answers = await asyncio.gather(*(page.send(**page.buttons()["ready"]) for page in pages))

        assert answers == ["done"] * 4
        assert hand_of(cluster, pages[0])["number"] == number
        await in_step(pages)


async def test_one_move_sent_to_both_workers_at_once_counts_once(cluster, crowd):
    pages = await crowd.table()
    mover = next(page for page in pages if page.has_decision)
    tabs = [await crowd.visit(mover.path, site, mover.guest) for site in cluster.sites]

    answers = await asyncio.gather(*(tab.send(**mover.buttons()["raise"]) for tab in tabs))

    assert answers.count("done") == 1
    assert [event["type"] for event in hand_of(cluster, mover)["events"]].count("raised") == 1


async def test_sigterm_sends_a_socket_elsewhere_and_nobody_shows_as_gone(cluster, crowd):
    ann, sam = await crowd.table()
    version, logged = sam.version, len(cluster.east.log)

    await asyncio.to_thread(cluster.east.stop)

    assert await ann.closing_code() == RECONNECT
    assert (cluster.east.process.returncode, cluster.east.log[logged:]) == (0, "")
    assert cluster.column(ann.path, "version") == version
    await ann.connect(cluster.west)
    await in_step([ann, sam])
    await play_on([ann, sam], until=lambda: is_drawing(sam))


async def test_sigterm_lets_a_request_that_has_begun_finish(cluster, crowd):
    ann, _ = await crowd.table()

    with cluster.locked(ann.path):
        poll = asyncio.to_thread(ann.guest.request, cluster.east, f"{ann.path}poll", {})
        response = asyncio.create_task(poll)
        await eventually(cluster.waiting_for_locks)
        cluster.east.process.terminate()
        assert await ann.closing_code() == RECONNECT

    assert "version" in json.loads((await response).text)
    await asyncio.to_thread(cluster.east.stop)


async def test_a_dead_workers_guest_lapses_while_a_live_ones_is_renewed(cluster, crowd):
    ann, sam = await crowd.table()
    expiry = "SELECT expires_at FROM tables_connection WHERE person = %s"
    cluster.east.kill()
    first = [cluster.sql(expiry, page.guest.id) for page in (ann, sam)]

    await eventually(lambda: cluster.sql(expiry, sam.guest.id) > first[1])
    assert cluster.sql(expiry, ann.guest.id) == first[0]
    assert "Offline" not in sam.html
    cluster.sql("UPDATE tables_connection SET expires_at = now() WHERE person = %s", ann.guest.id)

    await sam.sees("Offline", "seat-0")
    assert "Offline" not in sam.slots["seat-1"]


async def test_a_restart_in_the_draw_keeps_the_cards_and_costs_nobody_a_turn(cluster, crowd):
    pages = await crowd.table(turn_seconds=15)
    await play_on(pages, until=lambda: is_drawing(pages[0]))
    hand, cards = hand_of(cluster, pages[0]), [page.cards for page in pages]

    for site in cluster.sites:
        site.kill()
    an_hour_ago = "{0} = {0} - interval '1 hour'".format
    cluster.update(pages[0].path, f"{an_hour_ago('waiting_since')}, {an_hour_ago('due_at')}")
    cluster.sql(f"UPDATE tables_pulse SET {an_hour_ago('at')}")
    cluster.sql(f"UPDATE tables_connection SET {an_hour_ago('expires_at')}")
    await asyncio.to_thread(cluster.heal)
    await eventually(lambda: cluster.column(pages[0].path, "due_at > now()"))

    assert hand_of(cluster, pages[0]) == hand
    await in_step([await page.connect(cluster.west) for page in pages])
    assert [page.cards for page in pages] == cards
    await play_on(pages)
    seats = "SELECT time_bank, timeouts_in_a_row FROM tables_seat WHERE person_id = ANY(%s)"
    assert cluster.sql(seats, [page.guest.id for page in pages]) == [(60, 0), (60, 0)]


async def test_a_turn_that_runs_out_is_met_once_though_both_workers_tick(cluster, crowd):
    ann, sam = await crowd.table(turn_seconds=15)

    cluster.update(ann.path, "waiting_since = now() - interval '76 seconds', due_at = now()")

    for page in (ann, sam):
        await page.until(lambda page=page: "ready" in page.buttons())
    assert [event["by"] for event in hand_of(cluster, ann)["events"] if "by" in event] == ["clock"]


async def test_a_table_that_raises_is_postponed_and_blocks_no_other(cluster, crowd):
    cluster.expected_errors = ("failed at its deadline",)
    broken = await asyncio.to_thread(crowd.guest().open_table, cluster.east)
    cluster.update(broken, "snapshot = 'rubbish', due_at = now() - interval '1 day'")

    await eventually(lambda: cluster.column(broken, "due_at > now()"))
    (ann,) = await crowd.table(1, start=False, **{"with": "computers"})
    while not re.search(r"Hand\D+2\D+of", ann.slots["progress"]):
        await ann.until(lambda: ann.has_decision)
        await play_on([ann])

    assert f"Table {cluster.column(broken, 'id')} failed at its deadline" in cluster.log
    cluster.update(broken, "due_at = NULL")


async def test_a_table_whose_row_is_locked_holds_up_no_other(cluster, crowd):
    stuck = await crowd.table(6, sites=[cluster.east])
    others = await crowd.table(sites=[cluster.east])

    with cluster.locked(stuck[0].path):
        messages = [asyncio.create_task(page.send("say", text="Hello?")) for page in stuck]
        await eventually(cluster.waiting_for_locks)
        await play_on(others)
        assert cluster.waiting_for_locks() <= 1

    assert (await asyncio.gather(*messages)).count("done") >= 4
