"""`lowball duel`: one player against a table of another, on duplicate deals."""

import argparse
from contextlib import ExitStack
from itertools import islice
from random import Random

from tqdm import tqdm

from engine.computers import duel, opponents
from engine.computers.opponents import Chooser
from engine.phh.objections import objection
from engine.rules import PRESETS
from lowball_site.commands.computer_options import (
    add_table_arguments,
    packs_for,
    refuse,
    whole_number,
    win_rate,
)
from lowball_site.commands.outside_player import PREFIX, OutsidePlayer, PlayerError
from tables import strategy
from tables.guards.parsing import printable

_CHOICES = f"{', '.join(opponents.NAMES)}, {opponents.BLIND} or {PREFIX}COMMAND"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", type=_name, help=f"one of {_CHOICES}")
    parser.add_argument("b", metavar="B", type=_name, help="who has every other seat")
    add_table_arguments(parser, seats=2, hands=20_000)
    parser.add_argument(
        "--seconds",
        type=whole_number(1, 3600),
        default=10,
        help="that an outside program has for each answer (default: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> int:
    seats, rules = arguments.seats, PRESETS[arguments.rules]
    packs = packs_for(arguments.hands, seats)
    try:
        with ExitStack() as programs:
            a, b = (
                _player(name, arguments.seconds, programs) for name in (arguments.a, arguments.b)
            )
            deals = islice(duel.duplicate_deals(a, b, seats, rules, Random(arguments.seed)), packs)
            won = list(tqdm(deals, total=packs, unit=" packs", disable=None))
    except duel.IllegalMoveError as error:
        if not isinstance(error.player, OutsidePlayer):
            raise
        return refuse(printable(str(error.player.illegal(objection(error.refusal)))))
    except PlayerError as error:
        return refuse(printable(str(error)))
    print(f"{packs * seats:,} hands: {packs:,} packs, each played from all {seats} seats.")
    print(f"{printable(arguments.a)}: {win_rate(won)}")
    return 0


def _name(text: str) -> str:
    if text.startswith(PREFIX) or opponents.is_known(text):
        return text
    raise argparse.ArgumentTypeError(f"invalid choice: {text!r} (choose from {_CHOICES})")


def _player(name: str, seconds: int, programs: ExitStack) -> Chooser:
    if name.startswith(PREFIX):
        return programs.enter_context(OutsidePlayer(name.removeprefix(PREFIX), seconds))
    return opponents.named(name, strategy.load())
