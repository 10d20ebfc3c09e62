"""Hands as files, from one viewer's perspective. docs/hand-histories.md describes each format."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.phh import Record, write_hand, write_hands
from tables.languages import grouped
from tables.review.perspectives import Perspective
from tables.review.seasons import Season
from tables.review.steps import Replay
from tables.wording import rules as rule_words
from tables.wording.hands import PHASE_NAMES
from tables.wording.sentences import sentence

#: Raise this when a field of the JSON changes its meaning, or goes.
JSON_FORMAT = 1
CSV = "text/csv; charset=utf-8"

# A spreadsheet would take these for a formula, or for a number, date or truth value.
_NOT_TEXT = re.compile(r"[=+\-@].*|[\d\s.,:/%$£€()e+-]*\d[\d\s.,:/%()]*|true|false", re.IGNORECASE)
#: By a computer's level.
_HAS = {
    "": gettext_noop("{who} has {chips}."),
    "casual": gettext_noop("{who} (casual computer) has {chips}."),
    "regular": gettext_noop("{who} (regular computer) has {chips}."),
    "expert": gettext_noop("{who} (expert computer) has {chips}."),
}


class Format(NamedTuple):
    content_type: str
    write: Callable[[Sequence[Perspective]], str]


def as_text(perspectives: Sequence[Perspective]) -> str:
    return "\n\n".join(map(_hand_as_text, perspectives))


def as_json(perspectives: Sequence[Perspective]) -> str:
    document = {
        "format": JSON_FORMAT,
        "hands": [_hand_as_json(perspective) for perspective in perspectives],
    }
    return msgspec.json.format(msgspec.json.encode(document)).decode() + "\n"


def as_csv(perspectives: Sequence[Perspective]) -> str:
    columns = "player computer hand played_at before after net drew showdown cards match_place"
    return _csv(columns, (row for each in perspectives for row in _hand_as_rows(each)))


def season_as_csv(season: Season) -> str:
    rows = ((r.name, r.place, r.games, r.wins, r.net, r.points) for r in season.rows)
    return _csv("player place games wins net points", rows)


def _csv(columns: str, rows: Iterable[tuple[Any, ...]]) -> str:
    file = io.StringIO()
    file.write("\ufeff")  # The byte-order mark is how Excel tells UTF-8.
    # The name is first and quoted, so it stays whole where a semicolon is the separator.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(columns.split())
    writer.writerows((_as_cell(name), *rest) for name, *rest in rows)
    return file.getvalue()


def _hand_as_rows(perspective: Perspective) -> Iterator[tuple[Any, ...]]:
    for number, seat in perspective.view.seats.items():
        player = perspective.players[number]
        yield (
            player.name,
            player.level,
            perspective.number,
            f"{perspective.played_at:%Y-%m-%d %H:%M:%S}",
            seat.starting_stack,
            seat.stack,
            perspective.net(number),
            seat.drew,
            "yes" if seat.shown else "no",
            " ".join(seat.cards),
            player.place,
        )


def _record(perspective: Perspective) -> Record:
    moment = perspective.started_at or perspective.played_at
    return Record(perspective.events, perspective.names, moment)


_EITHER = {
    "txt": Format("text/plain; charset=utf-8", as_text),
    "json": Format("application/json", as_json),
    "csv": Format(CSV, as_csv),
}
_TOML = "application/toml"
#: By the file name's extension.
FOR_A_HAND = _EITHER | {
    "phh": Format(_TOML, lambda perspectives: write_hand(_record(perspectives[0])))
}
FOR_A_GAME = _EITHER | {
    "phhs": Format(_TOML, lambda perspectives: write_hands(map(_record, perspectives)))
}


def _as_cell(name: str) -> str:
    return f"'{name}" if _NOT_TEXT.fullmatch(unicodedata.normalize("NFKC", name)) else name


def _quoted(name: str) -> str:
    """Any name but a single word is in quotes, so that "Al folds" cannot pass for a move."""
    return name if name.isalpha() else msgspec.json.encode(name).decode()


def _hand_as_text(perspective: Perspective) -> str:
    view, names = (
        perspective.view,
        {seat: _quoted(name) for seat, name in perspective.names.items()},
    )
    if perspective.seat is None:
        heading, viewer = _("Lowball, hand {number}, as a watcher saw it"), ""
    else:
        heading, viewer = _("Lowball, hand {number}, as {who} saw it"), names[perspective.seat]
    lines = [
        heading.format(number=perspective.number, who=viewer),
        f"{rule_words.by_title(view.rules)}, {perspective.played_at:%Y-%m-%d %H:%M} UTC",
        "",
    ]
    for number, seat in view.seats.items():
        pattern = _HAS[perspective.players[number].level]
        lines.append(f"  {sentence(_(pattern), who=names[number], chips=seat.starting_stack)}")

    phase, by_computer = None, " " + _("[computer]")
    for step in Replay(perspective, names).steps:
        if step.phase is not phase:
            phase = step.phase
            lines += ["", str(PHASE_NAMES[phase])]
        lines += [f"  {told.line}{by_computer * told.is_stand_in}" for told in step.lines]
    for number, seat in view.seats.items():
        net = perspective.net(number)
        ending = sentence(
            _("{who} ends with {chips} ({net})."),
            who=names[number],
            chips=seat.stack,
            net=f"{'+' * (net >= 0)}{grouped(net)}",
        )
        lines.append(f"  {ending}")
    return "\n".join(lines) + "\n"


def _hand_as_json(perspective: Perspective) -> dict[str, Any]:
    players = [perspective.players[seat] for seat in perspective.view.seats]
    return {
        "number": perspective.number,
        "played_at": perspective.played_at.replace(microsecond=0),
        "viewer": perspective.seat,
        "players": [{"seat": p.seat, "name": p.name, "computer": p.level or None} for p in players],
        "events": perspective.events,
    }
