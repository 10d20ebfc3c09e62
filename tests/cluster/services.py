"""Real PostgreSQL and Redis servers, each on a free loopback port. Their logs go in `folder`."""

import atexit
import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, cached_property
from pathlib import Path

import psutil
import psycopg
import redis

from tests.site import migrate, wait_until


def free_port():
    """Below the range that outgoing connections use, so that it stays free across a restart."""
    while True:
        port = 10_000 + secrets.randbelow(20_000)
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        return port


def postgres_program(name):
    installed = Path("/usr/lib/postgresql").glob(f"*/bin/{name}")
    path = max(installed, key=lambda found: float(found.parts[-3]), default=shutil.which(name))
    assert path, "These tests need PostgreSQL. scripts/test installs it."
    return str(path)


@contextmanager
def frozen(server):
    """Its processes stand still. The kernel still takes connections and bytes for them."""
    parent = psutil.Process(server.process.pid)
    parent.suspend()
    children = parent.children()
    try:
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.suspend()
        yield
    finally:
        for process in (*children, parent):
            with suppress(psutil.NoSuchProcess):
                process.resume()


class Service:
    """`start` returns once the server answers. After `stop`, it starts again on the same port."""

    def __init__(self, folder):
        Path(folder).mkdir(parents=True, exist_ok=True)
        self.log_file = Path(folder) / f"{type(self).__name__.lower()}.log"
        self.port = free_port()
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        if not self.process:
            with self.log_file.open("a") as log:
                self.process = self.launch(stdout=log, stderr=log)
            wait_until(lambda: self.process.poll() is not None or self.answers(), 60)
            assert self.process.poll() is None, self.log_file.read_text()
        return self

    def end(self, number):
        if self.process:
            self.process.send_signal(number)
            self.process.wait(60)
            self.process = None


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def launch(self, **output):
        assert shutil.which("redis-server"), "These tests need Redis. scripts/test installs it."
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        return subprocess.Popen(command, cwd=self.log_file.parent, **output)

    def answers(self):
        try:
            return self.command("PING")
        except redis.ConnectionError:
            return False

    def command(self, *words):
        with redis.Redis.from_url(self.url) as client:
            return client.execute_command(*words)

    def stop(self):
        self.end(signal.SIGKILL)


class Postgres(Service):
    """`url` is the database that it starts with, and `fresh_database()` gives another's."""

    def __init__(self, folder):
        super().__init__(folder)
        # PostgreSQL will not run as root, and its own user cannot enter root's private folders.
        self.data = tempfile.TemporaryDirectory(prefix="lowball-postgres-")
        self.options = {"cwd": self.data.name}
        if os.geteuid() == 0:
            user = pwd.getpwnam("postgres")
            os.chown(self.data.name, user.pw_uid, user.pw_gid)
            self.options |= {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
        flags = [
            "--username=lowball",
            "--auth=trust",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        ]
        command = [postgres_program("initdb"), *flags, self.data.name]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **self.options)

    def __exit__(self, *_):
        self.crash()
        self.data.cleanup()

    @property
    def url(self):
        return self.url_of("postgres")

    def url_of(self, database):
        return f"postgres://lowball@127.0.0.1:{self.port}/{database}"

    def migrated_database(self):
        return self.fresh_database(self._migrated_template)

    @cached_property
    def _migrated_template(self):
        migrate(DATABASE_URL=(url := self.fresh_database()))
        return url.rpartition("/")[2]

    def fresh_database(self, template="template1"):
        name = f"lowball_{secrets.token_hex(4)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url_of(name)

    def launch(self, **output):
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        # No fsync: it guards against a crash of the machine, and tests crash only the server.
        command = [postgres_program("postgres"), "-F", "-D", self.data.name, *address]
        command += ["-N", "200"]  # Connections, as under Compose.
        return subprocess.Popen(command, **self.options, **output)

    def answers(self):
        return _answers(self.url)

    def stop(self):
        self.end(signal.SIGINT)

    def crash(self):
        """Stop with no checkpoint, so that the next start has to recover from the log."""
        self.end(signal.SIGQUIT)


class PgBouncer(Service):
    """In transaction mode, with fewer connections to PostgreSQL than the workers have to it."""

    def __init__(self, folder, postgres):
        super().__init__(folder)
        self.postgres = postgres

    def url_of(self, database):
        return f"postgres://lowball@127.0.0.1:{self.port}/{database}"

    def launch(self, **output):
        program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
        assert program, "These tests need PgBouncer. scripts/test installs it."
        settings = Path(self.postgres.data.name, "pgbouncer.ini")
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.postgres.port} user=lowball\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 4\n"
            "server_round_robin = 1\n"
        )
        return subprocess.Popen([program, settings], **self.postgres.options, **output)

    def answers(self):
        return _answers(self.url_of("postgres"))

    def stop(self):
        self.end(signal.SIGKILL)


def _answers(url):
    try:
        psycopg.connect(url, connect_timeout=2).close()
    except psycopg.OperationalError:
        return False
    return True


@cache
def shared_postgres():
    """One server for this whole process. Call `start`, since a test may have left it down."""
    atexit.register((stack := ExitStack()).close)
    folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="lowball-tests-"))
    postgres = Postgres(folder)
    # fsync guards against a crash of the machine, and tests crash only the server.
    Path(postgres.data.name, "postgresql.auto.conf").write_text("fsync = off\n")
    return stack.enter_context(postgres)
