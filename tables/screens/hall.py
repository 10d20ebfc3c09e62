"""A tournament's own page: its entries, its leaderboard and its result."""

from collections import Counter

from msgspec.structs import replace

from tables.projection.roster import Roster
from tables.projection.table import TableView
from tables.projection.viewers import You
from tables.screens.fragments import Fragments, Renderer

#: In place of an entrant's own number.
_ANY_SEAT = -1


def board(cached: Renderer, table: TableView) -> str:
    found, roster = table.board, table.roster
    if not found:
        return cached("hall.entrants", None, roster.members)
    return cached("hall.board", None, found, roster.link, roster.paused_by_host)


def in_general(roster: Roster, you: You) -> tuple[Roster, You]:
    """Only a host's screen lists every entrant, so the others' are alike and are rendered once."""
    if you.is_host:
        return roster, you
    claimed = {claim.number for claim in you.claims}
    members = tuple(member for member in roster.members if member.number in claimed)
    return replace(roster, members=members), replace(you, seat=you.seat and _ANY_SEAT)


def take_out_common(private: dict[str, Fragments]) -> Fragments:
    """A hall has no cards, and over a hundred people whose screens are nearly the same."""
    common = {
        slot: Counter(own[slot] for own in private.values()).most_common(1)[0][0]
        for slot in next(iter(private.values()))
    }
    for person, own in private.items():
        private[person] = {slot: html for slot, html in own.items() if html != common[slot]}
    return common
