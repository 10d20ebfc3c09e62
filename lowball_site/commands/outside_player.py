"""A program that plays in a duel: a line of JSON in for each decision, and a PHH move out."""

import shlex
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from random import Random
from subprocess import PIPE, Popen, TimeoutExpired
from typing import IO, Self

import msgspec

from engine.actions import Action
from engine.phh.notation import MAX_ACTION_LENGTH, MOVES, HistoryError, parse_entry
from engine.view import HandView

PREFIX = "exec:"
#: To end, once it has no more to read or has closed its output.
_GRACE_SECONDS = 2


class PlayerError(Exception):
    """The message says what the program did wrong."""


class OutsidePlayer:
    def __init__(self, command: str, seconds: float) -> None:
        self._command, self._seconds, self._answer = command, seconds, ""
        try:
            words = shlex.split(command)
            if not words:
                raise ValueError(f"no command follows {PREFIX}")
            self._process = Popen(words, stdin=PIPE, stdout=PIPE, bufsize=0)
        except (OSError, ValueError) as error:
            raise self._fault(f"could not be started: {error}.") from error
        self._questions: SimpleQueue[bytes | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        # A pipe has no timeout of its own, for reading or for writing.
        pipes = self._process.stdin, self._process.stdout
        threading.Thread(target=self._converse, args=pipes, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._questions.put(None)
        if self._status() is None:
            self._process.kill()
            self._process.wait()

    def __call__(self, view: HandView, rng: Random) -> Action:
        question = {"viewer": view.viewer, "events": view.events}
        self._questions.put(msgspec.json.encode(question) + b"\n")
        try:
            line = self._answers.get(timeout=self._seconds)
        except Empty:
            self._process.kill()
            raise self._fault(
                f"gave no answer in {self._seconds:g} s. Does it flush each line?"
            ) from None
        if not line:
            status = self._status()
            how = "closed its output" if status is None else f"ended with status {status}"
            raise self._fault(f"{how} without answering.")
        self._answer = line.decode(errors="replace").strip()
        with suppress(HistoryError):
            if (entry := parse_entry(f"p1 {self._answer}")) and entry.verb in MOVES:
                return entry.action(view.options)
        raise self.illegal("An answer is one of: f, cc, cbr AMOUNT, sd CARDS, sd.")

    def illegal(self, why: str) -> PlayerError:
        return self._fault(f"answered {self._answer[:80]!r}. {why}")

    def _fault(self, deed: str) -> PlayerError:
        return PlayerError(f"{PREFIX}{self._command} {deed}")

    def _converse(self, questions: IO[bytes], answers: IO[bytes]) -> None:
        with suppress(OSError), questions, answers:
            while question := self._questions.get():
                # What it wrote before it went is still to be read.
                with suppress(BrokenPipeError):
                    questions.write(question)
                self._answers.put(answers.readline(MAX_ACTION_LENGTH))

    def _status(self) -> int | None:
        with suppress(TimeoutExpired):
            self._process.wait(_GRACE_SECONDS)
        return self._process.returncode
