"""Taking a guest's name off the site. Their hands and results stay, under another name."""

import re

import msgspec
from django.db.models import Q
from msgspec.structs import replace

from tables.guards import parsing
from tables.live.worker import worker
from tables.models import Guest, Message, Seat, Standing, Table
from tables.play import transaction
from tables.play.room import Room

NAMELESS = "Anonymous"


def remove_name(guest_id: str) -> None:
    """Each table changes under its own lock, so call this outside any transaction."""
    name = Guest.name_of(guest_id)
    for table_id in _tables_naming(guest_id, name):
        try:
            with transaction.changing(table_id) as room:
                _remove_from(room, guest_id, name)
        except Table.DoesNotExist:
            continue  # It expired meanwhile, and took the name with it.
        worker.announce(room)
    # A seat's other browsers remember its name too, to offer it at the next table.
    holders = Guest.objects.filter(standings__guests=guest_id, name=name).values("pk")
    Guest.objects.filter(Q(pk=guest_id) | Q(pk__in=holders)).update(name="")


def is_nameless(name: str) -> bool:
    return re.fullmatch(rf"{NAMELESS}( \(\d+\))?", name) is not None


def _tables_naming(guest: str, name: str) -> list[int]:
    known = (
        Q(pk__in=Seat.objects.filter(guest=guest).values("table"))
        | Q(pk__in=Standing.objects.filter(guests=guest).values("match__table"))
        | Q(pk__in=Message.objects.filter(guest=guest).values("table"))
        | Q(snapshot__contains=guest)
    )
    if name:
        # Somebody who left before the deal is in nothing but the log, where lines start this way.
        logged = Q(snapshot__contains=f"[{msgspec.json.encode(name).decode()},")
        known |= logged & ~Q(pk__in=Seat.objects.filter(name=name).values("table"))
    return list(Table.objects.filter(known).values_list("pk", flat=True))


def _remove_from(room: Room, guest: str, name: str) -> None:
    snapshot = room.snapshot
    standings = Standing.objects.filter(match__table=room.table)
    messages = Message.objects.filter(table=room.table)
    # A seat keeps its number for good, also when it moves to another browser.
    numbers = {seat.number for seat in room.seats.values() if seat.guest_id == guest}
    numbers.update(standings.filter(guests=guest).values_list("seat", flat=True))
    seat_names = {*room.names.items(), *standings.values_list("seat", "name")}

    others = {text for number, text in seat_names if number not in numbers}
    nameless = parsing.told_apart(NAMELESS, others)
    old = {name, *(text for number, text in seat_names if number in numbers)}
    old.update(messages.filter(guest=guest).values_list("name", flat=True))
    old.update(request.name for request in snapshot.requests if request.guest == guest)
    namesakes = old & others
    old -= {"", nameless}

    standings.filter(seat__in=numbers).update(name=nameless)
    for number in numbers & room.seats.keys():
        room.seats[number].change(name=nameless)
    said = Q(guest=guest) | Q(name__in=old - namesakes, watching=False)
    room.chat_changed = bool(messages.filter(said).update(name=nameless))
    snapshot.requests = [
        replace(request, name=nameless)
        if request.guest == guest or request.seat in numbers
        else request
        for request in snapshot.requests
    ]
    renamed = dict.fromkeys(old - namesakes, nameless)
    log = [
        replace(
            line,
            who=renamed.get(line.who, line.who),
            others=tuple(renamed.get(other, other) for other in line.others),
        )
        for line in snapshot.log
    ]
    room.rewrite_log(log)
