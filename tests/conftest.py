import re
import shutil
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect, sync_playwright

from tables.guards import limits
from tables.play import room
from tables.screens import fragments
from tests.browser.player import PHONE, Player
from tests.rigging import RiggedRandom

expect.set_options(timeout=15_000)


@pytest.fixture(autouse=True)
def rng(monkeypatch):
    """Every test in this process starts with the same shuffle, and no spent allowances."""
    monkeypatch.setattr(room, "rng", RiggedRandom().rig())
    limits._counters.cache_clear()
    fragments.renderer.cache_clear()
    return room.rng


@pytest.fixture
def time(monkeypatch):
    """Time stands still, except by `time.passes(seconds)`."""

    class Time:
        now = timezone.now()

        def passes(self, seconds):
            self.now += timedelta(seconds=seconds)

    clock = Time()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


# By module, because Playwright's event loop must be gone before an async or database test runs.
@pytest.fixture(scope="module")
def chromium():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "The browser tests need Chromium on the PATH. scripts/test installs it."
    flags = ["--disable-background-networking", "--disable-gpu"]
    flags.append("--host-resolver-rules=MAP *.test 127.0.0.1")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def browser(chromium):
    """Opens a browser with cookies of its own. Any error in its console fails the test."""
    players = []

    def open_browser(url, name="", size=PHONE, **options):
        players.append(Player(chromium, url, name, size, **options))
        return players[-1]

    yield open_browser
    for player in players:
        player.page.context.close()
    for player in players:
        assert [e for e in player.errors if not re.search(player.expected_errors, e)] == []
