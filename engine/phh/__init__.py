"""Hand histories in the Poker Hand History format: writing them, and refereeing them."""

from engine.phh.export import Record, write_hand, write_hands
from engine.phh.referee import Ruling, referee

__all__ = ["Record", "Ruling", "referee", "write_hand", "write_hands"]
