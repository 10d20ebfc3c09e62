"""The process in which the coach thinks, so that it takes no time from a live table.

A thread would hold the interpreter's lock. This has a low priority, is started when first
needed, and ends when its worker does.
"""

import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Any, TypeVar

from tables import strategy

_Answer = TypeVar("_Answer")
#: It gives way to the tables at once, but is not starved on a busy machine.
_NICENESS = 10


class Analyst:
    """For one caller at a time."""

    def __init__(self) -> None:
        self.process: Popen[bytes] | None = None

    def ask(self, question: Callable[..., _Answer], *arguments: Any) -> _Answer:
        """What `question(*arguments, strategies)` returns."""
        if self.process is None or self.process.poll() is not None:
            self.stop()
            root = Path(__file__).parents[2]
            self.process = Popen(
                [sys.executable, "-m", __name__], stdin=PIPE, stdout=PIPE, cwd=root
            )
        assert self.process.stdin
        assert self.process.stdout
        try:
            pickle.dump((question, arguments), self.process.stdin)
            self.process.stdin.flush()
            answer: _Answer = pickle.load(self.process.stdout)
        except BaseException:
            # Or its late answer, about this person's cards, would go to whoever asked next.
            self.stop()
            raise
        return answer

    def stop(self) -> None:
        if process := self.process:
            self.process = None
            with suppress(BrokenPipeError), process:
                process.kill()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    strategies = strategy.load()
    os.nice(_NICENESS)
    with suppress(EOFError, BrokenPipeError):
        while True:
            question, arguments = pickle.load(sys.stdin.buffer)
            pickle.dump(question(*arguments, strategies), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
