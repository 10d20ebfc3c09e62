import json

import pytest
from playwright.sync_api import expect

from tests.browser.player import NETWORK_ERRORS, RECORD_SOCKETS, play_until
from tests.tunnel import Tunnel

WAKE = "document.dispatchEvent(new Event('visibilitychange'))"


@pytest.fixture
def tunnel(site):
    with Tunnel(site.port, resets_requests=True) as tunnel:
        yield tunnel


@pytest.fixture
def ann(tunnel, browser):
    """Her browser reaches the site through the tunnel."""
    ann = browser(tunnel.url, "Ann", reduced_motion="no-preference")
    ann.expected_errors = NETWORK_ERRORS
    return ann


def test_a_dead_socket_is_noticed_on_waking_and_a_tap_made_offline_is_never_sent(
    tunnel, ann, sam, heads_up
):
    heads_up(ann, sam)
    sam.decide("Raise to 20")
    expect(ann.button("Call 10")).to_be_enabled()

    tunnel.go_dark()
    ann.page.evaluate(WAKE)
    ann.let_time_pass(2)  # The ping goes unanswered.
    ann.sees("Reconnecting")
    expect(ann.button("Call 10")).to_be_disabled()
    ann.button("Call 10").click(force=True)
    ann.sees("You are offline, so nothing was sent.")

    tunnel.come_back()
    ann.let_time_pass(7)  # A socket that was opened in the dark is given up.
    ann.is_connected()
    ann.decide("Fold")
    expect(ann.log).to_contain_text("Ann folds.")
    expect(ann.log).not_to_contain_text("Ann calls")


def test_the_heartbeat_finds_a_dead_socket_and_the_page_catches_up_without_motion(
    site, tunnel, ann, sam, heads_up
):
    url = heads_up(ann, sam, Clock="60 seconds")
    ann.page.get_by_role("checkbox", name="King of spades").check()
    tunnel.go_dark()
    sam.decide("Raise to 20")
    site.let_time_pass(url, 75)
    ann.let_time_pass(5)  # The silence that leads to a ping.
    ann.sees("Reconnecting")
    expect(ann.page.locator("[role=timer]")).to_be_empty()
    ann.page.evaluate("window.flights = 0; Element.prototype.animate = () => ({n: flights++}); 0")

    tunnel.come_back()
    ann.let_time_pass(5)  # The wait for an answer.

    expect(ann.page.locator("#log")).to_contain_text("Sam raises to 20.")
    expect(ann.page.get_by_role("timer")).to_contain_text("Bank")
    assert int(ann.page.get_by_role("timer").inner_text().split()[1]) <= 45
    expect(ann.page.get_by_role("checkbox", name="King of spades")).to_be_checked()
    assert ann.page.evaluate("flights") == 0
    sam.no_longer_sees("Offline")


def test_where_sockets_are_blocked_play_goes_on_by_polling(tunnel, ann, sam, heads_up):
    tunnel.blocks_sockets = True
    connected = ann.is_connected
    ann.is_connected = lambda: connected("polling")
    heads_up(ann, sam)

    play_until(lambda: ann.stage == "over", ann, sam)

    ann.sees("Sam wins the pot, 20")
    sam.no_longer_sees("Offline")
    expect(ann.page.get_by_text("Reconnecting")).to_have_count(0)


def test_a_routers_own_answer_is_no_word_from_the_site(site, tunnel, ann):
    tunnel.blocks_sockets = True
    connected = ann.is_connected
    ann.is_connected = lambda: connected("polling")
    url = ann.open_table()
    ann.page.evaluate("window.isTheSamePage = true")

    for status in (404, 410, 200):
        answer = {"status": status, "json": {"reload": True}}
        ann.page.route("**/poll?*", lambda route, _, answer=answer: route.fulfill(**answer))
        ann.let_time_pass(2)
        connected("offline")
        ann.page.unroute("**/poll?*")
        ann.let_time_pass(6)
        connected("polling")
        assert ann.page.evaluate("window.isTheSamePage")

    site.sql("UPDATE tables_table SET closed = 1 WHERE token = ?", url.split("/")[-2])
    ann.sees("This table is closed")


def test_frames_that_arrive_during_a_slow_swap_are_applied_in_order(player):
    ann = player("Ann")
    ann.page.add_init_script(RECORD_SOCKETS)
    ann.open_table()

    swaps = ann.page.evaluate("""() => new Promise((resolve) => {
      const steps = [];
      htmx.swap = async ({text}) => {
        steps.push(`start ${text}`);
        await new Promise(requestAnimationFrame);
        if (steps.push(`end ${text}`) === 4) resolve(steps);
      };
      for (const content of "ab") {
        sockets[0].dispatchEvent(new MessageEvent("message", {data: JSON.stringify({content})}));
      }
    })""")

    assert swaps == ["start a", "end a", "start b", "end b"]


def test_the_page_echoes_a_heartbeat_and_reloads_when_its_table_is_gone(player):
    ann = player("Ann")
    ann.page.add_init_script(RECORD_SOCKETS)
    with ann.page.expect_websocket() as opened:
        ann.open_table()

    with opened.value.expect_event("framesent", lambda data: data == '{"do":"echo","beat":"b"}'):
        ann.page.evaluate(
            "data => sockets[0].dispatchEvent(new MessageEvent('message', {data}))", '{"beat": "b"}'
        )
    with ann.page.expect_event("load"):
        ann.page.evaluate("sockets[0].dispatchEvent(new CloseEvent('close', {code: 4404}))")


def test_two_tabs_agree_and_closing_one_leaves_the_person_present(player, friend, heads_up):
    ann, sam = friend("Ann"), player("Sam")
    url = heads_up(ann, sam)
    first = sam.page
    sam.page = first.context.new_page()
    sam.visit(url)

    sam.decide("Call 5")
    expect(first.locator("#log")).to_contain_text("Sam calls 5.")
    expect(first.get_by_role("button", name="Call 5")).to_have_count(0)
    first.close()
    ann.decide("Check")
    assert "Offline" not in ann.tab.html

    sam.page.close()
    ann.sees("Offline")


def test_back_returns_to_a_live_and_current_table(site, player, sam, heads_up):
    ann = player("Ann")
    heads_up(ann, sam)
    ann.page.get_by_role("link", name="Lowball home").click()
    ann.sees("Your tables")
    sam.decide("Raise to 20")

    ann.page.go_back()

    ann.decide("Call 10")


def test_a_person_who_times_out_is_told_and_one_tap_brings_them_back(site, player, sam, heads_up):
    ann = player("Ann")
    url = heads_up(ann, sam)
    sam.decide("Call 5")
    site.let_time_pass(url, 100)
    ann.sees("Time ran out. You checked automatically.")
    site.let_time_pass(url, 100)
    ann.sees("You stood pat automatically.")
    sam.sees("Away")

    ann.press("I'm back")

    sam.decide("Stand pat")
    ann.decide("Bet 20")


def test_a_seat_link_lends_the_seat_and_leaves_the_old_tab_watching(player, friend, heads_up):
    ann, sam, phone = friend("Ann"), player("Sam"), player()
    url = heads_up(ann, sam)
    sam.press("Table menu")
    sam.press("Lend my seat")
    link = sam.page.get_by_label("Private seat link", exact=True).input_value()
    expect(sam.page.get_by_role("img", name="QR code: Private seat link")).to_be_visible()
    requested = []
    phone.page.on("request", lambda request: requested.append(request.url))

    phone.page.goto(link)
    expect(phone.button("Take the seat")).to_be_enabled()
    assert "#" not in phone.page.url
    assert len(sam.cards) == 5
    phone.press("Take the seat")

    phone.is_connected()
    assert (phone.page.url, phone.cards[0]) == (url, "Queen of hearts")
    assert not any(link.partition("#")[2] in address for address in requested)
    expect(sam.page.locator("#cards")).to_be_empty()
    phone.decide("Call 5")

    sam.page.reload()
    sam.is_connected()
    sam.press("Take my seat back")
    expect(phone.page.locator("#cards")).to_be_empty()
    assert sam.cards[0] == "Queen of hearts"


def test_the_host_hands_a_seat_back_to_somebody_who_lost_their_cookie(player, heads_up):
    ann, sam = player("Ann"), player("Sam")
    url = heads_up(ann, sam)
    sam.page.context.clear_cookies()
    sam.visit(url)
    sam.sees("You are watching.")

    sam.press("Table menu")
    sam.press("This is my seat Sam")
    ann.press("Hand it back")

    expect(sam.button("Ready")).to_be_visible()
    assert sam.cards == []
    play_until(lambda: len(sam.cards) == 5, ann, sam)


def test_an_outdated_page_reloads_itself(player):
    ann = player("Ann")
    url = ann.open_table()
    build = ann.page.locator("#room").get_attribute("data-build")

    def from_before_an_upgrade(route):
        page = route.fetch()
        route.fulfill(response=page, body=page.text().replace(json.dumps(build), '"old"'))

    # A page that the test serves itself counts as public, and so must ask to reach loopback.
    ann.page.context.grant_permissions(["local-network-access"])
    ann.page.route(url, from_before_an_upgrade, times=1)
    ann.page.goto(url, wait_until="commit")

    expect(ann.page.locator("#room")).to_have_attribute("data-build", build)
    assert ann.page.evaluate("history.state.reloadedFor") == build


def test_plain_http_on_a_home_network_has_forms_sockets_and_copy(site, browser):
    ann = browser(f"http://cards.test:{site.port}/", "Ann")
    url = ann.open_from_home("Open a table")
    assert ann.page.evaluate("navigator.clipboard") is None

    ann.press("Copy")

    ann.press("Log and chat")
    ann.page.get_by_label("Message", exact=True).press("Control+V")
    expect(ann.page.get_by_label("Message", exact=True)).to_have_value(url)
