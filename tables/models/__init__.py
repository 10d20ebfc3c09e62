from tables.models import lookups  # noqa: F401 (it registers itself)
from tables.models.blocks import Block, Mute
from tables.models.people import Device, JoinRequest, Person, PrivateLink, Visitor
from tables.models.presence import Connection, Pulse, Stall, WorkerPulse
from tables.models.records import GameRecord, HandRecord, StandingRecord
from tables.models.sharing import Grant, Share
from tables.models.tables import Alias, Message, Seat, Table

__all__ = [
    "Alias",
    "Block",
    "Connection",
    "Device",
    "GameRecord",
    "Grant",
    "HandRecord",
    "JoinRequest",
    "Message",
    "Mute",
    "Person",
    "PrivateLink",
    "Pulse",
    "Seat",
    "Share",
    "Stall",
    "StandingRecord",
    "Table",
    "Visitor",
    "WorkerPulse",
]
