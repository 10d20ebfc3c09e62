"""A person at a browser, who finds controls by the names that they see."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = (360, 640)
DESK = (1440, 900)
#: What Chromium itself prints when the network or the server is gone.
NETWORK_ERRORS = "WebSocket connection|Failed to load resource"
#: An init script that lists the page's WebSockets in `sockets`.
RECORD_SOCKETS = """window.sockets = [];
  window.WebSocket = class extends WebSocket {
    constructor(url) { sockets.push(super(url)); }
  }"""

_DECISION = "[data-decision]:not(:has(.sent, [aria-disabled]))"
_WELCOMED = """if (location.host) localStorage.lowball ??= '{"welcomed": true}'"""
# Playwright's own waiting backs off, which adds up over the decisions of a whole match.
_WAIT = """async ([selector, present]) => {
  const until = Date.now() + 20000;
  while (Boolean(document.querySelector(selector)) !== present) {
    if (Date.now() > until) throw new Error(`${selector} stayed ${present ? "absent" : "present"}`);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}"""
_PASSIVE = re.compile(r"^(Check|Call|Draw|Stand pat|Ready)")


class Player:
    def __init__(self, chromium, url, name, size, *, first_visit=False, **options):
        self.url, self.name = url, name
        self.errors = []
        self.expected_errors = "^$"
        options.setdefault("reduced_motion", "reduce")  # With no GPU, motion is slow to draw.
        context = chromium.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        context.set_default_timeout(20_000)
        if not first_visit:
            context.add_init_script(_WELCOMED)
        context.on("console", lambda m: m.type == "error" and self.errors.append(m.text))
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        self.page = context.new_page()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, name):
        self.button(name).click()

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def is_connected(self, mode="socket"):
        expect(self.page.locator("#room")).to_have_attribute("data-connection", mode)

    def visit(self, url):
        self.page.goto(url)
        self.is_connected()

    def _open(self, button, choices):
        self.page.goto(self.url)
        self.page.get_by_label("Your name").fill(self.name)
        for label, choice in ({"Hands": "6"} | choices).items():
            field = self.page.get_by_label(label.replace("_", " "), exact=True)
            if not field.is_visible():
                self.page.get_by_text("Customise", exact=True).click()
            if field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(label=choice)
            else:
                field.fill(choice)
        self.press(button)
        self.is_connected()
        return self.page.url

    def open_table(self, **choices):
        """Choices go by their labels: `open_table(Rules="California", Starting_chips="40")`."""
        return self._open("Open a table", choices)

    def play_computers(self, **choices):
        return self._open("Play the computer", choices)

    def join(self, url):
        self.visit(url)
        self.page.get_by_label("Your name").fill(self.name)
        self.press("Take a seat")
        expect(self.button("Take a seat")).to_be_hidden()

    def stop_match(self):
        self.press("Table menu")
        self.page.get_by_text("Stop the match", exact=True).click()
        self.press("Yes, stop the match")

    @property
    def stage(self):
        return self.page.locator("#state i").get_attribute("data-stage")

    @property
    def cards(self):
        cards = self.page.locator("#cards .own [aria-label]")
        return cards.evaluate_all("cards => cards.map(card => card.ariaLabel)")

    @property
    def has_decision(self):
        return self.page.locator(_DECISION).count() > 0

    def decide(self, name=_PASSIVE, key=None):
        """Press a button, or a key, and wait until the table has taken it."""
        self.page.evaluate(_WAIT, [_DECISION, True])
        decision = self.page.locator(_DECISION).get_attribute("data-decision")
        if key:
            self.page.keyboard.press(key)
        else:
            self.press(name)
        self.page.evaluate(_WAIT, [f'[data-decision="{decision}"]', False])

    def violations(self):
        """What axe finds on the page as it stands."""
        found = Axe().run(self.page).response["violations"]
        return [(v["id"], [node["target"] for node in v["nodes"]]) for v in found]


def play_until(done, *players, move=Player.decide):
    """Everybody checks, calls, stands pat and presses Ready, until `done()` is true."""
    for _ in range(5000):
        waiting = next((player for player in players if player.has_decision), None)
        if done():
            return
        if waiting:
            move(waiting)
        else:
            players[0].page.evaluate("new Promise(requestAnimationFrame)")
    raise AssertionError("The table never got there.")


def finish_match(*players, move=Player.decide):
    play_until(lambda: all(player.stage == "final" for player in players), *players, move=move)


def seat_and_start(host, *guests, **choices):
    url = host.open_table(**choices)
    for guest in guests:
        guest.join(url)
    expect(host.page.locator("#panel .who")).to_have_count(1 + len(guests))
    host.press("Start match")
    for player in (host, *guests):
        player.sees("Hand 1 of")
    return url
