import json

import pytest

from engine.rules import PRESETS, Betting, Rules
from tables.guards import limits, parsing
from tables.models import GameRecord, HandRecord, StandingRecord
from tables.play import commands
from tests.engine.helpers import stacked_pack
from tests.refusing import refused
from tests.tables.party import Party, visitor


@pytest.fixture
def party(rng):
    """Sam deals and acts first."""
    rng.rig(packs=[stacked_pack(["Ks 8h 6d 4c As", "Qh Jh 5d 3c 2s"], "3h 7d")])
    return Party("Ann", "Sam")


@pytest.mark.parametrize(
    ("sender", "do", "fields", "reason"),
    [
        ("Ann", "check", {}, "It is not your turn."),
        ("Wes", "call", {}, "You have no seat at this table."),
        ("Sam", "check", {}, "It costs 5 to stay in."),
        ("Sam", "raise", {"amount": "30"}, "A raise must be to 20."),
        ("Sam", "raise", {}, "The amount must be a whole number of chips, like 40 or 1,000."),
        ("Sam", "draw", {}, "It is time to bet, not to draw."),
        ("Sam", "ready", {}, "The hand is still being played."),
        ("Sam", "call", {"decision": "0"}, "The table had already moved on, so that did nothing."),
        ("Sam", "stop", {"game": 1}, "Only the host can do that."),
    ],
)
def test_a_wrong_move_changes_nothing_and_gets_its_reason(party, sender, do, fields, reason):
    assert party.refusal(sender, do, **fields) == reason


def test_a_second_tap_on_raise_does_not_answer_the_re_raise(party):
    decision = party.room.decision_id
    party.send("Sam", "raise", amount="20", decision=decision)
    party.send("Ann", "raise", amount="30")

    assert "moved on" in party.refusal("Sam", "raise", amount="40", decision=decision)
    assert party.match.hand.round.bet == 30


def test_a_decision_from_the_last_match_is_stale_in_the_next(party):
    decision = party.room.decision_id
    party.send("Ann", "stop", game=party.room.table.game_id)
    party.start()

    assert party.room.decision_id.partition(".")[2] == decision.partition(".")[2]
    assert "moved on" in party.refusal(party.turn, "call", decision=decision)


def test_every_ready_press_shares_one_decision_and_one_hand_is_dealt():
    names = ("Ann", "Sam", "Kit", "Lee")
    party = Party(*names)
    party.finish_hand()
    decision = party.room.decision_id

    for name in names:
        assert party.match.hand.number == 1
        party.send(name, "ready", decision=decision)

    assert party.match.hand.number == 2
    assert "moved on" in party.refusal("Ann", "ready", decision=decision)


@pytest.mark.parametrize(
    ("fields", "drawn"), [({}, 0), ({"cards": "Ks"}, 1), ({"cards": ["Ks", "8h"]}, 2)]
)
def test_checkboxes_arrive_absent_alone_or_as_a_list(party, fields, drawn):
    party.play_until(lambda match: match.hand.phase == "draw")
    party.send("Ann", "draw", **fields)
    assert len(party.match.hand.player(0).discards) == drawn


@pytest.mark.parametrize("cards", [["Qh"], ["Ks", "Ks"], ["nonsense"], [""]])
def test_only_cards_in_the_hand_can_be_thrown(party, cards):
    party.play_until(lambda match: match.hand.phase == "draw")
    assert "thrown away" in party.refusal("Ann", "draw", cards=cards)


@pytest.mark.parametrize(
    "typed_amount", [" 1,000 ", "1 000", "1\u00a0000", "1'000", "１０００", "1000.00", 1000]
)
def test_an_amount_is_read_as_a_person_means_it(typed_amount):
    party = Party("Ann", "Sam", rules=Rules(betting=Betting.NO_LIMIT, starting_chips=5000))
    party.send(party.turn, "raise", amount=typed_amount)
    assert party.match.hand.round.bet == 1000


@pytest.mark.parametrize("amount", ["1,00", "20.5", "-20", "", "lots", "9" * 99])
def test_an_unreadable_amount_is_named_as_the_cause(amount):
    party = Party("Ann", "Sam", rules=PRESETS["no-limit"])
    assert "a whole number of chips" in party.refusal(party.turn, "raise", amount=amount)


@pytest.mark.parametrize("amount", ["0", "19", "501"])
def test_an_amount_out_of_range_gets_the_range(amount):
    party = Party("Ann", "Sam", rules=PRESETS["no-limit"])
    reason = party.refusal(party.turn, "raise", amount=amount)
    assert reason == "A raise must be to between 20 and 500."


@pytest.mark.parametrize(
    "message",
    [
        b"",
        b"\xff\xfe",
        b"[]",
        b"null",
        b"[" * 4000,
        b'{"do": "cheat"}',
        b'{"do": "move", "decision": ""}',
        b'{"do": "call"}',
        b'{"do": "call", "decision": 7}',
        b'{"do": "say", "text": "\\ud800"}',
        b'{"do": "say", "text": "\xed\xa0\x80"}',
        b'{"do": "remove", "seat": -1}',
        b'{"do": "remove", "seat": 1e400}',
        b'{"do": "set_clock", "seconds": 1}',
    ],
)
def test_a_malformed_message_is_refused(message):
    with refused("not understood"):
        commands.decode(message)


def test_an_oversized_message_is_refused_with_the_limit():
    message = json.dumps({"do": "say", "text": "a" * limits.MESSAGE_BYTES}).encode()
    with refused("4,096 bytes", limits.LimitError):
        commands.decode(message)


def test_a_match_is_recorded_hand_by_hand_with_its_standings():
    party = Party("Ann", "Sam", computers=["casual"])
    party.finish_match()

    match = GameRecord.objects.get()
    assert (match.ending, match.ended_at is not None) == ("finished", True)
    assert list(match.hands.values_list("number", flat=True)) == [1, 2, 3, 4, 5, 6]
    assert HandRecord.objects.last().events == party.match.hand.events
    assert HandRecord.objects.last().holders == {0: visitor("Ann").person, 1: visitor("Sam").person}
    assert dict(match.standings.values_list("seat", "chips")) == dict(party.match.hand.stacks)
    assert StandingRecord.objects.get(alias__name="Bo").level == "casual"
    assert StandingRecord.objects.get(people=visitor("Sam").person).name == "Sam"


def test_the_showdown_stays_up_until_the_person_is_ready(time):
    party = Party("Ann", computers=["regular", "regular"])
    party.finish_hand()

    time.passes(3600)
    party.tick()

    assert party.match.hand.is_over
    party.send("Ann", "ready")
    assert party.match.hand.number == 2


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("  Al  ", "Al"),
        ("Al\n\tB", "Al B"),
        ("Zoe\u0308", "Zoë"),
        ("\u202eAl\x00", "Al"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("\u200d \u200b", ""),
    ],
)
def test_a_name_is_cleaned_and_otherwise_kept(text, name):
    assert parsing.name(text) == name
