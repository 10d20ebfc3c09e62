"""People who press "Play now"."""

from zlib import crc32

from tables.play import opening
from tests.tables.party import RingParty, visitor


def play_now(name, address=None, *, connect=True):
    """Each comes from an address of their own, unless one is given."""
    address = address or f"198.51.100.{crc32(name.encode()) % 250}"
    party = RingParty.at(opening.play_now(visitor(name, address), name).token)
    party.names = _Names(party)
    if connect:
        party.connect(name)
    return party


class _Names(dict):
    """Whoever else has come to the table, by their seat."""

    def __init__(self, party):
        self.party = party

    def __missing__(self, person):
        return self.party.room.seat_of(person).name
