from types import SimpleNamespace
from urllib.robotparser import RobotFileParser

import pytest
from django.db import OperationalError, connection
from prometheus_client.parser import text_string_to_metric_families

from tables.models import Block, HandRecord
from tables.operations import probes
from tests.tables.party import Party, text_of

TOKEN = "a-token-for-the-scraper"


@pytest.fixture(autouse=True)
def worker(monkeypatch):
    """Django's test client has no ASGI scope to carry one. tests/cluster probes real workers."""
    parts = {"ticker": SimpleNamespace(is_ticking=True), "relay": SimpleNamespace(is_up=True)}
    worker = SimpleNamespace(database_is_down=False, **parts)
    monkeypatch.setattr(probes, "_worker", lambda request: worker)
    return worker


def scrape(client):
    response = client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
    families = text_string_to_metric_families(response.text)
    return {s.name.removeprefix("lowball_"): s.value for f in families for s in f.samples}


@pytest.mark.django_db
def test_the_privacy_page_names_every_cookie_that_a_player_gets(client):
    party = Party("Ann", "Sam")
    for address in ("/", party.url):
        client.get(address)
    page = text_of(client.get("/privacy/").text)

    assert len(client.cookies) == 2
    assert all(name in page for name in client.cookies)
    assert client.cookies["lowball_guest"]["max-age"] == 400 * 24 * 60 * 60
    assert "400 days" in page


def test_the_privacy_page_follows_the_operators_settings(client, settings):
    page = text_of(client.get("/privacy/").text)
    assert "kept until the operator deletes them" in page
    assert "has given no contact details" in page

    settings.RETENTION_DAYS, settings.CONTACT = 90, "<b>The Club</b>, club@example.com"
    html = client.get("/privacy/").text

    assert "deleted 90 days after it ends" in text_of(html)
    assert '&lt;b&gt;The Club&lt;/b&gt;, <a href="mailto:club@example.com">' in html


@pytest.mark.django_db
def test_a_crawler_is_kept_from_the_admin_and_can_read_that_a_table_is_not_to_be_indexed(client):
    url = Party("Ann", "Sam").url
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())

    assert [robots.can_fetch("any", path) for path in ("/", url, "/admin/")] == [True, True, False]
    assert '<meta name="robots" content="noindex">' in client.get(url).text


def test_a_worker_whose_ticker_has_stopped_is_unhealthy(client, worker):
    worker.ticker.is_ticking = False
    response = client.get("/healthz")
    assert response.status_code == 503
    assert response.json() == {"status": "down", "database": "ok", "ticker": "down"}


def test_metrics_do_not_exist_until_there_is_a_token(client):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404


@pytest.mark.parametrize("header", ["", "Bearer ", "Bearer wröng", TOKEN, f"Basic {TOKEN}"])
def test_metrics_need_the_token_even_from_this_machine(client, settings, header):
    settings.METRICS_TOKEN = TOKEN
    response = client.get("/metrics", headers={"Authorization": header})
    assert (response.status_code, response.content) == (401, b"")


@pytest.mark.django_db
def test_metrics_count_the_whole_site(client, settings, time):
    settings.METRICS_TOKEN = TOKEN
    waiting, playing = Party("Kit", start=False), Party("Ann", "Sam", clock=15)
    waiting.connect("Ann")
    playing.finish_hand()
    Block.objects.bulk_create([Block(), Block(until=time.now)])

    assert scrape(client) == {
        "database_up": 1,
        "sockets": 4,
        "polling_pages": 0,
        "guests_present": 3,
        "tables_occupied": 2,
        "matches_in_play": 1,
        "blocks": 1,
        "reports_open": 0,
        "tables_opened_total": playing.table.pk,
        "matches_started_total": playing.room.table.game_id,
        "hands_played_total": HandRecord.objects.get().pk,
        "tables_due": 0,
        "deadline_lag_seconds": 0,
    }
    time.passes(18)
    assert scrape(client).items() >= {
        ("tables_due", 1),
        ("deadline_lag_seconds", 3),
        ("sockets", 0),
    }


@pytest.mark.django_db
def test_metrics_say_so_when_the_database_is_down(client, settings):
    def down(*_):
        raise OperationalError

    settings.METRICS_TOKEN = TOKEN
    with connection.execute_wrapper(down):
        assert scrape(client) == {"database_up": 0}
