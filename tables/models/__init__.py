from tables.models import lookups  # noqa: F401 (it registers itself)
from tables.models.blocks import Block
from tables.models.guests import Guest
from tables.models.presence import Connection, Pulse
from tables.models.records import Hand, Match, Standing
from tables.models.tables import Message, Seat, Table

__all__ = [
    "Block",
    "Connection",
    "Guest",
    "Hand",
    "Match",
    "Message",
    "Pulse",
    "Seat",
    "Standing",
    "Table",
]
