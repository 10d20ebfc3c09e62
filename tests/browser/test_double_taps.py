"""A second tap does nothing."""

from playwright.sync_api import expect

from tests.browser.player import DESK, finish_match

# Presses each new button the instant that it appears, as the second half of a double tap would.
TAP_AT_ONCE = """(selector) => room.addEventListener("table:update", () => {
  const control = document.querySelector(selector);
  window.tapped = Boolean(control);
  control.click();
}, {once: true})"""


def test_a_double_tap_does_not_stand_pat(ann, sam, heads_up):
    heads_up(ann, sam)
    sam.decide("Raise to 20")
    ann.waits_for_decision()
    ann.page.evaluate(TAP_AT_ONCE, "#draw button")

    ann.button("Call 10").dblclick()

    ann.checkbox("King of spades").check()
    ann.decide("Draw 1")
    assert ann.page.evaluate("tapped")
    expect(ann.log).to_contain_text("Ann draws one.")


def test_a_double_tap_does_not_choose_a_pre_action(player, friend, heads_up):
    ann, sam = friend("Ann"), player("Sam", DESK)
    heads_up(ann, sam)
    sam.page.evaluate(TAP_AT_ONCE, ".pre-actions input")
    sam.decide("Call 5")
    assert sam.page.evaluate("tapped")
    expect(sam.checkbox("Check/fold")).not_to_be_checked()


def test_a_double_tap_removes_one_computer(ann):
    ann.open_table()
    for name in ("Bo", "Cleo"):
        ann.press("Add a computer")
        expect(ann.button(f"Remove {name}")).to_be_enabled()
    ann.page.evaluate(TAP_AT_ONCE, "#panel .roster [data-command] button")

    ann.press("Remove Bo")
    ann.press("Start match")

    expect(ann.page.locator(".seat .name")).to_have_text(["Ann", "Cleo"])


def test_a_form_is_sent_once_however_often_it_is_tapped(site, ann):
    ann.page.goto(site.url)
    taps = ann.button("Open a table").evaluate("""button => {
      const sent = [];
      addEventListener("submit", (event) => {
        sent.push(!event.defaultPrevented);
        event.preventDefault();
      });
      button.click();
      button.click();
      return sent;
    }""")
    assert taps == [True, False]


def test_a_double_tap_on_the_last_free_seat_does_not_start_the_match(ann):
    ann.open_table(Seats="3")
    ann.press("Add a computer")
    expect(ann.button("Start match")).to_be_enabled()
    expect(ann.button("Add a computer")).to_be_enabled()
    ann.page.evaluate(TAP_AT_ONCE, "#start button")

    ann.press("Add a computer")
    ann.press("Remove Bo")

    expect(ann.page.locator("#panel .who b")).to_have_text(["Ann", "Cleo"])
    assert (ann.page.evaluate("tapped"), ann.stage) == (True, "lobby")


def test_a_double_tap_leaves_a_dialog_open(ann):
    ann.open_table()
    ann.button("Table menu").dblclick()
    ann.press("Keys")
    ann.sees("Mark a card to throw away")


def test_a_double_tap_on_the_last_move_does_not_open_the_review(player, friend, heads_up):
    ann, sam = friend("Ann"), player("Sam", DESK)
    url = heads_up(ann, sam, Starting_chips="10")
    sam.decide("Call 5")
    ann.decide("Stand pat")
    sam.waits_for_decision()
    sam.page.evaluate(TAP_AT_ONCE, "#panel a")
    sam.page.evaluate("addEventListener('click', (e) => (window.ignored = e.defaultPrevented))")

    sam.button("Stand pat").click()

    finish_match(sam)
    assert (sam.page.evaluate("tapped && ignored"), sam.page.url) == (True, url)
    sam.page.get_by_role("link", name="Review", exact=True).click()
    sam.sees("Sam won")
