"""What the commands that use the site's data do first."""

import argparse
import fcntl
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import connection

from lowball_site import diagnosis

_MIGRATION_LOCK = int.from_bytes(b"lowball")


def add_data_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data-dir",
        metavar="FOLDER",
        help="where the secret and the SQLite database are kept (default: the user's data folder)",
    )


def set_up_django(data_dir: str | None) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lowball_site.settings")
    if data_dir:
        os.environ["LOWBALL_DATA_DIR"] = data_dir
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(f"lowball: {error}")
    except OSError as error:
        sys.exit(f"lowball: cannot use the data folder: {error}")


@contextmanager
def sole_use_of_data_dir(*, shared: bool) -> Iterator[None]:
    """Raises BlockingIOError if another server holds the folder, unless both share it."""
    with (settings.DATA_DIR / "server.lock").open("w") as file:
        fcntl.flock(file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
        yield


def prepare() -> None:
    """Bring the database and the static files up to date, one server at a time."""
    with (settings.DATA_DIR / "prepare.lock").open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        _collect_static()
        migrate()


def migrate() -> None:
    if connection.vendor != "postgresql":
        _apply_migrations()
        connection.close()
        return
    # Servers with different data folders can share this database. The lock is a transaction's,
    # since PgBouncer would hand a session's on to somebody else.
    with closing(diagnosis.connect_directly()) as guard:
        guard.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        try:
            _apply_migrations()
        finally:
            connection.close()
            connection.close_pool()  # type: ignore[attr-defined]


def _apply_migrations() -> None:
    try:
        call_command("migrate", verbosity=0)
    except CommandError as error:
        sys.exit(f"lowball: {error}")
    except KeyboardInterrupt:
        sys.exit("lowball: the upgrade was interrupted. Nothing is lost: start again to repeat it.")


def _collect_static() -> None:
    collected = settings.STATIC_ROOT / ".collected"
    if collected.exists():
        return
    call_command("collectstatic", interactive=False, verbosity=0)
    collected.touch()
    # The build before this one stays, for any worker that is still running it.
    builds = sorted(settings.STATIC_ROOT.parent.iterdir(), key=lambda path: path.stat().st_mtime)
    for folder in builds[:-2]:
        shutil.rmtree(folder)
