"""Keeping all of a table's sockets on one of a server's workers.

The kernel gives a connection to any worker. If it asks for the socket of another's table, it is
passed on whole, with its request. Only that worker then renders the table and remembers its
screens, and its news need not cross Redis. Nothing depends on this: when a table's worker is not
well, whichever has the connection serves it.
"""

import math
import mmap
import os
import re
import socket
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple, Self

_SOCKET = re.compile(rb"/t/([\w-]+)/socket")
#: Above what Twisted allows for a request's line and headers.
_REQUEST_BYTES = 64 * 1024
#: A worker says four times as often that it is well.
_WELL_SECONDS = 1
#: Connections wait this long for workers that all start together.
_STARTING_SECONDS = 5
_DOUBLE_BYTES = 8


class Inbox(NamedTuple):
    """The supervisor keeps both ends open, so it outlasts its worker."""

    sending: socket.socket
    receiving: socket.socket


class Affinity:
    def __init__(self, board: int, inboxes: list[Inbox]) -> None:
        self.board, self.inboxes = board, inboxes
        #: Shared by all the processes: until when each worker counts as well.
        self.well_until = memoryview(mmap.mmap(board, 0)).cast("d")
        for inbox in inboxes:
            for end in inbox:
                end.setblocking(False)

    @classmethod
    def create(cls, workers: int) -> Self:
        with tempfile.TemporaryFile() as board:
            board.truncate(_DOUBLE_BYTES * workers)
            pairs = (socket.socketpair(type=socket.SOCK_DGRAM) for _ in range(workers))
            affinity = cls(os.dup(board.fileno()), [Inbox(*pair) for pair in pairs])
        for place in range(workers):
            affinity.well_until[place] = time.monotonic() + _STARTING_SECONDS
        return affinity

    @property
    def descriptors(self) -> list[int]:
        """What a worker must `inherit`."""
        return [self.board, *(end.fileno() for inbox in self.inboxes for end in inbox)]

    @classmethod
    def inherit(cls, board: int, *descriptors: int) -> Self:
        ends = [socket.socket(fileno=descriptor) for descriptor in descriptors]
        return cls(board, list(map(Inbox, ends[::2], ends[1::2])))

    def report(self, place: int, *, is_well: bool) -> None:
        self.well_until[place] = time.monotonic() + _WELL_SECONDS if is_well else -math.inf

    def place_for(self, path: bytes) -> int | None:
        """That of the worker which should have this socket, if it is one, and that one is well."""
        if not (found := _SOCKET.fullmatch(path)):
            return None
        place = zlib.crc32(found[1]) % len(self.inboxes)
        return place if time.monotonic() < self.well_until[place] else None

    def send(self, place: int, connection: int, request: bytes) -> bool:
        """Returns whether there was room for it."""
        with suppress(OSError):
            return bool(socket.send_fds(self.inboxes[place].sending, [request], [connection]))
        return False

    def arrivals(self, place: int) -> Iterator[tuple[socket.socket, bytes]]:
        """Each connection with its request. It is closed here once the caller has a copy."""
        with suppress(BlockingIOError):
            while True:
                request, passed, *_ = socket.recv_fds(
                    self.inboxes[place].receiving, _REQUEST_BYTES, maxfds=1
                )
                for descriptor in passed:  # It is lost if this process may open no more files.
                    with socket.socket(fileno=descriptor) as connection:
                        yield connection, request

    def give_up(self, place: int) -> None:
        """Its worker has died. Pages that were on their way to it try again, and get another."""
        self.report(place, is_well=False)
        for _ in self.arrivals(place):
            pass
