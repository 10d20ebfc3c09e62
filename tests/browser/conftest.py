from functools import partial

import pytest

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
