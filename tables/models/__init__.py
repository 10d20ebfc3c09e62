from tables.models import lookups  # noqa: F401 (it registers itself)
from tables.models.blocks import Block, Mute
from tables.models.people import Device, JoinRequest, Person, PrivateLink, Visitor
from tables.models.presence import Connection, Pulse, SeatingLock, Stall, WorkerPulse
from tables.models.records import (
    GameRecord,
    HandRecord,
    LessonRecord,
    OutcomeRecord,
    StandingRecord,
    StretchRecord,
    TakingRecord,
)
from tables.models.reports import Report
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
    "LessonRecord",
    "Message",
    "Mute",
    "OutcomeRecord",
    "Person",
    "PrivateLink",
    "Pulse",
    "Report",
    "Seat",
    "SeatingLock",
    "Share",
    "Stall",
    "StandingRecord",
    "StretchRecord",
    "Table",
    "TakingRecord",
    "Visitor",
    "WorkerPulse",
]
