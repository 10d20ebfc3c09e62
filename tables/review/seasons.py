"""A link's season: the games played there, and how each person stands."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from django.db.models import Sum

from engine.formats.entrants import Ending
from tables.models import Alias, GameRecord, Person, StandingRecord, StretchRecord, Table
from tables.models.looks import Look
from tables.wording.games import outcome
from tables.wording.sentences import Sentence

#: A ring game counts for those who played so many.
RING_HANDS = 10


@dataclass
class Row:
    person: str
    #: As they were last called.
    name: str = ""
    look: Look = field(default_factory=Look)
    games: int = 0
    wins: int = 0
    #: Tournaments aside.
    net: int = 0
    points: int = 0
    place: int = 0


class Played(NamedTuple):
    game: GameRecord
    outcome: Sentence
    #: How many people it counts for. None does, if it does not score.
    people: int


class Season(NamedTuple):
    number: int
    #: Best first, and newest first.
    rows: list[Row]
    games: list[Played]


def may_see(table: Table, person: str) -> bool:
    played = StandingRecord.objects.filter(game__table=table, people__in=Person.ids_of(person))
    return not table.is_public and (person == table.host_id or played.exists())


def season(table: Table, number: int) -> Season:
    games = table.games.filter(season=number).exclude(ending="").order_by("pk")
    standings = defaultdict(list)
    for standing in StandingRecord.objects.filter(game__in=games).select_related("alias"):
        standings[standing.game_id].append(standing)
    ring = StretchRecord.objects.filter(game__in=games.filter(format=Table.Format.RING))
    hands = {(g, s): n for g, s, n in ring.values_list("game", "seat").annotate(Sum("dealt"))}
    owners, rows, played = _owners(table), dict[str, Row](), []
    for game in games:
        everybody = standings[game.pk]
        long_enough = (s for s in everybody if hands.get((game.pk, s.seat), 0) >= RING_HANDS)
        scorers = dict(_best_seats(list(long_enough) if game.is_ring else everybody, owners))
        if game.ending == Ending.STOPPED or len(scorers) < 2:
            scorers = {}
        for person, own in scorers.items():
            row = rows.setdefault(person, Row(person))
            row.name, row.look = own.name, own.look
            row.games, row.wins = row.games + 1, row.wins + (own.place == 1)
            row.net += 0 if game.is_tournament else own.net or 0
            row.points += 1 + sum(_rank(other) > _rank(own) for other in scorers.values())
        leaders = [standing.name for standing in everybody if standing.place == 1]
        played.append(Played(game, outcome(game, leaders), len(scorers)))
    return Season(number, _ranked(list(rows.values())), played[::-1])


def _owners(table: Table) -> dict[int, str]:
    """Whose each alias is. That of a seat which was handed back is the claimant's."""
    bearers = Alias.people.through.objects.filter(alias__table=table).order_by("pk")
    found = bearers.values_list("alias", "person", "person__merged_into")
    return {alias: merged or person for alias, person, merged in found}


def _best_seats(
    standings: Sequence[StandingRecord], owners: dict[int, str]
) -> Iterator[tuple[str, StandingRecord]]:
    """Worst first. Two people who played each other may since have become one."""
    for standing in sorted(standings, key=_rank, reverse=True):
        if not standing.level and standing.alias_id in owners:
            yield owners[standing.alias_id], standing


def _rank(standing: StandingRecord) -> float:
    """Those who left a match are last."""
    return standing.place or inf


def _ranked(rows: list[Row]) -> list[Row]:
    for row in rows:
        row.place = 1 + sum(other.points > row.points for other in rows)
    return sorted(rows, key=lambda row: (row.place, -row.wins, -row.net, row.name))
