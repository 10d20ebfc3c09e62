"""Chat, sound, motion and what a screen reader is told."""

from playwright.sync_api import expect

from tests.browser.player import DESK, RECORD_SOCKETS, play_until

SPIES = """
  window.calls = {};
  const spy = (owner, name, result) => {
    const real = owner[name];
    owner[name] = function (...values) {
      calls[name] = (calls[name] ?? 0) + 1;
      return result ?? real.apply(this, values);
    };
  };
  spy(Element.prototype, "animate");
  spy(AudioScheduledSourceNode.prototype, "start");
  spy(Navigator.prototype, "vibrate", true);
  if (window.WakeLock) spy(WakeLock.prototype, "request", Promise.resolve({release() {}}));
"""


def spied_on(person):
    person.page.context.add_init_script(SPIES)
    return person


def calls(person, name):
    return person.page.evaluate("name => calls[name] ?? 0", name)


def test_chat_survives_a_reload_and_each_person_can_be_muted(player, heads_up):
    ann, sam, wes = player("Ann"), player("Sam", DESK), player("Wes", DESK)
    wes.visit(heads_up(ann, sam))
    wes.sees("Watchers can chat when the game is over.")
    ann.sees("1 watching")

    sam.say("<b>hello</b>")
    expect(ann.page.locator("#unread")).to_have_text("1")
    ann.page.reload()
    ann.press("Log and chat")
    ann.sees("<b>hello</b>")
    ann.is_connected()
    ann.press("Good luck")
    expect(sam.page.locator("#chat")).to_contain_text("Ann Good luck")

    ann.press("Mute Sam")
    sam.say("a taunt")
    expect(ann.page.locator("#chat li")).to_have_count(3)
    expect(ann.page.get_by_text("a taunt")).to_be_hidden()

    ann.press("Table menu")
    ann.page.get_by_role("combobox", name="Chat").select_option(label="Off")
    sam.sees("The host has turned the chat off.")


def test_each_event_is_announced_once_even_across_a_reconnect(site, player, sam, heads_up):
    ann = player("Ann")
    ann.page.add_init_script(RECORD_SOCKETS)
    heads_up(ann, sam)
    announcer = ann.page.locator("#announcer")
    expect(announcer).to_contain_text("You hold King of spades, Eight of hearts")
    sam.decide("Call 5")
    expect(announcer).to_contain_text("Sam calls 5. Your turn. There is no bet to you.")

    with ann.page.expect_websocket():
        ann.page.evaluate("sockets.at(-1).close(4000)")
    ann.is_connected()
    ann.decide("Check")

    expect(announcer).to_contain_text("Ann checks.")
    assert announcer.inner_text().count("Sam calls 5.") == 1


def test_my_turn_in_a_hidden_tab_changes_the_title_and_icon_sounds_and_vibrates(
    player, sam, heads_up
):
    ann = spied_on(player("Ann"))
    heads_up(ann, sam)
    assert calls(ann, "request") == 1
    ann.page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    sounds = calls(ann, "start")

    sam.decide("Call 5")

    expect(ann.page).to_have_title("Your turn · Lowball")
    assert "icon-turn" in ann.page.locator("link[rel=icon]").get_attribute("href")
    assert calls(ann, "start") > sounds
    assert calls(ann, "vibrate") == 1
    ann.decide("Raise to 20")
    expect(ann.page).to_have_title("Lowball")
    sam.decide("Fold")
    expect(ann.page).to_have_title("Ready? · Lowball")


def test_motion_respects_the_setting_and_preferences_are_remembered(player, heads_up):
    ann, sam = spied_on(player("Ann")), spied_on(player("Sam", reduced_motion="no-preference"))
    heads_up(ann, sam)
    ann.press("Table menu")
    ann.page.get_by_label("Mute sounds").check()
    ann.page.get_by_label("Four-colour pack").check()
    ann.page.get_by_role("combobox", name="Page").select_option(label="Dark")
    ann.page.reload()

    play_until(lambda: ann.stage == "draw", ann, sam)

    assert (calls(ann, "animate"), calls(ann, "start")) == (0, 0)
    assert calls(sam, "animate") > 0
    expect(ann.page.locator("html")).to_have_css("color-scheme", "dark")
    colours = ann.page.locator("#cards .card").evaluate_all(
        "all => all.map(c => getComputedStyle(c).color)"
    )
    assert len(set(colours)) == 4


def test_a_first_time_player_gets_the_primer_once(player):
    ann = player("Ann", first_visit=True)
    ann.play_computers()
    expect(ann.page.locator("#welcome li")).to_have_count(3)
    ann.press("Got it")
    ann.page.reload()
    ann.is_connected()
    expect(ann.page.locator("#welcome")).to_be_hidden()

    ann.press("Rules and hand ranking")
    ann.sees("The wheel")
