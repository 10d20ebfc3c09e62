import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.operations.commands import fetch
from tests.operations.stack import Proxy, compose_config, here
from tests.site import Site, environment, wait_until


@pytest.fixture(scope="module")
def services():
    return compose_config()["services"]


def test_only_the_proxy_is_published_and_it_cannot_reach_the_stores(services):
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    for store in ("database", "redis"):
        assert not set(services[store]["networks"]) & set(services["proxy"]["networks"])


def test_the_databases_password_is_made_once_and_is_each_installations_own(services, tmp_path):
    def password(name):
        command = [*here(services["database"]["entrypoint"][:-1]), "cat", tmp_path / name]
        variables = environment(POSTGRES_PASSWORD_FILE=tmp_path / name)
        return subprocess.check_output(command, env=variables)

    assert password("first") == password("first") != password("second")
    assert len(password("first")) > 40
    assert (
        services["database"]["environment"]["POSTGRES_PASSWORD_FILE"]
        == services["web"]["environment"]["LOWBALL_DATABASE_PASSWORD_FILE"]
    )


def test_with_no_configuration_the_site_plays_by_plain_http_under_any_name(
    services, tmp_path, browser
):
    stores = ("DATABASE_URL", "REDIS_URL", "LOWBALL_DATABASE_PASSWORD_FILE")
    variables = services["web"]["environment"] | dict.fromkeys(stores, "")
    with (
        Site(tmp_path / "web", **variables) as site,
        Proxy(tmp_path).configure(services["proxy"], site.port) as proxy,
    ):
        for name in ("localhost", "cellar.test"):
            ann = browser(f"http://{name}:{proxy.http_port}", "Ann")
            url = ann.open_table()
            assert ann.page.get_by_label("Invite link", exact=True).input_value() == url
            ann.page.close()
        assert "Strict-Transport-Security" not in fetch(proxy.http_port, "/").headers


def test_the_proxy_logs_a_failed_request_without_its_link_or_its_cookie(services, tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as site,
        Proxy(tmp_path).configure(services["proxy"], site.getsockname()[1]) as proxy,
        ThreadPoolExecutor() as threads,
    ):
        threads.submit(lambda: site.accept()[0].close())  # A site that hangs up.
        private = {"Referer": "/t/private/", "Cookie": "lowball_guest=private"}
        assert fetch(proxy.http_port, "/t/private/send", "POST", "{}", **private).status == 502
        wait_until(lambda: '"status":502' in proxy.log_file.read_text())

    assert "private" not in proxy.log_file.read_text().replace(str(tmp_path), "")
