"""Caddy at every kind of address, behind another proxy, and with nothing behind it."""

import os
import ssl
import subprocess
from contextlib import closing
from http.client import HTTPSConnection
from urllib.parse import urlsplit

import pytest

from lowball_site import environment
from tables.people import visitors
from tests.cluster.services import free_port
from tests.operations.commands import fetch
from tests.operations.stack import DOMAIN, Balancer, Proxy, compose_config
from tests.site import ROOT, Site, wait_until

WITHOUT_STORES = dict.fromkeys(("DATABASE_URL", "REDIS_URL", "LOWBALL_DATABASE_PASSWORD_FILE"), "")


@pytest.fixture(scope="module")
def service():
    return compose_config()["services"]["proxy"]


@pytest.mark.parametrize(
    ("forwarded_for", "address"),
    [
        ("203.0.113.9", "203.0.113.9"),
        ("198.51.100.1, 203.0.113.9, 10.0.0.7", "203.0.113.9"),
        ("10.0.0.8, 203.0.113.9,2001:db8:f::1, ::ffff:10.0.0.7", "203.0.113.9"),
        ("203.0.113.9:51234, 10.0.0.7", "203.0.113.9"),
        ("[2001:db8:1::9]:51234, 10.0.0.7", "2001:db8:1::/64"),
        ("198.51.100.1, nonsense, 10.0.0.7", "unknown"),
        ("10.0.0.8, 10.0.0.7", "10.0.0.8"),
        ("198.51.100.1" + ", 10.0.0.7" * 1000, "10.0.0.7"),
    ],
    ids=lambda value: value[:60],
)
def test_a_visitor_is_the_last_address_that_is_no_trusted_proxy(
    settings, monkeypatch, forwarded_for, address
):
    monkeypatch.setenv("LOWBALL_X", "10.0.0.1/8,  2001:db8:f::/48")
    settings.BEHIND_PROXY, settings.TRUSTED_PROXIES = True, environment.networks("LOWBALL_X")
    assert visitors.address_of("127.0.0.1", forwarded_for) == address


def test_behind_a_trusted_proxy_each_visitor_has_their_own_address(tmp_path, browser):
    balancer, proxy = Balancer(tmp_path / "nginx"), Proxy(tmp_path, "127.0.0.2")
    url = f"https://{DOMAIN}:{balancer.port}"
    trusted = f"192.0.2.0/24, {Balancer.ADDRESS}"
    services = compose_config(LOWBALL_URL=url, LOWBALL_TRUSTED_PROXIES=trusted)["services"]
    forged = {"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "https"}

    def poll(path, *, at, source):
        """As a watcher who makes up headers."""
        secret = visitors.new_secret()
        headers = {"Host": urlsplit(url).netloc, "Origin": url, "X-CSRFToken": "x" * 32}
        headers["Cookie"] = f"csrftoken={'x' * 32}; {visitors.COOKIE}={secret}"
        options = {"source_address": (source, 0), "context": ssl._create_unverified_context()}
        with closing(HTTPSConnection(at, balancer.port, **options)) as connection:
            connection.request("POST", f"{path}poll", "", headers | forged)
            assert connection.getresponse().status == 200

    with (
        Site(tmp_path / "web", **services["web"]["environment"] | WITHOUT_STORES) as site,
        proxy.configure(services["proxy"], site.port),
        balancer.configure(f"{proxy.address}:{proxy.http_port}"),
    ):
        ann = browser(url, "Ann", ignore_https_errors=True)
        path = ann.open_table().removeprefix(url)
        ann.is_connected()
        poll(path, at="127.0.0.1", source="127.0.0.8")
        wait_until(lambda: "certificate obtained" in proxy.log_file.read_text())
        poll(path, at=proxy.address, source="127.0.0.9")  # Round the balancer.
        leases = site.sql("SELECT DISTINCT address FROM tables_connection ORDER BY 1")
        ann.page.close()

    assert leases == [("127.0.0.1",), ("127.0.0.8",), ("127.0.0.9",)]


@pytest.mark.parametrize(
    ("typed", "addresses"),
    [
        ("", "http://:80"),
        (" Example.com/\r", "https://example.com:443 http://example.com:80"),
        ("1.example:8443", "https://1.example:8443 http://1.example:80"),
        ("http://example.com:8080/", "http://example.com:8080"),
        ("192.168.1.5", "http://192.168.1.5:80"),
        ("[fd00::1]", "http://[fd00::1]:80"),
        ("[fd00::1]:8080", "http://[fd00::1]:8080"),
        ("https://[fd00::1]", "https://[fd00::1]:443 http://[fd00::1]:80"),
    ],
)
def test_the_proxy_and_the_site_read_an_address_alike(tmp_path, monkeypatch, typed, addresses):
    (tmp_path / "caddy").write_text('#!/bin/sh\nprintf %s "$SITE_ADDRESSES"\n')
    (tmp_path / "caddy").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("LOWBALL_URL", typed)

    assert subprocess.check_output(["sh", ROOT / "deploy/proxy.sh"], text=True) == addresses
    if site := environment.site_url("LOWBALL_URL"):
        assert addresses.startswith(site.geturl())


def test_a_bare_ip_address_with_a_port_is_served_and_the_proxy_is_healthy(
    service, tmp_path, browser
):
    address = f"127.0.0.1:{free_port()}"
    site = Site(tmp_path / "web", LOWBALL_URL=address)
    site.port = upstream = free_port()
    proxy = Proxy(tmp_path).configure(service, upstream, LOWBALL_URL=address)
    assert not proxy.is_healthy()

    with site, proxy:
        ann = browser(f"http://{address}", "Ann")
        assert ann.open_table() == ann.page.get_by_label("Invite link", exact=True).input_value()
        assert proxy.is_healthy()
        ann.page.close()


def test_https_works_at_an_ip_address_that_is_not_the_proxys_own(service, tmp_path):
    """As in a container. A client names no site in its handshake when it asks for an address."""
    public, proxy = "127.0.0.9", Proxy(tmp_path)
    url = f"https://{public}:{proxy.port}"
    with (
        Site(tmp_path / "web", LOWBALL_URL=url) as site,
        proxy.configure(service, site.port, LOWBALL_URL=url),
    ):
        wait_until(lambda: proxy.has_certificate(public))
        assert proxy.fetch("/", name=public).status == 200
        assert proxy.is_healthy()


def test_compose_publishes_the_ports_that_the_proxy_is_told_to_use():
    config = compose_config(LOWBALL_HTTP_PORT=8080, LOWBALL_HTTPS_PORT=8443)
    proxy = config["services"]["proxy"]

    assert {(int(port["published"]), port["target"]) for port in proxy["ports"]} == {
        (8080, 8080),
        (8443, 8443),
    }
    told = {"LOWBALL_HTTP_PORT": "8080", "LOWBALL_HTTPS_PORT": "8443"}
    assert proxy["environment"].items() >= told.items()
    assert [config["networks"][name]["enable_ipv6"] for name in proxy["networks"]] == [True]


@pytest.fixture(scope="module")
def port_with_no_site(service, tmp_path_factory):
    proxy = Proxy(tmp_path_factory.mktemp("proxy"))
    with proxy.configure(service, free_port(), CADDY_RETRY_FOR="0s"):
        yield proxy.http_port


@pytest.mark.parametrize(
    ("method", "advice", "refresh"), [("GET", "by itself", "5"), ("POST", "Go back", None)]
)
def test_a_site_that_is_down_has_a_page_that_says_so(port_with_no_site, method, advice, refresh):
    for path in ("/", "/t/table/", "/Caddyfile"):
        page = fetch(port_with_no_site, path, method)

        assert (page.status, page.headers["Refresh"]) == (502, refresh)
        assert page.headers["Content-Type"] == "text/html; charset=utf-8"
        assert page.headers["Cache-Control"] == "no-store"
        assert "<h1>Back in a moment</h1>" in page.text
        assert advice in page.text


def test_a_huge_form_gets_a_page_that_says_so_and_never_reaches_the_site(
    port_with_no_site, browser
):
    ann = browser("about:blank")
    ann.expected_errors = "413"
    action = f"http://127.0.0.1:{port_with_no_site}/"
    ann.page.set_content(
        f'<form method="post" action="{action}"><input type="hidden" name="name"><button>Send'
    )
    ann.page.locator("input").evaluate("input => { input.value = 'x'.repeat(5_000_000) }")

    with ann.page.expect_response(action) as answer:
        ann.page.locator("button").click()

    assert answer.value.status == 413
    ann.sees("That was too large")
