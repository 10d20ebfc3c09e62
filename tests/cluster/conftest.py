import asyncio
from itertools import count, cycle

import pytest

from tests.cluster.cluster import Cluster
from tests.cluster.pages import Guest, Page, in_step
from tests.site import RIGGED, wait_until

_addresses = (f"198.51.100.{number % 256}" for number in count())


@pytest.fixture(scope="session")
def shared_cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def servers(request, shared_cluster):
    """A module may name another way to start the workers, as COMMAND."""
    shared_cluster.use(getattr(request.module, "COMMAND", RIGGED))
    return shared_cluster


@pytest.fixture
def cluster(servers):
    """The shared servers, all well. They may log only the failures that a test expects."""
    servers.heal()
    for site in servers.sites:
        wait_until(lambda site=site: is_well(site))
    before = [len(site.log) for site in servers.sites]
    servers.expected_errors = ()
    yield servers
    log = "".join(site.log[start:] for site, start in zip(servers.sites, before, strict=True))
    errors = [line for line in log.splitlines() if " ERROR " in line]
    assert [e for e in errors if not any(text in e for text in servers.expected_errors)] == [], log


def is_well(site):
    health = Guest.new().request(site, "/healthz")
    return health.status == 200 and "degraded" not in health.text


class Crowd:
    """The pages that one test opens. They come from one address, unless told otherwise."""

    def __init__(self, cluster):
        self.cluster = cluster
        self.address = next(_addresses)
        self.pages = []

    def guest(self):
        return Guest.new(self.address)

    async def visit(self, path, site, guest=None):
        self.pages.append(page := Page(path, guest or self.guest()))
        return await page.connect(site)

    async def table(self, people=2, *, start=True, sites=None, **form):
        """Each person's page, host first. They take the workers in turn."""
        sites = cycle(sites or self.cluster.sites)
        host, site = self.guest(), next(sites)
        path = await asyncio.to_thread(host.open_table, site, **form)
        pages = [await self.visit(path, site, host)]
        for number in range(1, people):
            pages.append(await self.visit(path, next(sites)))
            await pages[-1].do("sit", name=f"Guest{number}")
        if start:
            await pages[0].do("start")
        await in_step(pages)
        return pages


@pytest.fixture
async def crowd(cluster):
    crowd = Crowd(cluster)
    yield crowd
    for page in crowd.pages:
        page.cut()
    await asyncio.gather(*(page.reader for page in crowd.pages))
