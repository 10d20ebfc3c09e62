"""A name never turns the text around it, and is kept from the browser's translation."""

import re

import pytest

from engine.rules import PRESETS
from tables.wording.sentences import Name
from tests.tables.party import Party

NAMES = ("שלום!", "דנה!", "רון!")
SLOTS = ("panel", "menu-items", "hosting", "controls", "chat")


@pytest.mark.parametrize("stage", ["lobby", "hand"])
def test_every_name_in_the_panels_the_menu_and_the_chat_stands_apart(stage):
    host, guest, watcher = NAMES
    rules = PRESETS["california"]
    party = Party(host, guest, rules=rules, computers=["casual"], clock=0, start=False)
    party.connect(watcher)
    party.send(watcher, "say", text="hello", name=watcher)
    if stage == "hand":
        party.start()
    party.disconnect(guest)
    party.send("new", "reclaim", seat=1)

    screens = [party.news.screen(person, "en-gb") for person in party.names]
    html = "".join(screen[slot] for screen in screens for slot in SLOTS)

    for name in (*NAMES, "Bo"):
        isolated = Name(name).__html__()
        assert isolated in html
        assert name not in re.sub("<[^>]*>", "", html.replace(isolated, ""))
