"""`lowball serve`: migrate, print the address, and serve."""

import argparse
import resource
import sys
from contextlib import ExitStack, suppress

from django.conf import settings
from django.db import OperationalError

from lowball_site import startup, supervisor

MAX_WORKERS = 64


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        type=lambda host: host.strip("[]"),
        help="0.0.0.0 lets other devices in (default: %(default)s)",
    )
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    parser.add_argument(
        "--workers",
        type=int,
        metavar="N",
        help="more than one needs REDIS_URL (default: LOWBALL_WORKERS, or 1)",
    )
    startup.add_data_dir(parser)


def run(arguments: argparse.Namespace) -> int:
    startup.set_up_django(arguments.data_dir)
    workers = settings.WORKERS if arguments.workers is None else arguments.workers
    if not 1 <= workers <= MAX_WORKERS:
        sys.exit(f"lowball: --workers must be from 1 to {MAX_WORKERS}, as must LOWBALL_WORKERS.")
    if workers > 1 and not settings.REDIS_URL:
        sys.exit(
            "lowball: more than one worker needs Redis, or players on different workers would not"
            " see each other's moves. Set REDIS_URL, or set --workers or LOWBALL_WORKERS to 1."
        )

    with ExitStack() as held:
        try:
            held.enter_context(startup.sole_use_of_data_dir(shared=bool(settings.REDIS_URL)))
        except BlockingIOError:
            sys.exit(
                f"lowball: another server is using {settings.DATA_DIR}. To restart or upgrade"
                " the site, stop that one first. For a second site, choose another --data-dir."
                " Two servers can share one site only with REDIS_URL set for both."
            )
        try:
            startup.prepare()
        except OperationalError as error:
            sys.exit(f"lowball: cannot reach the database: {error}")
        try:
            listeners = supervisor.listen(arguments.host, arguments.port, workers)
        except (OSError, OverflowError) as error:
            sys.exit(f"lowball: cannot listen on {arguments.host}, port {arguments.port}: {error}")

        allow_many_sockets()
        _print_address(arguments.host, listeners[0].getsockname()[1])
        if workers > 1:
            supervisor.supervise(listeners)
        else:
            from lowball_site.server import TableServer  # It loads the models.

            TableServer(listeners[0]).run()
    return 0


def allow_many_sockets() -> None:
    """Every player holds a file descriptor, and the usual allowance is 1,024."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def _print_address(host: str, port: int) -> None:
    name = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    local = f"http://{name}:{port}/"
    if settings.SITE_URL:
        print(f"Lowball is at {settings.SITE_URL}/ (listening on {local})", flush=True)
        return
    print(f"Lowball is at {local}", flush=True)
    if host == "127.0.0.1":
        print("Only this computer can reach it. For your network, add --host 0.0.0.0", flush=True)
