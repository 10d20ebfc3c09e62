"""Whatever a socket sends is carried out or refused."""

import json
from contextlib import suppress

import msgspec
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from engine.refusals import RefusedError
from engine.rules import PRESETS
from tables.guards import limits
from tables.play import commands, dispatch
from tables.wording.refusals import explain
from tests.properties import examples
from tests.tables.party import Party, visitor


def leaves(kind):
    return [leaf for below in kind.__subclasses__() for leaf in leaves(below)] or [kind]


KINDS = leaves(commands.Command)
NOW = "the present decision"
WORDS = ["true", "on", "0", "1", "2", "15", "20", "1e3", "-0", "expert", "off", "As", "Jk", "\0"]
PLAIN = st.sampled_from([*WORDS, True, False, 0, 1, 2, 3, 20, 2**62, 2**63, 10**400])
TEXT = st.text(st.characters(codec=None), max_size=30)
JSON = st.recursive(
    PLAIN | TEXT | st.none() | st.integers() | st.floats(),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(TEXT, inner, max_size=2),
    max_leaves=6,
)


def messages_of(kind):
    """Mostly with fields of the right types, so that they get past the decoder."""
    fields = {}
    for field in msgspec.structs.fields(kind):
        fitting = {str: TEXT, bool: st.booleans()}.get(field.type, PLAIN)
        fitting = st.just(NOW) if field.name == "decision" else fitting
        fields[field.name] = st.tuples(fitting, JSON, st.integers(0, 4)).map(
            lambda drawn: drawn[drawn[2] == 4]
        )
    return st.fixed_dictionaries({"do": st.just(kind.__struct_config__.tag), **fields})


MESSAGES = st.sampled_from(KINDS).flatmap(messages_of)


@examples(300)
@given(
    MESSAGES, st.integers(0, 60), st.integers(0, 3), st.binary(max_size=4) | st.just(b"[" * 3000)
)
def test_any_bytes_are_a_command_or_a_refusal(message, place, cut, inserted):
    sound = json.dumps(message).encode()
    with suppress(RefusedError):
        command = commands.decode(sound[:place] + inserted + sound[place + cut :])
        assert type(command) in KINDS


def test_any_messages_leave_a_table_that_everybody_can_be_shown(db):
    options = {"rules": PRESETS["no-limit"], "computers": ["casual"]}
    parties = [Party("Ann", "Sam", start=start, **options) for start in (False, True)]
    senders = ("Ann", "Sam", "Wes")
    for party in parties:
        party.connect("Wes")

    @examples(60)
    @given(
        st.sampled_from(parties),
        st.lists(st.tuples(st.sampled_from(senders), MESSAGES), min_size=4, max_size=10),
    )
    def check(party, sent):
        limits._counters.cache_clear()
        with transaction.atomic():
            for sender, message in sent:
                encoded = json.dumps(message).replace(NOW, party.room.decision_id).encode()
                try:
                    dispatch.submit(party.table.pk, visitor(sender), commands.decode(encoded))
                except RefusedError as refusal:
                    explain(refusal)
            for name in senders:
                assert b"\0" not in party.html(name).encode()
            transaction.set_rollback(True)

    check()
