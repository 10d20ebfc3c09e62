"""A real `lowball serve`, as a process of its own on a free loopback port."""

import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parent.parent
PLAIN = (sys.executable, "-m", "lowball_site")
HURRIED = (sys.executable, "-m", "tests.cluster.hurried")
RIGGED = (sys.executable, "-m", "tests.rigging")


def environment(**variables):
    """A child process's variables, without the tests' own Django settings."""
    inherited = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
    return inherited | {name: str(value) for name, value in variables.items()}


def wait_until(condition, seconds=20):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"{condition} stayed false for {seconds} s"
        time.sleep(0.02)
    return value


def migrate(**variables):
    with tempfile.TemporaryDirectory() as folder:
        variables = environment(**{"LOWBALL_DATA_DIR": folder} | variables)
        subprocess.run([*PLAIN, "manage", "migrate", "-v0"], cwd=ROOT, env=variables, check=True)


@cache
def _empty_database():
    """A SQLite file's bytes. Migrating takes longer than all the rest of a start."""
    with tempfile.TemporaryDirectory() as folder:
        migrate(LOWBALL_DATA_DIR=folder, DATABASE_URL="")
        return Path(folder, "lowball.sqlite3").read_bytes()


def put_empty_database(folder):
    if not (database := Path(folder, "lowball.sqlite3")).exists():
        database.write_bytes(_empty_database())


class Site:
    def __init__(self, data_dir, *arguments, command=PLAIN, cwd=ROOT, is_new=False, **variables):
        """Unless it `is_new`, a site on SQLite finds its database migrated."""
        self.data_dir = Path(data_dir)
        self.data_dir.mkdir(parents=True, exist_ok=True)
        is_elsewhere = variables.get("DATABASE_URL") or variables.get("LOWBALL_ENV_FILE")
        if not (is_new or is_elsewhere):
            put_empty_database(self.data_dir)
        self.command = [*command, "serve", *arguments]
        self.cwd = cwd
        self.variables = {"LOWBALL_DATA_DIR": str(data_dir), "LOWBALL_COMPUTER_PAUSE": "0"}
        self.variables |= variables
        self.port = 0
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """A second start uses the same port."""
        with (self.data_dir / "server.log").open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "--port", str(self.port)],
                cwd=self.cwd,
                env=environment(**self.variables),
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        address = re.search(r"http://\S+:(\d+)", self.process.stdout.readline())
        assert address, f"the server did not start:\n{self.log}"
        self.url, self.port = address[0], int(address[1])
        return self

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=20)

    def kill(self):
        """With any workers, as a loss of power would."""
        with suppress(psutil.NoSuchProcess):
            server = psutil.Process(self.process.pid)
            server.suspend()
            for worker in server.children():
                worker.kill()
        self.process.kill()
        self.process.communicate()

    @property
    def log(self):
        return (self.data_dir / "server.log").read_text()

    def rig(self, seed=0, packs=(), result_seconds=6):
        """For the matches that start from now on, on a server run as RIGGED."""
        (self.data_dir / "rig.json").write_text(
            json.dumps({"seed": seed, "packs": packs, "result_seconds": result_seconds})
        )

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.data_dir / "lowball.sqlite3", timeout=10)) as db, db:
            return db.execute(statement, values).fetchall()

    def let_time_pass(self, table_url, seconds):
        """Age a table's present turn, in place of waiting."""
        self.sql(
            "UPDATE tables_table SET due_at = datetime('now'),"
            " waiting_since = strftime('%Y-%m-%d %H:%M:%f', waiting_since, ?) WHERE token = ?",
            f"-{seconds} seconds",
            table_url.split("/")[-2],
        )
