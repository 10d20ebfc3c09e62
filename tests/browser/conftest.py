from contextlib import ExitStack, closing
from functools import partial

import pytest

from tests.browser.friend import Friend
from tests.browser.player import DESK, seat_and_start
from tests.engine.helpers import stacked_pack
from tests.site import RIGGED, Site


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), command=RIGGED) as site:
        yield site


@pytest.fixture
def site(server):
    """The shared server, with the shuffle seeded afresh. It must log no traceback."""
    server.rig()
    before = len(server.log)
    yield server
    assert "Traceback" not in server.log[before:]


@pytest.fixture
def player(site, browser):
    """`player("Ann")` is a new person, at a phone."""
    return partial(browser, site.url)


@pytest.fixture
def friend(site):
    """`friend("Sam")` is a new person, at no browser."""
    with ExitStack() as friends:
        yield lambda name: friends.enter_context(closing(Friend(site.url, name)))


@pytest.fixture
def ann(player):
    return player("Ann", DESK)


@pytest.fixture
def sam(friend):
    return friend("Sam")


@pytest.fixture
def heads_up(site):
    """Starts a match in which the second player deals, and so acts first."""

    def start(ann, sam, **choices):
        site.rig(packs=[stacked_pack(["Ks 8h 6d 4c As", "Qh Jh 5d 3c 2s"], "3h")])
        return seat_and_start(ann, sam, **choices)

    return start
