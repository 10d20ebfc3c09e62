from tables.models import lookups  # noqa: F401 (it registers itself)
from tables.models.blocks import Block, Mute
from tables.models.chat import Message
from tables.models.learning import AssessmentRecord, DailyDrill, DrillRecord
from tables.models.people import Device, JoinRequest, Person, PrivateLink, Visitor
from tables.models.presence import Connection, Pulse, SeatingLock, Stall, WorkerPulse
from tables.models.records import (
    GameRecord,
    HandRecord,
    OutcomeRecord,
    StandingRecord,
    StretchRecord,
    TakingRecord,
)
from tables.models.reports import Report
from tables.models.seats import Alias, Seat
from tables.models.sharing import Grant, Share
from tables.models.tables import Table

__all__ = [
    "Alias",
    "AssessmentRecord",
    "Block",
    "Connection",
    "DailyDrill",
    "Device",
    "DrillRecord",
    "GameRecord",
    "Grant",
    "HandRecord",
    "JoinRequest",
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
