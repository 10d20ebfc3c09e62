"""Caddy, two workers, PostgreSQL and Redis, with LOWBALL_URL a bare domain."""

import json
from functools import partial

import psutil
import psycopg
import pytest
from playwright.sync_api import expect

from tests.browser.player import DESK, NETWORK_ERRORS, play_until, seat_and_start
from tests.operations.commands import (
    PASSWORD,
    create_operator,
    fetch,
    lowball,
    output,
    python,
    refusal,
)
from tests.operations.stack import DOMAIN, Stack, image_health_check
from tests.site import wait_until

TOKEN = "a-token-for-the-scraper"


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("stack")) as stack:
        yield stack.up(LOWBALL_METRICS_TOKEN=TOKEN, LOWBALL_CONTACT="club@example.com")


@pytest.fixture
def player(stack, browser):
    return partial(browser, stack.url, ignore_https_errors=True)


def health(stack):
    response = fetch(stack.web.port, "/healthz")
    return response.status, json.loads(response.text)["status"]


def reach(stage, *players):
    play_until(lambda: all(player.stage == stage for player in players), *players)


def test_two_people_play_by_https_from_a_copied_invitation(stack, player):
    forged = {"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "http"}
    ann = player("Ann", permissions=["clipboard-read", "clipboard-write"])
    sam = player("Sam", DESK, extra_http_headers=forged)

    url = ann.open_table()
    ann.button("Copy").first.click()
    ann.sees("Copied")
    invitation = ann.page.evaluate("navigator.clipboard.readText()")
    sam.join(invitation)
    ann.press("Start match")
    reach("over", ann, sam)

    assert invitation == url
    assert url.startswith(f"{stack.url}/t/")
    cookies = sam.page.context.cookies()
    assert {(c["name"], c["secure"]) for c in cookies} == {
        ("csrftoken", True),
        ("lowball_guest", True),
    }
    # A page that polls has its address taken from a request that surely has the forged header.
    sam.page.evaluate(
        """() => fetch("poll", {method: "POST", headers: {
             "X-CSRFToken": document.cookie.match(/csrftoken=(\\w+)/)[1]}})"""
    )
    leases = stack.sql("SELECT DISTINCT polling, address FROM tables_connection ORDER BY 1")
    assert leases == [(False, "127.0.0.1"), (True, "127.0.0.1")]
    assert len(psutil.Process(stack.web.process.pid).children()) == 2


def test_plain_http_leads_to_https_and_browsers_are_told_to_stay_there(stack):
    redirect = fetch(stack.proxy.http_port, "/rules/", Host=DOMAIN)
    page = stack.proxy.fetch("/privacy/")

    assert (redirect.status, redirect.headers["Location"]) == (301, f"{stack.url}/rules/")
    assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert "mailto:club@example.com" in page.text
    listening = psutil.Process(stack.proxy.process.pid).net_connections()
    assert {c.laddr for c in listening if c.status == "LISTEN"} == {
        ("127.0.0.1", stack.proxy.port),
        ("127.0.0.1", stack.proxy.http_port),
    }


def test_metrics_need_their_token_with_the_proxy_or_without(stack):
    for get in (stack.proxy.fetch, partial(fetch, stack.web.port, Host="web:8000")):
        assert get("/metrics").status == 401
        figures = get("/metrics", Authorization=f"Bearer {TOKEN}").text
        assert "lowball_database_up 1.0" in figures
        assert "lowball_redis_up 1.0" in figures


def test_the_database_asks_for_its_password(stack):
    with pytest.raises(psycopg.OperationalError, match="password"):
        psycopg.connect(stack.web.variables["DATABASE_URL"])


@pytest.mark.parametrize("command", ["backup -", "restore -", "manage changepassword op"])
def test_a_command_with_the_wrong_password_says_so(stack, command):
    wrong = {
        "DATABASE_URL": stack.web.variables["DATABASE_URL"].replace("@", ":not-the-one@"),
        "LOWBALL_DATABASE_PASSWORD_FILE": "",
    }
    message = refusal(lowball(*command.split(), **stack.web.variables | wrong))
    assert "password authentication failed" in message
    assert "not-the-one" not in message


def test_the_operator_moderates_a_live_table_under_the_content_security_policy(stack, player):
    create_operator(**stack.web.variables)
    ann, troll, op = player("Ann", DESK), player("Troll", DESK), player("", DESK)
    ann.expected_errors = troll.expected_errors = NETWORK_ERRORS
    url = seat_and_start(ann, troll)
    troll.page.get_by_label("Message", exact=True).fill("something rude")
    troll.press("Send")
    chat = ann.page.locator("#chat")
    expect(chat).to_contain_text("something rude")

    def act(action):
        op.page.locator("#action-toggle").check()
        op.page.get_by_label("Action:").select_option(label=action)
        op.press("Go")

    op.page.goto(f"{stack.url}/admin/tables/message/")
    op.page.get_by_label("Username").fill("op")
    op.page.get_by_label("Password").fill(PASSWORD)
    op.press("Log in")
    op.page.get_by_role("link", name="Block person").click()
    op.press("Save")
    troll.sees("The site’s operator has blocked you")

    op.page.goto(f"{stack.url}/admin/tables/message/")
    act("Delete selected messages")
    op.press("Yes, I’m sure")
    expect(chat).not_to_contain_text("something rude")

    op.page.goto(f"{stack.url}/admin/tables/table/")
    op.page.locator("#searchbar").fill(url)
    op.press("Search")
    act("Close selected tables")
    ann.sees("This table is closed")
    session = next(c for c in op.page.context.cookies() if c["name"] == "lowball_admin")
    assert (session["secure"], session["httpOnly"], session["path"]) == (True, True, "/admin/")


def test_a_backup_of_a_running_match_is_restored_and_the_same_pages_play_on(stack, player):
    ann, sam = player("Ann"), player("Sam")
    ann.expected_errors = sam.expected_errors = NETWORK_ERRORS
    seat_and_start(ann, sam)
    cards = ann.cards
    backup = output(lowball("backup", "-", **stack.web.variables))
    stack.web.variables["DATABASE_URL"] = stack.database.fresh_database()
    assert "Stop it" in refusal(lowball("restore", "-", stdin=backup, **stack.web.variables))

    stack.web.stop()
    output(lowball("restore", "-", stdin=backup, **stack.web.variables))
    stack.web.start()
    wait_until(lambda: health(stack) == (200, "ok"), 60)

    for person in (ann, sam):
        person.think(13)  # The longest wait before a socket is tried again.
        person.is_connected()
    assert ann.cards == cards
    reach("draw", ann, sam)


def test_no_log_holds_a_link_a_guest_or_the_password(stack, player):
    url = player("Wilhelmina").open_table()
    path = url.removeprefix(stack.url)
    stack.proxy.fetch(f"{path}%0Aforged")
    stack.proxy.fetch(f"{path}send", "POST", "x" * 100_000)
    fetch(stack.web.port, path, Host="forged.test")
    with pytest.raises(psycopg.errors.NotNullViolation):
        stack.sql("UPDATE tables_seat SET away = NULL WHERE number = 0")

    logs = stack.web.log + stack.proxy.log_file.read_text() + stack.database.log_file.read_text()

    private = stack.sql("SELECT token FROM tables_table UNION SELECT id FROM tables_person")
    password = stack.database.password_file.read_text().strip()
    assert "violates not-null" in logs
    for word in ["Wilhelmina", "forged", password, *(value for (value,) in private)]:
        assert word not in logs


def test_health_is_degraded_without_redis_and_down_without_the_database(stack):
    check = image_health_check(stack.web.port)
    wait_until(lambda: health(stack) == (200, "ok"))
    assert "Set-Cookie" not in fetch(stack.web.port, "/healthz", Host="10.0.0.5").headers

    stack.redis.stop()
    wait_until(lambda: health(stack) == (200, "degraded"))
    wait_until(lambda: python(*check).returncode == 0)
    assert stack.proxy.fetch("/").status == 200

    stack.database.stop()
    wait_until(lambda: health(stack) == (503, "down"))
    wait_until(lambda: python(*check).returncode == 1)

    stack.database.start()
    stack.redis.start()
    wait_until(lambda: health(stack) == (200, "ok"), 60)
    assert "django.request" not in stack.web.log
