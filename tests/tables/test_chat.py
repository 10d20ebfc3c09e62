from tables.guards import limits
from tables.models import Message
from tests.tables.party import Party, client_of


def test_watchers_chat_only_between_matches_unless_the_host_allows_it():
    party = Party("Ann", "Sam", start=False)
    party.send("Wes", "say", text="  good\nluck ")
    assert "Someone watching good luck" in party.text("Ann")

    party.start()
    assert "when the game is over" in party.refusal("Wes", "say", text="he has a six")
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


def test_a_clock_that_steps_back_silences_nobody(time):
    party = Party("Ann", "Sam")
    for number in range(limits.CHAT_MESSAGES):
        party.send("Sam", "say", text=str(number))
    time.passes(-3600)
    party.send("Sam", "say", text="still here")
    assert "still here" in party.text("Ann")


def test_a_watcher_gives_a_name_once_and_cannot_pass_for_a_player():
    party = Party("Ann", "Sam", start=False)
    assert ['id="say-name"' in party.html(name) for name in ("Wes", "Sam")] == [True, False]
    party.send("Wes", "say", text="one", name=" Wes ")
    party.send("Wes", "say", text="two")
    party.send("Wes", "say", text="three", name="Ann")
    party.send("Sam", "say", text="four", name="Ann")

    chat = "Wes watching one Wes watching two Ann (2) watching three Sam four"
    assert chat in party.text("Ann")
    assert "20 characters" in party.refusal("Wes", "say", text="five", name="x" * 21)


def test_a_page_that_is_loading_holds_no_muted_words():
    party = Party("Ann", "Sam", start=False)
    party.send("Sam", "say", text="an insult")
    for reader in ("Ann", "Wes"):
        party.send(reader, "mute", message=Message.objects.get().pk, on=True)
    party.disconnect("Ann")

    pages = [client_of(name).get(party.url).text for name in ("Ann", "Wes", "Kit")]

    assert ["an insult" in page for page in pages] == [False, False, True]
