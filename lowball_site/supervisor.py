"""Several worker processes on one port. One that dies or freezes is replaced."""

import logging
import math
import os
import select
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Sequence

from lowball_site.affinity import Affinity

logger = logging.getLogger(__name__)

#: Under the ten seconds that Docker allows.
_STOPPING_SECONDS = 8
#: After a restart every page arrives at once. This is the most that Linux allows by default.
_BACKLOG = 4096
_LOOK_SECONDS = 0.25
#: A frozen worker keeps its share of new visitors waiting, so it is killed after this long.
FROZEN_SECONDS = 15.0


def listen(host: str, port: int, count: int) -> list[socket.socket]:
    """A socket for each worker, so that the kernel shares the visitors out evenly."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Bound alone first, so that a port which another server holds is an error and not shared.
    alone = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    if count == 1:
        return [alone]
    with alone:
        address = alone.getsockname()[:2]
    return [
        socket.create_server(address, family=family, backlog=_BACKLOG, reuse_port=True)
        for _ in range(count)
    ]


def supervise(listeners: Sequence[socket.socket]) -> None:
    stopping = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())

    affinity = Affinity.create(len(listeners))
    workers = [_Worker(listener, affinity, place) for place, listener in enumerate(listeners)]
    while not stopping.wait(_LOOK_SECONDS):
        for place, worker in enumerate(workers):
            worker.kill_if_frozen()
            if worker.poll() is not None:
                logger.warning("Worker %d ended (%d); replacing it", worker.pid, worker.returncode)
                affinity.give_up(place)
                workers[place] = _Worker(listeners[place], affinity, place)

    for listener, worker in zip(listeners, workers, strict=True):
        listener.close()
        worker.terminate()
    deadline = time.monotonic() + _STOPPING_SECONDS
    for worker in workers:
        try:
            worker.wait(deadline - time.monotonic())
        except subprocess.TimeoutExpired:
            logger.warning("Worker %d did not stop; killing it", worker.pid)
            worker.kill()
            worker.wait()


class _Worker(subprocess.Popen[bytes]):
    """Once it has started, it writes a byte to its standard output every second."""

    def __init__(self, listener: socket.socket, affinity: Affinity, place: int) -> None:
        descriptors = [listener.fileno(), *affinity.descriptors]
        super().__init__(
            [sys.executable, "-P", "-m", "lowball_site.server", *map(str, (place, *descriptors))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pass_fds=descriptors,
        )
        #: Counted in looks, and not by a clock, since the supervisor may have been frozen too.
        self.silence = -math.inf

    def kill_if_frozen(self) -> None:
        assert self.stdout
        if select.select([self.stdout], [], [], 0)[0]:
            os.read(self.stdout.fileno(), 1024)
            self.silence = 0
        self.silence += _LOOK_SECONDS
        if self.silence > FROZEN_SECONDS:
            logger.warning("Worker %d is frozen; killing it", self.pid)
            self.kill()
            self.silence = -math.inf
