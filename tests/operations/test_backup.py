import gzip
import stat
import subprocess
import sys

import pytest

from tests.operations.commands import driver, lowball, output, python, refusal
from tests.site import ROOT, environment, put_empty_database


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """An installation on SQLite with a match on record, all of its rows, and its backup."""
    folder = tmp_path_factory.mktemp("played")
    put_empty_database(folder)
    site = {"LOWBALL_DATA_DIR": str(folder)}
    before = run(site, "fill", "rows")
    output(lowball("backup", folder / "backup.gz", "--data-dir", folder))
    return site, before, folder / "backup.gz"


def run(site, *jobs):
    return output(python(*driver(*jobs), **site)).decode().splitlines()


def lasting(lines):
    """Without the rows that hold only while a site runs."""
    passing = ("sessions.", "tables.Connection", "tables.Pulse", "tables.Stall", "tables.Worker")
    return [line for line in lines if not line.startswith(passing)]


def test_every_lasting_row_survives_a_move_to_postgres_and_back(played, place):
    _, before, backup = played
    there, back = place("postgres"), place("sqlite")

    output(lowball("restore", backup, **there))
    output(lowball("restore", "-", stdin=output(lowball("backup", "-", **there)), **back))

    kinds = {line.split()[0] for line in before}
    assert kinds >= {"auth.User", "tables.Share", "sessions.Session", "tables.Alias_people"}
    assert kinds >= {"tables.AssessmentRecord", "tables.DrillRecord"}
    restored = run(there, "rows")
    assert lasting(restored) == lasting(run(back, "rows")) == lasting(before)
    assert not any(line.startswith("sessions.") for line in restored)
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


@pytest.mark.parametrize("vendor", ["sqlite", "postgres"])
def test_a_slow_backup_holds_up_no_move_and_its_match_plays_on_when_restored(place, vendor):
    site, restored = place(vendor, migrated=True), place(vendor)
    pipes = {"stdout": subprocess.PIPE, "cwd": ROOT, "env": environment(**site)}
    command = [sys.executable, "-m", "lowball_site", "backup", "-"]

    with subprocess.Popen(
        [sys.executable, *driver("play")], stdin=subprocess.PIPE, **pipes
    ) as play:
        hands = map(int, play.stdout)
        next(hands)
        with subprocess.Popen(command, **pipes) as backup:
            start = backup.stdout.read(1)  # It has begun, and it waits for its reader.
            play.stdin.write(b"\n")
            play.stdin.flush()
            played = list(hands)
            content = start + backup.stdout.read()
    assert (play.returncode, backup.returncode) == (0, 0)

    output(lowball("restore", "-", stdin=content, **restored))
    assert 1 <= int(*run(restored, "resume")) <= played[-1] - 2


@pytest.mark.parametrize("vendor", ["sqlite", "postgres"])
def test_a_backup_loads_into_a_site_that_has_started_and_a_failed_restore_changes_nothing(
    played, place, vendor
):
    _, before, backup = played
    site = place(vendor, migrated=True)
    # A sound file that fails at the last step, since its seats belong to no table.
    lines = gzip.decompress(backup.read_bytes()).splitlines(keepends=True)
    lines = [x.replace(b"[[1,", b"[[9,") if b'"tables.table"' in x else x for x in lines]
    orphans = gzip.compress(b"".join(lines))

    assert "foreign key" in refusal(lowball("restore", "-", stdin=orphans, **site))
    report = output(lowball("restore", "-", stdin=backup.read_bytes(), **site)).decode()
    assert "is not empty" in refusal(lowball("restore", backup, **site))

    assert (site["DATABASE_URL"].rpartition("/")[2] or site["LOWBALL_DATA_DIR"]) in report
    *after, counters, once_deleted = run(site, "rows", "count_and_delete")
    assert lasting(after) == lasting(before)
    assert counters == once_deleted == "[1, 1, 6]"


def test_a_restored_tournament_waits_for_its_players_and_goes_on_when_they_are_back(place):
    site, restored = place("sqlite", migrated=True), place("postgres")
    run(site, "start_tournament")

    output(lowball("restore", "-", stdin=output(lowball("backup", "-", **site)), **restored))

    assert run(restored, "resume_tournament") == ["2", "0"]


def test_the_commands_say_what_is_wrong_and_touch_nothing(played, tmp_path):
    site, _, backup = played
    content = backup.read_bytes()
    empty = {"LOWBALL_DATA_DIR": tmp_path / "empty"}

    assert "exists already" in refusal(lowball("backup", backup, **site))
    assert "cannot write" in refusal(lowball("backup", tmp_path / "no" / "such.gz", **site))
    assert "holds no site" in refusal(lowball("backup", tmp_path / "new.gz", **empty))
    assert "damaged" in refusal(lowball("restore", "-", stdin=content[:-9], **empty))

    assert backup.read_bytes() == content
    assert [path.name for path in tmp_path.iterdir()] == ["empty"]


def test_two_workers_can_expire_the_same_rows_at_once_on_postgres(place):
    site = place("postgres", migrated=True) | {"LOWBALL_RETENTION_DAYS": "30"}
    assert run(site, "fill", "expire_twice_at_once") == ["1 0 0"]
