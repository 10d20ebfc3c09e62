from tests.cluster.pages import Guest


async def test_a_socket_without_the_cookie_can_watch_but_not_sit(cluster, crowd):
    (host,) = await crowd.table(1, start=False)
    page = await crowd.visit(host.path, cluster.sites[0], Guest("", crowd.address))

    assert "Allow cookies" in await page.send("sit", name="Wes")

    assert "1 of 6 seats" in page.html
