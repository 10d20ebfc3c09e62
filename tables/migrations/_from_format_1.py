"""The rows of migration 0003. It works on plain JSON, so that today's classes can change freely.

Each guest becomes a person with the same id and one device, so every stored hand stays as it is.
Tables are converted a batch at a time, which bounds the memory.
"""

import re
import sys
import time
from collections import defaultdict

import msgspec
from django.utils import timezone

BATCH = 200
REPORT_SECONDS = 2

_DONE_BY_CLOCK = {
    "folded": "fold",
    "checked": "check",
    "stood pat": "pat",
    "were made ready": "ready",
}
_NUMBER = re.compile(r" \(\d+\)$")


def convert(apps, schema_editor):
    _convert_people(apps, schema_editor)
    if schema_editor.connection.vendor == "postgresql":
        # After a restore the planner has no statistics, and would read whole tables for each batch.
        for table in ("table", "seat", "message", "game", "standing", "standing_people", "person"):
            schema_editor.execute(f"ANALYZE tables_{table}")
    tables = apps.get_model("tables", "Table").objects.order_by("pk")
    total, done, last, reported_at = tables.count(), 0, 0, 0.0
    while batch := list(tables.filter(pk__gt=last)[:BATCH]):
        if time.monotonic() > reported_at + REPORT_SECONDS:
            print(f"Upgrading tables: {done:,} of {total:,}", file=sys.stderr, flush=True)
            reported_at = time.monotonic()
        _convert_tables(apps, schema_editor.connection, batch)
        done, last = done + len(batch), batch[-1].pk
    if total:
        print(f"Upgrading tables: {total:,} of {total:,}. Saving.", file=sys.stderr, flush=True)


def _convert_people(apps, schema_editor):
    now = schema_editor.connection.ops.adapt_datetimefield_value(timezone.now())
    run = schema_editor.execute
    run(
        "INSERT INTO tables_device (id, person_id, label, seen_at)"
        " SELECT id, id, '', created_at FROM tables_person"
    )
    run(
        "INSERT INTO tables_privatelink (digest, kind, person_id, made_by_id, made_at)"
        " SELECT digest, 'history', guest_id, guest_id, %s FROM review_historylink",
        [now],
    )
    run(
        "INSERT INTO tables_grant (reader, owner_id, giver, made_by_id)"
        " SELECT reader, owner_id, giver, giver FROM review_grant ORDER BY id"
    )
    run("UPDATE tables_connection SET device = person")
    run("UPDATE tables_seat SET link_made_by = person_id WHERE link_digest <> ''")
    for words, code in _DONE_BY_CLOCK.items():
        run("UPDATE tables_seat SET done_by_clock = %s WHERE done_by_clock = %s", [code, words])

    # Who made a share was not kept, so it counts as made by the holder of its cards.
    shares = apps.get_model("review", "Share").objects.order_by("pk")
    rows = shares.values_list("hand", "seat", "token", "hand__holders").iterator(BATCH)
    for hand, seat, token, holders in rows:
        apps.get_model("tables", "Share").objects.create(
            hand_id=hand, seat=seat, token=token, made_by_id=_value(holders)[str(seat)]
        )


def _convert_tables(apps, connection, tables):
    def model(name):
        return apps.get_model("tables", name)

    def by_table(name, path, *columns):
        found = defaultdict(list)
        rows = model(name).objects.filter(**{f"{path}__in": tables})
        for table, *row in rows.values_list(path, *columns):
            found[table].append(row)
        return found

    def update(table, assignments, rows):
        with connection.cursor() as cursor:
            cursor.executemany(f"UPDATE tables_{table} SET {assignments} WHERE id = %s", rows)

    seats = by_table("Seat", "table", "pk", "number", "name", "person")
    messages = by_table("Message", "table", "pk", "name", "person", "watching")
    columns = ("pk", "seat", "name", "people", "chips", "game__rules", "game")
    standings = by_table("StandingRecord", "game__table", *columns)
    snapshots = {table.pk: _value(table.snapshot) for table in tables}
    bystanders = {table.pk: _bystanders(table, snapshots[table.pk]) for table in tables}
    known = set().union(
        *bystanders.values(),
        (row[3] for rows in (*seats.values(), *standings.values()) for row in rows),
        (row[2] for rows in messages.values() for row in rows),
    )
    remembered = dict(model("Person").objects.filter(pk__in=known).values_list("pk", "name"))

    casts = {}
    for table in tables:
        cast = casts[table.pk] = _Cast(model("Alias"), table.pk, remembered)
        cast.seat([row[1:4] for row in seats[table.pk] + standings[table.pk]])
        for pk, name, person, watching in messages[table.pk]:
            cast.speakers[pk] = cast.of(person, "" if watching and name == "Someone" else name)
        cast.seats_held = {
            person: number
            for _, number, _, person, _, _, game in standings[table.pk]
            if person and game == table.game_id
        } | {person: number for _, number, _, person in seats[table.pk] if person}
        cast.read(snapshots[table.pk], bystanders[table.pk])

    aliases = [alias for cast in casts.values() for alias in cast.aliases.values()]
    model("Alias").objects.bulk_create(aliases)
    model("Alias").people.through.objects.bulk_create(
        model("Alias").people.through(alias_id=alias.pk, person_id=person)
        for cast in casts.values()
        for (_, people), alias in cast.aliases.items()
        for person in people
    )

    update(
        "seat",
        "alias_id = %s",
        [
            (casts[table].seats[number, name].pk, pk)
            for table, rows in seats.items()
            for pk, number, name, _ in rows
        ],
    )
    update(
        "standing",
        "alias_id = %s, net = %s",
        [
            (casts[table].seats[number, name].pk, _net(chips, rules), pk)
            for table, rows in standings.items()
            for pk, number, name, _, chips, rules, _ in rows
        ],
    )
    update(
        "message",
        "alias_id = %s",
        [(alias.pk, pk) for cast in casts.values() for pk, alias in cast.speakers.items()],
    )
    update(
        "table",
        "snapshot = %s",
        [(_snapshot(snapshots[pk], cast), pk) for pk, cast in casts.items()],
    )


class _Cast:
    """The aliases of one table: one for each name with the set of people whose it is."""

    def __init__(self, alias_model, table, remembered):
        self.alias_model, self.table, self.remembered = alias_model, table, remembered
        self.aliases, self.seats_held = {}, {}
        #: The alias of each seat, message, request and name in the log.
        self.seats, self.speakers, self.askers, self.logged = {}, {}, {}, {}

    def alias(self, name, people, unclaimed=False):
        key = (name, frozenset(people))
        if key not in self.aliases:
            self.aliases[key] = self.alias_model(
                table_id=self.table, name=name, unclaimed=unclaimed
            )
        return self.aliases[key]

    def seat(self, rows):
        """A seat that moved to another browser bears the name of everyone who held it."""
        holders = defaultdict(set)
        for number, _, person in rows:
            holders[number].update(filter(None, [person]))
        self.seats = {(number, name): self.alias(name, holders[number]) for number, name, _ in rows}

    def of(self, person, name):
        used = (a for (n, people), a in self.aliases.items() if n == name and person in people)
        return next(used, None) or self.alias(name, [person])

    def read(self, snapshot, bystanders):
        for request in snapshot["requests"]:
            claimed = self.seats.get((request["seat"], request["name"]))
            self.askers[request["guest"]] = claimed or self.of(request["guest"], request["name"])
        here = bystanders.union(*(people for _, people in self.aliases))
        for who, _, _, _, others in snapshot["log"]:
            for name in (who, *others):
                if name and name not in self.logged:
                    self.logged[name] = self._in_log(name, here)

    def _in_log(self, name, here):
        """A line does not say who is meant, so it belongs to whoever here has had that name."""
        bearers = [people for used, people in self.aliases if used == name]
        people = frozenset().union(*bearers) or [
            p for p in here if self.remembered.get(p) in (name, _NUMBER.sub("", name))
        ]
        return self.alias(name, people, unclaimed=not (people or bearers))


def _bystanders(table, snapshot):
    """The people whom a table knows, though they may have no seat at it."""
    asking = (request["guest"] for request in snapshot["requests"])
    return {table.host_id, *snapshot["present"], *snapshot["removed"], *asking}


def _net(chips, rules):
    return None if chips is None else chips - _value(rules)["starting_chips"]


def _snapshot(old, cast):
    def line(who, phrase, cue, seat, others):
        subject = cast.logged[who].pk if who else None
        return ["old_line", subject, phrase, cue, seat, [cast.logged[name].pk for name in others]]

    new = {
        "game": old["match"] and _game(old["match"]),
        "holders": old["holders"],
        "seats_held": cast.seats_held if old["match"] else {},
        "log": [line(*fields) for fields in old["log"]],
        "lines_written": old["lines_written"],
        "log_edition": old.get("log_edition", 0),
        "present": {guest: [guest] for guest in old["present"]},
        "requests": [
            {"person": r["guest"], "alias": cast.askers[r["guest"]].pk, "seat": r["seat"]}
            for r in old["requests"]
        ],
        "removed": old["removed"],
    }
    return msgspec.json.encode({"format": 2, "value": new}).decode()


def _game(match):
    rules, entrants = match["hand"]["rules"], match["entrants"]
    accounts = [
        {"seat": entrant["seat"], "taken": rules["starting_chips"], "chips": entrant["chips"]}
        for entrant in entrants
    ]
    return {
        "format": "match",
        "rules": rules,
        "entrants": [
            {"chair": chair} | {key: value for key, value in entrant.items() if key != "chips"}
            for chair, entrant in enumerate(entrants)
        ],
        "ledger": {"accounts": accounts},
        "hand": match["hand"],
        "ending": match["ending"],
        "length": match["length"],
    }


def _value(text):
    return msgspec.json.decode(text)["value"]
