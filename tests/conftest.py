import re
import shutil
from contextlib import ExitStack
from functools import cache

import pytest
from django.utils import timezone, translation
from playwright.sync_api import expect, sync_playwright

from tables.guards import limits
from tables.play import room
from tables.screens import fragments
from tests.browser.player import PHONE, Player
from tests.rigging import RiggedRandom
from tests.virtual_time import StoppedClock

expect.set_options(timeout=15_000)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """A process gets a whole module, or a whole folder, so that its servers start only once.

    The slowest go first. The cluster's tests wait a lot, and the browsers use the idle core.
    """
    for item in items:
        folder = item.path.parent.name
        group = folder if folder in ("browser", "cluster") else f"{folder}.{item.path.stem}"
        item.add_marker(pytest.mark.xdist_group(group))
    yield
    places = {"cluster": 0, "browser": 1, "operations": 2, "computers": 3}
    items.sort(key=lambda item: places.get(item.path.parent.name, len(places)))


@pytest.fixture(autouse=True)
def rng(monkeypatch):
    """Every test in this process starts with the same shuffle, and no spent allowances."""
    monkeypatch.setattr(room, "rng", RiggedRandom().rig())
    limits._counters.cache_clear()
    fragments.renderer.cache_clear()
    return room.rng


@pytest.fixture(autouse=True)
def in_english():
    """Django's test client leaves its last request's language active."""
    translation.deactivate()


@pytest.fixture
def time(monkeypatch):
    """Time stands still, except by `time.passes(seconds)`."""
    clock = StoppedClock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


_playwright = ExitStack()


@cache
def chromium():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "The browser tests need Chromium on the PATH. scripts/test installs it."
    flags = ["--disable-background-networking", "--disable-gpu"]
    # No test looks at pixels or listens, and painting is a quarter of the work. Without memory
    # for tiles a screenshot is blank, but layout and hit testing are as usual.
    flags += ["--force-gpu-mem-available-mb=0", "--disable-audio-output"]
    flags.append("--host-resolver-rules=MAP *.test 127.0.0.1")
    playwright = _playwright.enter_context(sync_playwright())
    _playwright.callback(chromium.cache_clear)
    return playwright.chromium.launch(executable_path=path, args=flags)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    """Chromium stays for a next module that starts with a browser, and for no other.

    Playwright's event loop must be gone before an async or database test runs.
    """
    try:
        return (yield)
    finally:
        if not (nextitem and (nextitem.path == item.path or "browser" in nextitem.fixturenames)):
            _playwright.close()


@pytest.fixture
def browser():
    """Opens a browser with cookies of its own. Any error in its console fails the test."""
    players = []

    def open_browser(url, name="", size=PHONE, **options):
        players.append(Player(chromium(), url, name, size, **options))
        return players[-1]

    yield open_browser
    for player in players:
        player.page.context.close()
    for player in players:
        assert [e for e in player.errors if not re.search(player.expected_errors, e)] == []
