"""A message that changes nothing writes nothing, and tells nobody."""

import json
from contextlib import suppress

import pytest
from django.db import connection
from django.db.transaction import atomic, set_rollback
from django.test.utils import CaptureQueriesContext

from engine.refusals import RefusedError
from engine.rules import PRESETS
from tables.models import Alias, Message, Mute, Seat
from tables.play import commands, dispatch
from tests.tables.party import Party, client_of, visitor
from tests.tables.test_careless_people import leaves

KINDS = leaves(commands.Command)


def messages(kind, room):
    """Well-formed ones, with each switch both ways."""
    fields = {
        "decision": room.decision_id,
        "amount": "20",
        "name": "Wes",
        "text": "hello",
        "seat": 2,
        "yes": True,
        "after": room.table.game_id or 0,
        "game": room.table.game_id or 0,
        "most": 2000,
        "level": "regular",
        "asker": room.tag(visitor("Wes").person),
        "seconds": 30,
        "chat": "seated",
        "beat": "",
        "at": "",
        "count": 2,
        "face": 3,
        "colour": 2,
        "message": Message.objects.get().pk,
    }
    tag = kind.__struct_config__.tag
    switches = (False, True) if "on" in kind.__struct_fields__ else (None,)
    sent = (json.dumps(fields | {"do": tag, "on": on}).encode() for on in switches)
    return [commands.decode(message) for message in sent]


def contents(party):
    """All that a message could change, without the marks that saving itself leaves."""
    row = vars(party.room.table)
    marks = ("_state", "version", "changed_at")
    return (
        {name: value for name, value in row.items() if name not in marks},
        list(Seat.objects.values_list()),
        Message.objects.count(),
        Mute.objects.count(),
        list(Alias.objects.values_list()),
    )


@pytest.mark.parametrize("stage", ["lobby", "hand", "final", "ring"])
def test_every_command_writes_only_if_it_changes_something(
    stage, time, django_capture_on_commit_callbacks
):
    party = Party(
        "Ann",
        "Sam",
        rules=PRESETS["california"],
        computers=["regular"],
        start=False,
        format="ring" if stage == "ring" else "match",
    )
    party.send("Sam", "say", text="hello")
    if stage != "lobby":
        party.start()
    party.send("Kit", "sit", name="Kit")
    if stage in ("hand", "final"):
        party.admit("Kit")
    if stage == "final":
        party.stop()
    harmless = set()

    def send_twice(sender, command):
        for _ in range(2):
            before = contents(party)
            with (
                django_capture_on_commit_callbacks() as published,
                CaptureQueriesContext(connection) as queries,
            ):
                dispatch.submit(party.table.pk, sender, command)
            verbs = {query["sql"].split()[0] for query in queries}
            if contents(party) == before:
                assert not verbs & {"INSERT", "UPDATE", "DELETE"}, command
                assert not published, command
                harmless.add(type(command))
            else:
                assert len(published) == 1, command

    every = [command for kind in KINDS for command in messages(kind, party.room)]
    for sender in map(visitor, ("Ann", "Kit", "Wes")):
        for command in every:
            with atomic():
                with suppress(RefusedError):
                    send_twice(sender, command)
                set_rollback(True)

    assert {commands.Withdraw, commands.Mute, commands.RevokeSeatLink} <= harmless


def test_saving_the_same_terms_again_changes_nothing():
    party = Party("Ann", start=False)
    client_of("Ann").post(f"{party.url}terms", {"length": "20"})
    version = party.room.table.version
    assert client_of("Ann").post(f"{party.url}terms", {"length": "20"}).url == party.url
    assert party.room.table.version == version
