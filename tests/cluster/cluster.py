"""Separate `lowball serve` processes on one PostgreSQL database and one Redis."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import psycopg

from tests.cluster.pages import Guest
from tests.cluster.services import Redis, free_port, shared_postgres
from tests.site import RIGGED, Site


class Cluster:
    """Each server is one worker with a port and a data folder of its own, so a test can pick."""

    def __init__(self, folder, command=RIGGED):
        self.folder, self.command = Path(folder), command

    def __enter__(self):
        with ExitStack() as stack:
            self.postgres = shared_postgres().start()
            self.database_url = self.postgres.migrated_database()
            self.redis = stack.enter_context(Redis(self.folder))
            self.variables = {
                "DATABASE_URL": self.database_url,
                "REDIS_URL": self.redis.url,
                "LOWBALL_BEHIND_PROXY": "true",
            }
            self.sites = [
                Site(self.folder / name, command=self.command, **self.variables)
                for name in ("east", "west")
            ]
            self.east, self.west = self.sites
            for site in self.sites:
                site.port = free_port()
            stack.callback(self._kill_sites)
            self.heal()
            self.stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self.stack.close()

    def heal(self):
        """Start whatever is not running, all at the same moment, and wait until it answers."""
        self.postgres.start()
        self.redis.start()
        with ThreadPoolExecutor() as threads:
            list(threads.map(_start, [site for site in self.sites if not _is_running(site)]))

    def reset(self, database_port=None, redis_port=None):
        """Restart the workers with no data and empty logs. They can be sent through other ports."""
        self._kill_sites()
        self.redis.stop()
        self.database_url = self.postgres.start().migrated_database()
        self.variables["DATABASE_URL"] = _at_port(self.database_url, database_port)
        self.variables["REDIS_URL"] = _at_port(self.redis.url, redis_port)
        for site in self.sites:
            site.variables |= self.variables
            (site.data_dir / "server.log").unlink()
        self.heal()

    def freeze_holding_a_row(self, site, tries=500):
        """Stop a busy worker again and again, until it is caught so. Returns whether it was."""
        held = (
            "SELECT count(*) FROM pg_stat_activity JOIN pg_locks USING (pid)"
            " WHERE state = 'idle in transaction' AND relation = 'tables_table'::regclass"
            " AND mode = 'RowShareLock' AND now() - state_change >= %s * interval '1 s'"
        )
        worker = psutil.Process(site.process.pid)
        with psycopg.connect(self.database_url, autocommit=True) as database:
            for _ in range(tries):
                worker.resume()
                time.sleep(0.005)
                worker.suspend()
                if database.execute(held, [0]).fetchone()[0]:
                    time.sleep(0.2)  # The other worker would have let go by then.
                    if database.execute(held, [0.2]).fetchone()[0]:
                        return True
        return False

    def use(self, command):
        """From the next `heal`, the workers are ones that this command started."""
        if command != self.command:
            self._kill_sites()
            self.command = command
            for site in self.sites:
                site.command = [*command, "serve"]

    def sql(self, statement, *values):
        with psycopg.connect(self.database_url) as database:
            cursor = database.execute(statement, values)
            return cursor.fetchall() if cursor.description else None

    def column(self, path, name):
        """One value from the row of the table at this path."""
        return self.sql(f"SELECT {name} FROM tables_table WHERE token = %s", token_of(path))[0][0]

    def update(self, path, assignments, *values):
        self.sql(f"UPDATE tables_table SET {assignments} WHERE token = %s", *values, token_of(path))

    @contextmanager
    def locked(self, path):
        """Hold a table's row, as a frozen worker would if nothing ended its transaction."""
        with psycopg.connect(self.database_url) as holder:
            lock = "SELECT 1 FROM tables_table WHERE token = %s FOR UPDATE"
            holder.execute(lock, [token_of(path)])
            yield

    def waiting_for_locks(self):
        """The pulse's own short waits are left out."""
        waiting = "wait_event_type = 'Lock' AND query LIKE '%%tables_table%%'"
        return self.sql(f"SELECT count(*) FROM pg_stat_activity WHERE {waiting}")[0][0]

    def listeners(self, path):
        """How many workers Redis would send this table's news to."""
        groups = self.redis.command("PUBSUB CHANNELS", f"*.table.{self.column(path, 'id')}")
        return sum(self.redis.command("PUBSUB NUMSUB", group)[0][1] for group in groups)

    @property
    def log(self):
        return "".join(site.log for site in self.sites)

    def _kill_sites(self):
        for site in filter(_is_running, self.sites):
            site.kill()


def token_of(path):
    return path.split("/")[-2]


def _at_port(url, port):
    return re.sub(r":\d+/", f":{port}/", url) if port else url


def _is_running(site):
    return site.process is not None and site.process.poll() is None


def _start(site):
    Guest.new().request(site.start(), "/healthz")
