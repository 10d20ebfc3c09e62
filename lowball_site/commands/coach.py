"""`lowball coach`: the coach's notes on PHH hand histories, with no server or database."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import NamedTuple

from engine.computers import coach
from engine.computers.advice import Advice, hint
from engine.computers.coach import Decision
from engine.phh.notation import written
from engine.phh.referee import Ruling
from engine.phh.transcript import Transcript
from engine.view import view_of
from lowball_site.commands.computer_options import whole_number
from lowball_site.commands.history_files import add_files_argument, report
from tables import strategy
from tables.guards.parsing import printable

_MOST_EFFORT = 25


class _Note(NamedTuple):
    position: int
    player: int
    advice: Advice
    #: None for a player still to act.
    decision: Decision | None


def add_arguments(parser: ArgumentParser) -> None:
    add_files_argument(parser)
    parser.add_argument("--json", action="store_true", help="one object a line for each decision")
    parser.add_argument(
        "--effort",
        type=whole_number(1, _MOST_EFFORT),
        default=1,
        help="play each move out on so many times the site's deals (default: %(default)s)",
    )


def run(arguments: Namespace) -> int:
    def tell(name: str, ruling: Ruling, transcript: Transcript | None) -> None:
        # With --json, every line of the output is a decision.
        aside = sys.stderr if arguments.json else sys.stdout
        if transcript is None:
            print(printable(f"{name}: {ruling}"), file=aside)
            return
        where = name if transcript.heading is None else f"{name}: hand [{transcript.heading}]"
        notes = sorted(_notes(transcript, arguments.effort), key=lambda note: note.position)
        if not notes:
            print(printable(f"{where}: no decision by a player whose cards it names"), file=aside)
        for note in notes:
            if arguments.json:
                print(_as_json(name, transcript.heading, note))
            else:
                print(printable(f"{where}: action {note.position}:"), _as_text(note))

    return report(arguments.files, tell)


def _notes(transcript: Transcript, effort: int) -> Iterator[_Note]:
    for player, events, positions, pending in transcript.perspectives():
        decisions = coach.review(events, player, strategy.load(), effort).decisions
        for position, decision in zip(positions, decisions, strict=True):
            yield _Note(position, player, decision.advice, decision)
        if pending:
            yield _Note(
                pending, player, hint(view_of(events, player), strategy.load(), effort), None
            )


def _as_json(name: str, heading: str | None, note: _Note) -> str:
    decision, advice = note.decision, note.advice
    fields = {
        "file": name,
        "hand": heading,
        "action": note.position,
        "player": f"p{note.player}",
        "played": written(decision.action) if decision else None,
        "cost": decision.cost if decision else 0.0,
        "values": {written(move.action): move.value for move in advice.moves},
        "errors": {written(move.action): move.error for move in advice.moves},
        "expert": {written(move.action): round(move.chance, 4) for move in advice.expert},
        "why": advice.why,
    }
    return json.dumps(fields)


def _as_text(note: _Note) -> str:
    verdict = "to act"
    if decision := note.decision:
        cost = f"a mistake, costing {decision.cost:,.1f}" if decision.cost else "no mistake"
        verdict = f"{written(decision.action)}: {cost}"
    moves = (
        f"  {written(move.action):<14}{move.value:>+10,.1f}"
        + f"  Expert {move.chance:.0%}" * bool(move.chance)
        for move in note.advice.moves
    )
    return "\n".join([f"p{note.player} {verdict}", *moves, f"  {note.advice.why}"])
