"""What the tests of a ring game at a table share."""

from msgspec.structs import replace

from engine.actions import Raise
from engine.rules import PRESETS
from tests.engine.helpers import stacked_pack
from tests.tables.party import RingParty, text_of

NO_LIMIT = replace(PRESETS["no-limit"], joker=False)
WHEEL, KING = "5h 4s 3d 2c As", "Ks Qh Jd 9c 8s"


def sam_busts(rng, **terms):
    """Sam has the button."""
    rng.rig(packs=[stacked_pack([WHEEL, KING])])
    party = RingParty("Ann", "Sam", rules=NO_LIMIT, **terms)
    party.act(Raise(500))
    party.finish_hand()
    return party


def ledger(party):
    return text_of(party.news.screens["en-gb"].public["ledger-rows"])
