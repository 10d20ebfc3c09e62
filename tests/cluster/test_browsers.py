"""Real browsers at two workers."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import DESK, NETWORK_ERRORS, finish_match, fold, play_until


@pytest.fixture
def players(cluster, browser):
    """Ann is at one worker and Sam at the other, in the first hand."""
    ann, sam = browser(cluster.east.url, "Ann"), browser(cluster.west.url, "Sam", DESK)
    sam.join(ann.open_table().replace(cluster.east.url, cluster.west.url))
    ann.sees("Sam")
    ann.press("Start match")
    sam.sees("Hand 1 of")
    return ann, sam


def test_two_browsers_on_different_workers_play_a_match_through(cluster, players):
    play_until(lambda: players[0].stage == "over", *players)
    finish_match(*players, move=fold)

    chips = cluster.sql(
        "SELECT name, chips FROM tables_standing"
        " JOIN tables_alias alias ON alias.id = alias_id WHERE game_id = %s",
        cluster.column(players[0].page.url, "game_id"),
    )
    assert sum(stack for _, stack in chips) == 1000
    for player in players:
        standings = player.page.get_by_role("table", name="Final standings")
        for name, stack in chips:
            expect(standings.get_by_role("row", name=name)).to_contain_text(f"{stack:,}")


def test_with_the_database_down_players_see_why_and_then_play_on(cluster, players):
    cards = [player.cards for player in players]

    cluster.postgres.crash()
    for player in players:
        player.sees("The site cannot reach its database")
    cluster.postgres.start()

    for player in players:
        expect(player.page.locator("#connection")).to_be_empty()
    assert [player.cards for player in players] == cards
    play_until(lambda: players[0].stage == "over", *players)


def test_a_page_outlives_its_workers_restart_in_the_draw(cluster, players):
    ann, _ = players
    ann.expected_errors = NETWORK_ERRORS
    play_until(lambda: ann.stage == "draw", *players)
    cards = ann.cards

    cluster.east.stop()
    ann.sees("Reconnecting")
    cluster.east.start()

    ann.is_connected()
    assert ann.cards == cards
    play_until(lambda: ann.stage == "over", *players)


def test_a_first_visit_to_a_table_weighs_under_120_kb(cluster, players, browser):
    visitor = browser(cluster.east.url, first_visit=True)
    requests, frames = [], []
    visitor.page.on("requestfinished", lambda request: requests.append(request))
    visitor.page.on("websocket", lambda ws: ws.on("framereceived", lambda f: frames.append(f)))

    visitor.page.goto(cluster.east.url, wait_until="networkidle")
    sizes = [request.sizes() for request in requests]
    requests.clear()
    visitor.visit(players[0].page.url)
    visitor.page.wait_for_load_state("networkidle")

    sizes += [request.sizes() for request in requests]
    files = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
    total = files + sum(len(frame.encode()) for frame in frames)
    print(f"The home page, then a table: {total:,} bytes in {len(sizes)} requests")
    assert 30_000 < total <= 120_000
