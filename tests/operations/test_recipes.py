"""The hosting page's recipes, run by a shell as they are written.

Docker, sudo and systemd are stand-ins. The `lowball` command and its databases are real.
"""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.operations.commands import PASSWORD, recipe
from tests.site import ROOT, environment

STAND_INS = {
    # Each project has its own data, as it has its own volumes.
    "docker": """
        case $2 in exec | run) ;; *) exit ;; esac
        while [ "$1" != lowball ]; do shift; done
        shift
        . ./.env
        export LOWBALL_DATA_DIR="volumes/${COMPOSE_PROJECT_NAME:-first}"
        exec "$HOME/opt/lowball/.venv/bin/lowball" "$@"
    """,
    "sudo": 'exec "$@"',
    "runuser": 'shift 3; exec "$@"',
    "systemctl": "",
    "opt/lowball/.venv/bin/lowball": f"""
        [ "$2" != createsuperuser ] || set -- "$@" --noinput --username=op --email=a@b.example
        exec "{sys.executable}" -m lowball_site "$@"
    """,
}


class Machine:
    """A folder that stands for the root, and for the operator's home."""

    def __init__(self, root):
        self.root = root
        files = {f"deploy/{path.name}": path.read_text() for path in (ROOT / "deploy").iterdir()}
        files |= {name: f"#!/bin/sh\n{script}" for name, script in STAND_INS.items()}
        files["etc/lowball.env"] = ""
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(self.localised(text))
            (root / name).chmod(0o644 if name.endswith(".service") else 0o755)

    def localised(self, text):
        text = re.sub(r"(?<=[ =\"])/(opt|etc|var/lib)/lowball", rf"{self.root}\g<0>", text)
        return text.replace("--owner lowball --group lowball", "")

    def run(self, script):
        path = os.pathsep.join([str(self.root), str(self.root / "deploy"), os.environ["PATH"]])
        given = environment(HOME=self.root, PATH=path, PYTHONPATH=ROOT)
        given["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
        command = ["sh", "-ec", self.localised(script)]
        subprocess.run(command, cwd=self.root, env=given, check=True)

    def databases(self):
        """How many accounts and tables each has, in the order of their folders' names."""
        query = "SELECT (SELECT count(*) FROM auth_user), (SELECT count(*) FROM tables_table)"
        for file in sorted(self.root.rglob("lowball.sqlite3")):
            with closing(sqlite3.connect(file)) as database:
                yield database.execute(query).fetchone()


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_under_compose_a_restore_works_after_installing_and_keeps_what_was_there(machine):
    shutil.copy(ROOT / "tests/stored/1.0.backup.gz", machine.root / "lowball-2026-01-31.gz")

    machine.run(recipe("Install"))
    machine.run(recipe("Backup and restore", number=1))

    assert list(machine.databases()) == [(1, 0), (0, 7)]


def test_a_service_restores_its_own_backup_and_keeps_what_was_there(machine):
    machine.run(recipe("Without Docker").splitlines()[-1])
    machine.run(recipe("Backup and restore").splitlines()[1])
    (backup,) = machine.root.glob("lowball-*.gz")
    backup.rename(machine.root / "lowball-2026-01-31.gz")

    machine.run(recipe("Backup and restore", number=2))

    assert list(machine.databases()) == [(1, 0), (1, 0)]


def test_systemd_accepts_the_units_and_the_command_has_the_services_settings(machine):
    units = sorted(machine.root.glob("deploy/*.service"))
    found = subprocess.run(["systemd-analyze", "verify", *units], capture_output=True, text=True)

    assert (len(units), found.returncode, found.stderr) == (2, 0, "")
    (settings,) = re.findall(
        "^Environment=(.*)", (ROOT / "deploy/lowball.service").read_text(), re.M
    )
    assert f"export {settings}\n" in (ROOT / "deploy/lowball").read_text()
