"""`python -m benchmarks.upgrade`: time and memory for upgrading a large database of release 1.0.

One table of the tests' 1.0 backup is copied, with its people, chat and six hands.
"""

import argparse
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psycopg

from tests.cluster.services import Postgres
from tests.site import ROOT, environment

_HANDS_A_TABLE = 6
#: Above every id in the backup, so that copy n can take n times this for its own.
_STRIDE = 100
_IDS = {"id", "table_id", "match_id", "standing_id"}
_GUESTS = {"guest_id", "host_id"}
_SOURCES = {
    "tables_guest": "id IN (SELECT guest_id FROM tables_standing_guests WHERE standing_id <= 3)",
    "tables_table": "id = 1",
    "tables_match": "id = 1",
    "tables_seat": "table_id = 1",
    "tables_message": "table_id = 1 AND NOT watching",
    "tables_standing": "match_id = 1",
    "tables_standing_guests": "standing_id <= 3",
    "tables_hand": "match_id = 1",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1_000_000)
    parser.add_argument("--postgres", action="store_true")
    arguments = parser.parse_args()
    copies = -(-arguments.hands // _HANDS_A_TABLE)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="lowball-upgrade-")))
        url = stack.enter_context(Postgres(folder)).url if arguments.postgres else ""
        site = {"cwd": ROOT, "env": environment(LOWBALL_DATA_DIR=folder, DATABASE_URL=url)}
        subprocess.run([sys.executable, "-m", "tests.stored.old_site", "load"], check=True, **site)
        database = psycopg.connect(url) if url else sqlite3.connect(folder / "lowball.sqlite3")
        with closing(database):
            for table, source in _SOURCES.items():
                _copy(database, table, source, copies)
            database.commit()

        began = time.monotonic()
        command = [sys.executable, "-m", "lowball_site", "manage", "migrate", "--verbosity=0"]
        _, status, usage = os.wait4(subprocess.Popen(command, **site).pid, 0)
        if status:
            sys.exit("The upgrade failed.")
        print(
            f"{copies * _HANDS_A_TABLE:,} hands at {copies:,} tables:"
            f" {time.monotonic() - began:.0f} s, and at most {usage.ru_maxrss / 1024:.0f} MB"
        )


def _copy(database: Any, table: str, source: str, copies: int) -> None:
    columns = [
        column[0] for column in database.execute(f"SELECT * FROM {table} LIMIT 0").description
    ]

    def value(column: str) -> str:
        if column in _GUESTS or (table, column) == ("tables_guest", "id"):
            return f"substr({column}, 1, 20) || n"
        if column == "token":
            return "'copy' || n"
        return f"{column} + n * {_STRIDE}" if column in _IDS else f'"{column}"'

    names = ", ".join(f'"{column}"' for column in columns)
    database.execute(
        f"INSERT INTO {table} ({names})"
        " WITH RECURSIVE copies (n) AS"
        f" (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {copies})"
        f" SELECT {', '.join(map(value, columns))} FROM copies, {table} WHERE {source}"
    )


if __name__ == "__main__":
    main()
