"""Data from release 1.0, on both databases."""

import gzip
import signal
import subprocess
import sys

import pytest

from tests.operations.commands import lowball, output, python, refusal
from tests.site import ROOT, environment
from tests.stored.old_site import BACKUP

OLD_SITE = ("-m", "tests.stored.old_site")


def rows(site):
    return gzip.decompress(output(lowball("backup", "-", **site))).splitlines()[1:]


def is_whole(site):
    checks = output(python("-m", "tests.stored.upgraded", LOWBALL_COMPUTER_PAUSE=0, **site))
    return len(checks.splitlines()) == 8


def test_a_backup_opens_whole_also_in_a_site_that_has_started(place):
    site = place("postgres", migrated=True)
    output(lowball("restore", BACKUP, **site))
    assert is_whole(site)


@pytest.mark.parametrize("vendor", ["sqlite", "postgres"])
def test_a_database_is_upgraded_only_alone_and_whole_or_not_at_all(place, vendor):
    site = place(vendor)
    output(python(*OLD_SITE, "load", **site))
    before = rows(site)

    assert python(*OLD_SITE, "die_while_migrating", **site).returncode == -signal.SIGKILL
    assert rows(site) == before

    command = [sys.executable, *OLD_SITE, "pulse"]
    with subprocess.Popen(
        command, cwd=ROOT, env=environment(**site), stdout=subprocess.PIPE
    ) as old:
        old.stdout.readline()
        try:
            why = refusal(lowball("serve", "--port", "0", **site))
        finally:
            old.kill()
    assert "Stop every Lowball server" in why

    upgrade = lowball("manage", "migrate", **site)
    assert b"Upgrading tables: 7 of 7" in upgrade.stderr
    assert is_whole(site)
