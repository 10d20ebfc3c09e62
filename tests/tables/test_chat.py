from tables.guards import limits
from tests.tables.party import Party


def test_watchers_chat_only_between_matches_unless_the_host_allows_it():
    party = Party("Ann", "Sam", start=False)
    party.send("Wes", "say", text="  good\nluck ")
    assert "Someone watching good luck" in party.text("Ann")

    party.start()
    assert "when the match is over" in party.refusal("Wes", "say", text="he has a six")
    party.send("Ann", "set_chat", chat="everyone")
    party.send("Wes", "say", text="hello again")
    assert "hello again" in party.text("Sam")


def test_the_host_can_turn_the_chat_off():
    party = Party("Ann", "Sam")
    party.send("Sam", "say", text="rude words")
    party.send("Ann", "set_chat", chat="off")
    assert "turned the chat off" in party.refusal("Sam", "say", text="more")
    assert "rude words" not in party.text("Ann")


def test_a_message_must_be_neither_empty_nor_too_long():
    party = Party("Ann", "Sam")
    party.send("Sam", "say", text="🙂" * 200)
    assert "200 characters" in party.refusal("Sam", "say", text="x" * 201)
    assert "Type a message" in party.refusal("Sam", "say", text=" \u200b")


def test_a_flood_of_chat_is_held_back_for_a_while_and_never_stops_a_move(time):
    party = Party("Ann", "Sam")
    talker = party.turn
    for number in range(limits.CHAT_MESSAGES):
        party.send(talker, "say", text=str(number))
    assert "Wait a few seconds" in party.refusal(talker, "say", text="again")
    party.send(talker, "call")

    time.passes(limits.CHAT_SECONDS)
    party.send(talker, "say", text="again")
