"""Running the operator's commands, and fetching pages, as an operator would."""

import re
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

from tests.site import ROOT, environment

PASSWORD = "seven-five-is-smooth"


def python(*arguments, stdin=b"", cwd=ROOT, **variables):
    command = [sys.executable, *map(str, arguments)]
    env = environment(**variables)
    return subprocess.run(command, input=stdin, capture_output=True, cwd=cwd, env=env, timeout=120)


def lowball(*arguments, **options):
    return python("-m", "lowball_site", *arguments, **options)


def driver(*jobs):
    """Python's arguments for running these functions of driver.py."""
    code = f"from tests.operations import driver; driver.main(*{jobs})"
    return ["-c", f"from lowball_site import startup; startup.set_up_django(None); {code}"]


def output(result):
    assert result.returncode == 0, result.stderr.decode()
    return result.stdout


def refusal(result):
    message = result.stderr.decode()
    assert result.returncode == 1
    assert message.startswith("lowball: ")
    assert "Traceback" not in message
    return message


def create_operator(*arguments, **variables):
    command = ["manage", "createsuperuser", "--noinput", "--username=op", "--email=op@example.com"]
    output(lowball(*command, *arguments, DJANGO_SUPERUSER_PASSWORD=PASSWORD, **variables))


def fetch(port, path, method="GET", body=None, **headers):
    """The response, with its `text`. Header names take _ for -."""
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        response = connection.getresponse()
        response.text = response.read().decode()
        return response


def is_healthy(port):
    try:
        return fetch(port, "/healthz").status == 200
    except ConnectionError:
        return False


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def recipe(heading, language="sh", number=0):
    """A block of code under this heading of the hosting page."""
    page = (ROOT / "docs/hosting.md").read_text()
    (section,) = [part for part in re.split("\n##+ ", page) if part.startswith(f"{heading}\n")]
    return re.findall(f"```{language}\n(.*?)```", section, re.DOTALL)[number]
