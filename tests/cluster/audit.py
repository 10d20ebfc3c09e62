"""The fault run's checks: what the pages were told, against what the database holds."""

import json
import re
from collections import Counter
from typing import NamedTuple

_MOVES = {"folded": "fold", "checked": "check", "called": "call", "raised": "raise", "drew": "draw"}


class Move(NamedTuple):
    #: The decision that it answers: the match, the hand, and the events before it.
    decision: str
    guest: str
    do: str
    cards: tuple[str, ...] = ()


class Record(NamedTuple):
    """One game, from the database's own JSON."""

    id: int
    ending: str
    #: Each hand's events, and the guest who held each seat in it.
    hands: list[tuple[list[dict], dict[str, str]]]
    standings: dict[int, int]
    #: At a ring game or a tournament: the hand's number, the seat and the chips.
    takings: list[tuple[int, int, int]]
    is_public: bool
    format: str
    places: dict[int, int]


def read_records(cluster):
    records = {
        match: Record(match, ending, [], {}, [], *kind, {})
        for match, ending, *kind in cluster.sql(
            "SELECT id, ending, is_public, format FROM tables_game"
        )
    }
    for match, *stored in cluster.sql(
        "SELECT game_id, events, holders FROM tables_hand ORDER BY number"
    ):
        records[match].hands.append(tuple(json.loads(text)["value"] for text in stored))
    for match, seat, chips, place in cluster.sql(
        "SELECT game_id, seat, chips, place FROM tables_standing"
    ):
        records[match].standings[seat], records[match].places[seat] = chips, place
    for match, *taking in cluster.sql("SELECT game_id, hand, seat, chips FROM tables_taking"):
        records[match].takings.append(tuple(taking))
    return list(records.values())


def recorded_moves(record):
    """Those that people made themselves."""
    for events, holders in record.hands:
        for index, event in enumerate(events):
            if event.get("by") == "person":
                # A draw's private event comes just before its public one.
                exchanged = events[index - 1] if events[index - 1]["type"] == "exchanged" else {}
                decision = f"{record.id}.{events[0]['number']}.{index - bool(exchanged)}"
                thrown = tuple(sorted(exchanged.get("thrown", ())))
                yield Move(decision, holders[str(event["seat"])], _MOVES[event["type"]], thrown)
            elif event["type"] == "revealed":
                decision = f"{record.id}.{events[0]['number']}.{events.index(_ending(events)) + 1}"
                yield Move(decision, holders[str(event["seat"])], "reveal")


def audit(records, sent, acknowledged):
    """Every fault found, as a sentence."""
    recorded = {move for record in records for move in recorded_moves(record)}
    # Ready is no event. If one were lost, its page would be asked again, and be answered twice.
    answers = Counter((move.decision, move.guest, move.do == "reveal") for move in acknowledged)
    return [
        *(f"lost: {move}" for move in acknowledged if move.do != "ready" and move not in recorded),
        *(f"counted twice: {decision}" for decision, times in answers.items() if times > 1),
        *(f"never sent: {move}" for move in recorded - set(sent)),
        *(f"unfinished: match {r.id}" for r in records if r.ending != "finished"),
        *(f"chips do not add up: match {r.id}" for r in records if not _chips_add_up(r)),
        *(f"a player is lost: match {r.id}" for r in records if not _everybody_is_placed(r)),
    ]


def _ending(events):
    return next(event for event in events if event["type"] == "hand_ended")


def _everybody_is_placed(record):
    """In a tournament, each place is one more than the number ahead, and the first has it all."""
    if record.format != "tournament":
        return True
    places = [record.places.get(seat) for seat in {seat for _, seat, _ in record.takings}]
    holders = [record.places[seat] for seat, chips in record.standings.items() if chips]
    is_ranked = all(places) and all(p == 1 + sum(other < p for other in places) for p in places)
    return is_ranked and holders == [1]


def _chips_add_up(record):
    """Each hand starts with what the earlier ones left, and what has been taken since."""
    if not record.hands:
        return False
    chips = Counter() if record.takings else Counter(dict(record.hands[0][0][0]["stacks"]))
    for events, _ in record.hands:
        for number, seat, taken in record.takings:
            chips[seat] += taken * (number == events[0]["number"])
        before, after = dict(events[0]["stacks"]), dict(_ending(events)["stacks"])
        if not before.items() <= chips.items() or sum(before.values()) != sum(after.values()):
            return False
        chips = Counter({**chips, **after})
    return dict(chips) == record.standings


def stale_slots(page, html):
    """Where a page differs from the table as a fresh load shows it."""
    if f'data-version="{page.version}"' not in html:
        return ["version"]
    stale = []
    for slot, shown in page.slots.items():
        fresh = html[re.search(f'<\\w+ id="{slot}"[^>]*>', html).end() :]
        # A page that stays open keeps more of the log than a fresh one is sent.
        if not (
            shown.endswith(fresh.partition("</ol>")[0])
            if slot == "log"
            else fresh.startswith(f"{shown}</")
        ):
            stale.append(slot)
    return stale
