"""A short match and its review in the other two engines, against a friend."""

import os
from pathlib import Path

import pytest

from tests.browser.engines import Firefox, RemotePlayer, WebKit
from tests.browser.layout import faults_in_play
from tests.browser.player import DESK, PHONE
from tests.engine.helpers import stacked_pack

RIGHT_ARROW, END = "\ue014", "\ue010"


@pytest.fixture(params=[Firefox, WebKit])
def engine(request, tmp_path):
    with request.param(tmp_path) as browser:
        browser.start()
        yield browser


def test_a_match_is_played_and_reviewed(engine, site, sam):
    sizes = [PHONE, DESK]

    def look(name, *, is_in_play=False):
        sizes.reverse()  # It starts at the size that it has, since resizing is slow.
        for size in sizes:
            engine.resize(*size)  # WebKit's window stays at least 447 px wide.
            ann.wait_for(f"innerHeight == {size[1]}")
            ann.wait_for(f"!window.talk || talk.offsetWidth > 0 == {int(size == DESK)}")
            assert engine.evaluate("document.documentElement.scrollWidth <= innerWidth")
            if is_in_play:
                assert faults_in_play(engine.evaluate) == []
            if folder := os.environ.get("SCREENSHOTS"):
                picture = Path(folder, f"{type(engine).__name__}-{name}-{size[0]}.png")
                picture.write_bytes(engine.screenshot())

    site.rig(packs=[stacked_pack(["Qh Jh 5d 3c 2s", "Ks 8h 6d 4c As"], "3h")])
    ann = RemotePlayer(engine)
    engine.go(sam.open_table(Starting_chips="30", Clock="No clock"))
    ann.wait_for("room.dataset.connection == 'socket'")
    engine.evaluate("document.getElementById('sit-name').focus()")
    ann.type("Ann")
    look("lobby")
    ann.press("Take a seat")
    sam.sees("Ann")
    sam.do("start")
    ann.press("Got it")
    ann.press("Table menu")
    look("menu")
    ann.press("Close")
    ann.press("King of spades")
    look("turn", is_in_play=True)
    ann.press("Call 5")
    sam.decide("Check")
    sam.decide("Stand pat")
    ann.press("Draw 1")
    ann.sees("8-6-4-3-A")
    sam.decide("Bet 20")
    ann.wait_for("document.querySelector('#call button:not([aria-disabled])') != null")
    ann.type("c")
    ann.sees("Ann wins the pot, 60")
    ann.press("See who won")
    look("final")

    ann.press("Review")
    ann.sees("Your play")
    look("match")
    ann.press("Replay from the start")
    ann.sees("Ann needs 5 to call")
    ann.wait_for("scrubber.ariaValueText")
    ann.type(RIGHT_ARROW)
    ann.wait_for("now.innerText.includes('Ann calls 5.')")
    ann.type(END)
    ann.wait_for("now.innerText.includes('Ann wins the pot, 60')")
    ann.wait_for("document.querySelectorAll('#transcript .verdict').length == 3")
    look("replayer")

    assert engine.errors == []
