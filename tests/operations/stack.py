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
from urllib.parse import urlencode

import psycopg
import yaml
from psycopg import sql

from tests.cluster.services import Postgres, Redis, Service, free_port
from tests.operations.commands import fetch, is_healthy, is_listening, recipe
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

    def __init__(self, folder, address="127.0.0.1"):
        super().__init__(folder)
        self.folder = Path(folder)
        self.address = address
        self.http_port = free_port()

    def configure(self, service, upstream, **variables):
        self.command = here(service["command"])
        self.check = here(service["healthcheck"]["test"][1:])
        self.variables = service["environment"] | {
            "LOWBALL_UPSTREAM": f"127.0.0.1:{upstream}",
            "LOWBALL_HTTP_PORT": self.http_port,
            "LOWBALL_HTTPS_PORT": self.port,
            "CADDY_OPTIONS": f"local_certs\ndefault_bind {self.address}",
            **dict.fromkeys(("HOME", "TMPDIR", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), self.folder),
            **variables,
        }
        return self

    def launch(self, **output):
        return subprocess.Popen(self.command, env=environment(**self.variables), **output)

    def answers(self):
        return "serving initial configuration" in self.log_file.read_text()

    def is_healthy(self):
        """By the container's own check."""
        return subprocess.run(self.check, env=environment(**self.variables)).returncode == 0

    def stop(self):
        self.end(signal.SIGKILL)

    def fetch(self, path, method="GET", body=None, *, name=DOMAIN, **headers):
        """By HTTPS, checking the certificate."""
        trust = ssl.create_default_context(
            cafile=self.folder / "caddy/pki/authorities/local/root.crt"
        )
        with closing(HTTPConnection(name, self.port)) as connection:
            plain = socket.create_connection((self.address, self.port), timeout=30)
            connection.sock = trust.wrap_socket(plain, server_hostname=name)
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            response.text = response.read().decode()
            return response

    def has_certificate(self, name=DOMAIN):
        try:
            return bool(self.fetch("/healthz", name=name))
        except OSError:
            return False


class Balancer(Service):
    """nginx, in front of Caddy. It ends HTTPS, and calls Caddy from an address of its own."""

    ADDRESS = "127.0.0.3"

    def configure(self, upstream):
        folder = self.log_file.parent
        certificate = f"req -x509 -nodes -subj /CN={DOMAIN} -newkey ec -keyout key -out certificate"
        command = ["openssl", *certificate.split(), "-pkeyopt", "ec_paramgen_curve:P-256"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        (folder / "nginx.conf").write_text(
            f"""
            daemon off; master_process off; pid nginx.pid; events {{}}
            http {{
                access_log off;
                {" ".join(f"{kind}_temp_path temporary;" for kind in kinds)}
                server {{
                    listen 127.0.0.1:{self.port} ssl;
                    ssl_certificate certificate;
                    ssl_certificate_key key;
                    proxy_bind {self.ADDRESS};
                    {recipe("Behind another proxy", "nginx").replace("127.0.0.1:8080", upstream)}
                }}
            }}"""
        )
        return self

    def launch(self, **output):
        nginx = shutil.which("nginx") or "/usr/sbin/nginx"
        files = ["-p", self.log_file.parent, "-c", "nginx.conf", "-e", "stderr"]
        return subprocess.Popen([nginx, *files], **output)

    def answers(self):
        return is_listening(self.port)

    def stop(self):
        self.end(signal.SIGKILL)


class Prometheus(Service):
    """A server with the hosting page's job, aimed at a Caddy whose address is 127.0.0.1."""

    def configure(self, proxy, token):
        config = yaml.safe_load(recipe("Health, metrics and logs", "yaml"))
        (job,) = config["scrape_configs"]
        job["authorization"]["credentials"] = token
        job["static_configs"][0]["targets"] = [f"127.0.0.1:{proxy.port}"]
        authority = proxy.folder / "caddy/pki/authorities/local/root.crt"
        job["tls_config"] = {"ca_file": str(authority)}
        job["scrape_interval"] = "200ms"
        (self.log_file.parent / "prometheus.yml").write_text(yaml.safe_dump(config))
        return self

    def launch(self, **output):
        flags = ["--config.file=prometheus.yml", "--storage.tsdb.path=samples"]
        command = ["prometheus", *flags, f"--web.listen-address=127.0.0.1:{self.port}"]
        return subprocess.Popen(command, cwd=self.log_file.parent, **output)

    def answers(self):
        return is_listening(self.port) and fetch(self.port, "/-/ready").status == 200

    def stop(self):
        self.end(signal.SIGKILL)

    def ask(self, path, **parameters):
        return json.loads(fetch(self.port, f"/api/v1/{path}?{urlencode(parameters)}").text)["data"]

    def value(self, query):
        results = self.ask("query", query=query)["result"]
        return float(results[0]["value"][1]) if results else None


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
