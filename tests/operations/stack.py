"""What docker-compose.yml describes, as processes on loopback.

Commands, variables and scripts are the file's own. Only its addresses and paths are replaced.
"""

import json
import shutil
import signal
import socket
import ssl
import subprocess
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path
from tempfile import NamedTemporaryFile

import psycopg
import yaml
from psycopg import sql

from tests.cluster.services import Postgres, Redis, Service, free_port
from tests.operations.commands import is_healthy
from tests.site import ROOT, Site, environment, wait_until

DOMAIN = "lowball.test"


def compose_config(**variables):
    """The file as Compose itself reads it, with these variables in place of any .env."""
    compose = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    with NamedTemporaryFile("w") as dot_env:
        dot_env.writelines(f"{name}={value}\n" for name, value in variables.items())
        dot_env.flush()
        command = [*compose, "--env-file", dot_env.name, "config"]
        found = subprocess.run(command, cwd=ROOT, capture_output=True)
    assert found.returncode == 0, found.stderr.decode()
    return yaml.safe_load(found.stdout)


def here(words):
    return [word.replace("/etc/lowball", str(ROOT / "deploy")) for word in words]


class Proxy(Service):
    """Caddy, with certificates from an authority of its own that nothing is told to trust."""

    def __init__(self, folder):
        super().__init__(folder)
        self.folder = Path(folder)
        self.http_port = free_port()

    def configure(self, service, upstream):
        ports = [f"http_port {self.http_port}", f"https_port {self.port}"]
        self.command = here(service["command"])
        self.variables = service["environment"] | {
            "LOWBALL_UPSTREAM": f"127.0.0.1:{upstream}",
            "CADDY_OPTIONS": "\n".join(["local_certs", "default_bind 127.0.0.1", *ports]),
            **dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), self.folder),
        }
        return self

    def launch(self, **output):
        return subprocess.Popen(self.command, env=environment(**self.variables), **output)

    def answers(self):
        try:
            socket.create_connection(("127.0.0.1", self.http_port)).close()
        except ConnectionError:
            return False
        return True

    def stop(self):
        self.end(signal.SIGKILL)

    def fetch(self, path, method="GET", body=None, **headers):
        """By HTTPS, checking the certificate."""
        trust = ssl.create_default_context(
            cafile=self.folder / "caddy/pki/authorities/local/root.crt"
        )
        with closing(HTTPConnection(DOMAIN, self.port)) as connection:
            plain = socket.create_connection(("127.0.0.1", self.port), timeout=30)
            connection.sock = trust.wrap_socket(plain, server_hostname=DOMAIN)
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            response.text = response.read().decode()
            return response

    def has_certificate(self):
        try:
            return bool(self.fetch("/healthz"))
        except OSError:
            return False


class Database(Postgres):
    """It asks for the password that the database's own entry point made."""

    def configure(self, service, password_file):
        script = [*here(service["entrypoint"][:-1]), "true"]
        subprocess.run(script, env=environment(POSTGRES_PASSWORD_FILE=password_file), check=True)
        password = sql.Literal(password_file.read_text().strip())
        self.password_file = password_file
        settings = (argument.removeprefix("--") for argument in service["command"][1:])
        with Path(self.data.name, "postgresql.conf").open("a") as file:
            file.writelines(f"{setting}\n" for setting in settings)
        # The harness keeps its own way in, to the first database.
        Path(self.data.name, "pg_hba.conf").write_text(
            "host postgres all 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n"
        )
        self.start()
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(sql.SQL("ALTER ROLE lowball PASSWORD {}").format(password))
        return self


class Stack(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder

    def up(self, **dot_env):
        self.proxy = Proxy(self.folder / "proxy")
        self.url = f"https://{DOMAIN}:{self.proxy.port}"
        # As somebody might type it.
        typed = f"{DOMAIN.title()}:{self.proxy.port}/"
        services = compose_config(LOWBALL_URL=typed, **dot_env)["services"]

        password_file = self.folder / "database-password"
        self.database = Database(self.folder)
        self.enter_context(self.database.configure(services["database"], password_file))
        self.redis = self.enter_context(Redis(self.folder))
        variables = services["web"]["environment"] | {
            "DATABASE_URL": self.database.fresh_database(),
            "REDIS_URL": self.redis.url,
            "LOWBALL_DATABASE_PASSWORD_FILE": str(password_file),
        }
        arguments = [word.replace("0.0.0.0", "127.0.0.1") for word in services["web"]["command"]]
        self.web = self.enter_context(Site(self.folder / "web", *arguments[2:], **variables))
        wait_until(lambda: is_healthy(self.web.port), 60)
        self.enter_context(self.proxy.configure(services["proxy"], self.web.port))
        wait_until(self.proxy.has_certificate, 60)
        return self

    def sql(self, statement):
        password = self.database.password_file.read_text().strip()
        with psycopg.connect(self.web.variables["DATABASE_URL"], password=password) as connection:
            return connection.execute(statement).fetchall()


def image_health_check(port):
    """The Dockerfile's own check, aimed at this port."""
    instructions = (ROOT / "Dockerfile").read_text().replace("\\\n", " ").splitlines()
    check = next(line for line in instructions if line.startswith("HEALTHCHECK"))
    return [word.replace("8000", str(port)) for word in json.loads(check.partition("CMD")[2])[1:]]
