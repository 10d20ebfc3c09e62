"""Several worker processes on one port. One that dies is replaced."""

import logging
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Sequence

logger = logging.getLogger(__name__)

#: Under the ten seconds that Docker allows.
_STOPPING_SECONDS = 8


def listen(host: str, port: int, count: int) -> list[socket.socket]:
    """A socket for each worker, so that the kernel shares the visitors out evenly."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Bound alone first, so that a port which another server holds is an error and not shared.
    alone = socket.create_server((host, port), family=family, backlog=1024)
    if count == 1:
        return [alone]
    with alone:
        address = alone.getsockname()[:2]
    return [
        socket.create_server(address, family=family, backlog=1024, reuse_port=True)
        for _ in range(count)
    ]


def supervise(listeners: Sequence[socket.socket]) -> None:
    stopping = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())

    workers = {listener: _spawn(listener) for listener in listeners}
    while not stopping.wait(0.25):
        for listener, process in workers.items():
            if process.poll() is not None:
                logger.warning(
                    "Worker %d ended (%d); replacing it", process.pid, process.returncode
                )
                workers[listener] = _spawn(listener)

    for listener, process in workers.items():
        listener.close()
        process.terminate()
    deadline = time.monotonic() + _STOPPING_SECONDS
    for process in workers.values():
        try:
            process.wait(deadline - time.monotonic())
        except subprocess.TimeoutExpired:
            logger.warning("Worker %d did not stop; killing it", process.pid)
            process.kill()
            process.wait()


def _spawn(listener: socket.socket) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "lowball_site.server", str(listener.fileno())],
        stdin=subprocess.PIPE,
        pass_fds=[listener.fileno()],
    )
