"""People's real browsers: other keyboards, translators, blocked cookies and iPhones."""

from playwright.sync_api import expect

from tables.guards import amounts

HEBREW = "שרה!"
_TEXTS = """[...document.querySelectorAll("body *")].flatMap((element) => [...element.childNodes])
  .filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim())"""
# As Chrome's does, but into the same words.
TRANSLATE = f"""{_TEXTS}.filter((text) => text.parentElement.translate).forEach((text) => {{
  const font = document.createElement("font");
  text.replaceWith(font);
  font.append(text);
}})"""
# The announcer is only ever heard.
UNPROTECTED = f"""{_TEXTS}.filter(({{data, parentElement: holder}}) => {{
  if (holder.closest("#announcer")) return false;
  if (data.includes("{HEBREW}")) return holder.translate || !holder.matches("bdi");
  return holder.translate && /^[AKQJ]$|(\\w-){{4}}/.test(data);
}}).map((text) => text.parentElement)"""
WAKE_LOCK_AFTER_A_TAP = """
  window.locks = [];
  addEventListener("click", () => (window.wasTapped = true), true);
  WakeLock.prototype.request = async () => {
    if (!window.wasTapped) throw new DOMException("", "NotAllowedError");
    locks.push({released: false, release() { this.released = true; }});
    return locks.at(-1);
  };
"""


def strike(person, key, code):
    person.page.dispatch_event("body", "keydown", {"key": key, "code": code})


def test_keys_work_on_other_layouts(player, friend, heads_up):
    ann, sam = friend("Ann"), player("Sam")
    heads_up(ann, sam)
    assert sam.has_decision
    strike(sam, "&", "Digit1")  # AZERTY
    strike(sam, ",", "KeyM")
    strike(sam, "u", "KeyF")  # Dvorak
    strike(sam, "с", "KeyC")  # Russian

    expect(sam.log).to_contain_text("Sam calls 5.")
    expect(sam.page.get_by_role("checkbox", name="Queen of hearts")).to_be_checked()
    assert not sam.page.evaluate("preferences.values.muted")


def test_the_page_reads_an_amount_as_the_server_does(site, player):
    typed = ["30", " 1,000 ", "1  000", "1,000.00", "٣٠", "١٬٠٠٠", "३०", "３０", "\u200f30"]
    typed += ["", "-5", "1.5", "1,00", "0,500", "1,000 000", "3²", "1e3", "9" * 10]
    ann = player()
    ann.page.goto(site.url)
    module = ann.page.locator("script[src$='terms.js']").get_attribute("src")

    read = ann.page.evaluate(
        "async ([module, typed]) => typed.map((await import(module)).chips)",
        [module.replace("terms", "chips"), typed],
    )

    assert read == [amounts.chips(text) for text in typed]


def test_a_translated_table_can_be_played(player):
    ann = player("Ann")
    ann.play_computers(Computers="1", Rules="No-limit")
    ann.button("All in").wait_for()
    ann.page.evaluate(TRANSLATE)

    ann.button("All in").locator("font").click()

    ann.decide("Raise to 500")


def test_names_keep_their_direction_and_neither_they_nor_ranks_are_translated(
    site, player, friend, heads_up
):
    def unprotected():
        return ann.page.evaluate(f"{UNPROTECTED}.map((holder) => holder.outerHTML)")

    ann, sara = player("Ann"), friend(HEBREW)
    url = heads_up(ann, sara)
    sara.say("Good luck")
    expect(ann.page.locator("#overheard bdi")).to_have_text(HEBREW)
    sara.decide("Call 5")
    ann.sees("Your turn")
    assert unprotected() == []
    ann.decide("Raise to 20")
    sara.decide("Fold")
    ann.stop_match()
    ann.sees("Final standings")
    assert unprotected() == []
    ann.page.goto(f"{url}review")
    for address in (
        ann.page.url,
        f"{ann.page.url}1/",
        f"{site.url}/matches/",
        f"{site.url}/rules/",
    ):
        ann.page.goto(address)
        expect(ann.page.locator("[hx-trigger^=load]")).to_have_count(0)
        assert unprotected() == []


def test_a_browser_that_blocks_cookies_is_told_before_it_sits(site, player):
    def without_cookies(route):
        response = route.fetch()
        sam.page.context.clear_cookies()
        headers = {name: value for name, value in response.headers.items() if name != "set-cookie"}
        route.fulfill(response=response, headers=headers)

    ann, sam = player("Ann"), player("Sam")
    url = ann.open_table()
    expect(ann.page.get_by_text("blocks cookies")).to_be_hidden()
    sam.expected_errors = "WebSocket|Failed to load"
    sam.page.route(lambda address: address in (url, f"{site.url}/"), without_cookies)

    for address in (site.url, url):
        sam.page.goto(address)
        sam.sees("This browser blocks cookies")
    expect(sam.button("Take a seat")).to_be_hidden()


def test_a_wake_lock_that_was_refused_is_asked_for_again_on_a_tap(player):
    ann = player("Ann")
    ann.page.add_init_script(WAKE_LOCK_AFTER_A_TAP)
    ann.play_computers(Computers="1")
    assert ann.page.evaluate("locks.length") == 0

    ann.page.locator(".pot").click()

    ann.wait_for("locks.length")
    ann.stop_match()
    ann.wait_for("locks[0].released")
    assert ann.page.evaluate("locks.length") == 1


def test_the_page_follows_the_device_unless_a_theme_is_chosen(site, player):
    light, dark = "rgb(244, 239, 227)", "rgb(15, 21, 19)"
    page = player().page
    page.goto(f"{site.url}/privacy/")
    for device, choice, colour in (
        ("light", "", light),
        ("dark", "", dark),
        ("dark", "light", light),
        ("light", "dark", dark),
    ):
        page.emulate_media(color_scheme=device)
        page.get_by_role("combobox", name="Page").select_option(choice)
        expect(page.locator("html")).to_have_css("background-color", colour)
    expect(page.get_by_text("too old")).to_be_hidden()
