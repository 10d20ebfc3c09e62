"""A person at a browser, who finds controls by the names that they see."""

import re
from pathlib import Path
from urllib.parse import urljoin

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tables.web.forms import OpeningForm

PHONE = (360, 640)
DESK = (1440, 900)
#: What Chromium itself prints when the network or the server is gone.
NETWORK_ERRORS = "WebSocket connection|Failed to load resource"
#: An init script that lists the page's WebSockets in `sockets`.
RECORD_SOCKETS = """window.sockets = [];
  window.WebSocket = class extends WebSocket {
    constructor(url) { sockets.push(super(url)); }
  }"""

# It thinks first, as `Player.think` does.
_DECISION = """testClock.runTimeouts(1000),
  document.querySelector("[data-decision]:not(:has(.sent, [aria-disabled]))")?.dataset.decision"""
_WELCOMED = """if (location.host) localStorage.lowball ??= '{"welcomed": true}'"""
# Playwright's own waiting backs off, which adds up over the decisions of a whole match.
_WAIT = """async () => {
  for (const until = performance.now() + 20000; performance.now() < until; ) {
    const value = (%s);
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}"""
_AXE = """async () => (await axe.run({resultTypes: ["violations"]})).violations
  .map(({id, nodes}) => [id, nodes.map((node) => node.target)])"""
_POST_HOME_FORM = """async (fields) => {
  const home = await (await fetch("/")).text();
  fields.csrfmiddlewaretoken = home.match(/csrfmiddlewaretoken" value="(\\w+)/)[1];
  const add = (parent, tag, traits) =>
    parent.appendChild(Object.assign(document.createElement(tag), traits));
  const form = add(document.body, "form", {method: "post", action: "/"});
  for (const [name, value] of Object.entries(fields)) add(form, "input", {name, value});
  setTimeout(() => form.submit());
}"""
PASSIVE = re.compile(r"^(Check|Call|Draw|Stand pat|Ready)")


def _by_label(choices):
    """A match is a short one."""
    choices = choices if "Format" in choices else {"Hands": "6"} | choices
    return {label.replace("_", " "): choice for label, choice in choices.items()}


def as_posted(choices):
    fields = {str(field.label): (name, field) for name, field in OpeningForm.base_fields.items()}
    form = {}
    for label, choice in _by_label(choices).items():
        name, field = fields[label]
        values = {str(words): value for value, words in getattr(field, "choices", ())}
        form[name] = str(values[choice] if values else choice)
    return form


class Player:
    def __init__(self, chromium, url, name, size, *, first_visit=False, **options):
        self.url, self.name = url, name
        self.errors = []
        self.expected_errors = "^$"
        options.setdefault("reduced_motion", "reduce")  # With no GPU, motion is slow to draw.
        options.setdefault("service_workers", "block")  # It would hide requests from `route`.
        context = chromium.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        context.set_default_timeout(20_000)
        context.add_init_script(path=Path(__file__).with_name("clock.js"))
        if not first_visit:
            context.add_init_script(_WELCOMED)
        context.on("console", lambda m: m.type == "error" and self.errors.append(m.text))
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        self.page = context.new_page()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def offers(self, name):
        return self.button(name).count() > 0

    def checkbox(self, name):
        return self.page.get_by_role("checkbox", name=name)

    @property
    def log(self):
        return self.page.locator("#log")

    def wait_for(self, expression):
        """The first true value of this JavaScript."""
        value = self.page.evaluate(_WAIT % expression)
        assert value, f"{expression} stayed false"
        return value

    def think(self, seconds=1):
        """Run the page's timeouts early. In a second the tap guard ends, and pre-actions fire."""
        self.page.evaluate("ms => testClock.runTimeouts(ms)", seconds * 1000)

    def let_time_pass(self, seconds):
        """On this page's clock alone. A socket that owes a reply may then be taken for dead."""
        self.page.evaluate("ms => testClock.moveDate(ms)", seconds * 1000)
        self.think(seconds)

    def press(self, name):
        self.button(name).wait_for()
        self.think()
        self.button(name).click()

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def is_connected(self, mode="socket"):
        expect(self.page.locator("#room")).to_have_attribute("data-connection", mode)

    def visit(self, url):
        self.page.goto(url)
        self.is_connected()

    def open_from_home(self, button, **choices):
        """Choices go by their labels: `Rules="California", Starting_chips="40"`."""
        self.page.goto(self.url)
        self.page.get_by_label("Your name").fill(self.name)
        self.page.get_by_text("Change", exact=True).click()
        for label, choice in _by_label(choices).items():
            field = self.page.get_by_label(label, exact=True)
            if not field.is_visible():
                self.page.get_by_text("Customise", exact=True).click()
            if field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(label=choice)
            else:
                field.fill(choice)
        self.press(button)
        self.is_connected()
        return self.page.url

    def _post_home_form(self, way, choices):
        """As `open_from_home`, without the cost of showing the page."""
        self.page.goto(urljoin(self.url, "/robots.txt"))
        self.page.evaluate(_POST_HOME_FORM, {"name": self.name, "with": way} | as_posted(choices))
        self.is_connected()
        return self.page.url

    def open_table(self, **choices):
        return self._post_home_form("friends", choices)

    def open_tournament(self, **choices):
        return self.open_table(Format="Tournament", **choices)

    def play_computers(self, **choices):
        return self._post_home_form("computers", choices)

    def join(self, url):
        self.visit(url)
        self.page.get_by_label("Your name").fill(self.name)
        self.press("Take a seat")
        expect(self.button("Take a seat")).to_be_hidden()

    def start_match(self, seated):
        expect(self.page.locator("#panel .who")).to_have_count(seated)
        self.press("Start match")

    def say(self, text):
        field = self.page.get_by_label("Message", exact=True)
        field.fill(text)
        field.press("Enter")
        expect(field).to_have_value("")

    def stop_match(self):
        self.press("Table menu")
        self.think()
        self.page.get_by_text("Stop the match", exact=True).click()
        self.press("Yes, stop the match")

    @property
    def stage(self):
        return self.wait_for("document.querySelector('#state i')?.dataset.stage")

    @property
    def cards(self):
        cards = self.page.locator("#cards .own [aria-label]")
        return cards.evaluate_all("cards => cards.map(card => card.ariaLabel)")

    @property
    def has_decision(self):
        return bool(self.page.evaluate(_DECISION))

    def waits_for_decision(self):
        return self.wait_for(_DECISION)

    def decide(self, name=PASSIVE, key=None):
        """Press a button, or a key, and wait until the table has taken it."""
        decision = self.waits_for_decision()
        if key:
            self.page.keyboard.press(key)
        else:
            self.button(name).click()
        self.wait_for(f"""!document.querySelector('[data-decision="{decision}"]')""")

    def violations(self):
        """What axe finds on the page as it stands."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        return self.page.evaluate(_AXE)


def play_passively(person):
    person.decide()


def fold(person):
    """If they can. It is the quickest way through the rest of a match."""
    person.decide("Fold" if person.offers("Fold") else PASSIVE)


def play_until(done, *players, move=play_passively):
    """Everybody checks, calls, stands pat and presses Ready, until `done()` is true."""
    for _ in range(5000):
        waiting = next((player for player in players if player.has_decision), None)
        if done():
            return
        if waiting:
            move(waiting)
        else:
            at_a_browser = next(player for player in players if isinstance(player, Player))
            at_a_browser.page.evaluate("new Promise(requestAnimationFrame)")
    raise AssertionError("The table never got there.")


def finish_match(*players, move=play_passively):
    play_until(lambda: all(player.stage == "final" for player in players), *players, move=move)
    for player in players:
        player.think(5)  # The last hand stays on show for so long.


def seat_and_start(host, *guests, **choices):
    url = host.open_table(**choices)
    for guest in guests:
        guest.join(url)
    host.start_match(1 + len(guests))
    for player in (host, *guests):
        player.sees("Hand 1 of")
    return url
