import os
import re
import stat
import subprocess
from functools import partial
from urllib.parse import urlsplit

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command

from lowball_site import environment
from tests.operations.commands import fetch, is_healthy, lowball, output, python, refusal
from tests.site import PLAIN, ROOT, Site, wait_until
from tests.site import environment as child_environment


@pytest.fixture
def read(monkeypatch):
    def read_as(reader, text, **options):
        monkeypatch.setenv("LOWBALL_X", text)
        return reader("LOWBALL_X", **options)

    return read_as


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("example.com", "https://example.com"),
        (" HTTPS://Example.com:443/\r", "https://example.com"),
        ("example.com:8443", "https://example.com:8443"),
        ("http://localhost:80", "http://localhost"),
        ("http://192.168.1.5:8080/", "http://192.168.1.5:8080"),
        ("http://[fd00::1]:8000", "http://[fd00::1]:8000"),
        ("192.168.1.5:8080", "http://192.168.1.5:8080"),
        ("[fd00::1]", "http://[fd00::1]"),
        ("https://192.168.1.5", "https://192.168.1.5"),
    ],
)
def test_the_address_is_read_as_a_browser_would_send_it(read, typed, origin):
    assert read(environment.site_url, typed).geturl() == origin


@pytest.mark.parametrize(
    ("reader", "typed", "advice"),
    [
        (environment.site_url, "https://example.com/poker", "no path"),
        (environment.site_url, "ftp://example.com", "like https://example.com"),
        (environment.site_url, "example.com, www.example.com", "like https://example.com"),
        (environment.site_url, "https://me@example.com", "like https://example.com"),
        (environment.site_url, "bücher.example", "xn--"),
        (environment.networks, "192.0.2.7, cloudflare", "'cloudflare' does not"),
        (partial(environment.count, default=1), "two", "whole number"),
        (environment.days, "0", "left unset"),
        (environment.days, "1 year", "like 365"),
        (environment.secret, "hunter2", "20 characters"),
        (environment.file_text, "/no/such/file", "cannot be read"),
    ],
)
def test_a_bad_value_is_refused_by_name_with_advice(read, reader, typed, advice):
    with pytest.raises(ImproperlyConfigured, match=f"^LOWBALL_X .*{advice}"):
        read(reader, typed)


def test_a_flag_that_is_mistyped_is_not_taken_for_false(read):
    assert [read(environment.flag, x, default=True) for x in ("", "No", " 1")] == [
        True,
        False,
        True,
    ]
    with pytest.raises(ImproperlyConfigured, match="true or false"):
        read(environment.flag, "ture", default=False)


def test_a_file_of_settings_is_read_as_people_save_it(read, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {"SET": "already"})
    lines = ["\ufeffPLAIN=The Club, a=b&c#d ", "", "# A comment", ' QUOTED = "Zoë’s" ', "SET=again"]
    (file := tmp_path / "lowball.env").write_text("\r\n".join(lines))

    read(environment.load_file, str(file))

    expected = {"PLAIN": "The Club, a=b&c#d", "QUOTED": "Zoë’s", "SET": "already"}
    assert os.environ.items() >= expected.items()
    file.write_text("DATABASE_URL: postgres://lowball:password@host/lowball")
    with pytest.raises(ImproperlyConfigured, match=r"NAME=value, but one starts 'DATABASE_URL'\.$"):
        environment.load_file("LOWBALL_X")


def test_the_first_line_gives_the_public_address_and_the_local_one_leads_there(tmp_path):
    command = [*PLAIN, "serve", "--port=0"]
    given = child_environment(LOWBALL_URL="example.com:8443", LOWBALL_DATA_DIR=tmp_path)
    with subprocess.Popen(command, cwd=ROOT, env=given, stdout=subprocess.PIPE, text=True) as site:
        try:
            public, local = re.findall(r"http\S+/", site.stdout.readline())
            response = fetch(urlsplit(local).port, "/")
        finally:
            site.terminate()

    assert public == response.headers["Location"] == "https://example.com:8443/"


def test_a_bad_value_stops_a_command_with_one_line():
    assert "LOWBALL_RETENTION_DAYS" in refusal(lowball("backup", "-", LOWBALL_RETENTION_DAYS="-1"))


def test_the_deployment_check_is_clean_with_one_setting_and_a_secret_that_it_made(tmp_path):
    check = ["manage.py", "check", "--deploy", "--fail-level=DEBUG"]
    found = output(python(*check, LOWBALL_URL="example.com", LOWBALL_DATA_DIR=tmp_path))

    assert b"no issues" in found
    assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600
    assert (tmp_path / "secret-key").read_text() != environment.stored_secret(tmp_path / "other")


@pytest.mark.django_db
def test_no_migration_is_missing(capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes detected" in capsys.readouterr().out


def test_the_hosting_page_names_every_variable():
    sources = "".join(
        (ROOT / n).read_text() for n in ("lowball_site/settings.py", "docker-compose.yml")
    )
    variables = set(re.findall(r"LOWBALL_\w+|\b[A-Z]+_URL(?=\")", sources))
    page = (ROOT / "docs/hosting.md").read_text()
    assert "DATABASE_URL" in variables
    assert {name for name in variables if f"`{name}`" not in page} == set()


def test_making_an_account_warns_of_a_database_that_no_server_has_used(tmp_path):
    def create(name):
        account = ["createsuperuser", "--noinput", f"--username={name}", "--email=op@example.com"]
        return lowball("manage", *account, "--data-dir", tmp_path)

    warning = f"no server has run on the SQLite file {tmp_path}/lowball.sqlite3"
    assert warning in create("first").stderr.decode()
    with Site(tmp_path) as site:
        wait_until(lambda: is_healthy(site.port))
    assert create("second").stderr == b""
