"""Why the site says no. `wording.refusals` has the sentence for each cause."""

from enum import Enum, auto


class StoredFormatError(Exception):
    """A stored value is not of this release. The message names no data, so it can be logged."""


class Why(Enum):
    # Messages and moves
    NOT_UNDERSTOOD = auto()
    SOCKET_ONLY = auto()
    NOT_CONNECTED = auto()
    NO_COOKIE = auto()
    MOVED_ON = auto()
    PAUSED = auto()
    AWAY = auto()
    NO_CARDS = auto()
    NOT_AN_AMOUNT = auto()
    NO_GAME = auto()
    NOT_IDLE = auto()
    NO_VOTE = auto()

    # Seats
    NO_SEAT = auto()
    SEAT_EMPTY = auto()
    SEATED_ALREADY = auto()
    NAME_TOO_LONG = auto()
    LOCKED = auto()
    REMOVED = auto()
    REMOVED_AND_LOCKED = auto()
    BEING_REMOVED = auto()
    ASKED_ALREADY = auto()
    TURNED_DOWN = auto()
    NOBODY_TO_ASK = auto()
    REQUEST_GONE = auto()
    COMPUTERS_SEAT = auto()
    NOT_DEALT_IN = auto()
    SITTING_OUT_ALREADY = auto()
    BACK_ALREADY = auto()
    SEAT_ON_LOAN = auto()
    SEAT_BORROWED = auto()
    CLAIMING_A_LENT_SEAT = auto()
    REMOVED_BORROWER = auto()
    SEAT_IN_DISPUTE = auto()
    NOTHING_TO_TAKE_BACK = auto()
    DEAD_SEAT_LINK = auto()

    # The host
    HOST_ONLY = auto()
    STARTED_ALREADY = auto()
    STOPPED_ALREADY = auto()
    GAME_RUNNING = auto()
    SEATS_CHANGED = auto()
    SEATS_TAKEN = auto()
    SET_ALREADY = auto()
    NOT_A_COMPUTER = auto()
    COMPUTER_PLAYS_ALREADY = auto()
    PERSON_IS_HERE = auto()
    SEAT_IS_OUT = auto()
    PEOPLE_STILL_PLAY = auto()
    OUTVOTED = auto()
    UNLISTED_BY_OPERATOR = auto()
    COMPUTER_AS_HOST = auto()
    HOST_ALREADY = auto()
    ACTING_HOST_PASSING_ROLE = auto()
    ACTING_HOST_REMOVING_HOST = auto()

    # Chat
    CHAT_OFF = auto()
    WATCHERS_SILENT = auto()
    REMOVED_AND_SILENT = auto()
    EMPTY_MESSAGE = auto()
    MESSAGE_GONE = auto()
    MUTING_ONESELF = auto()

    # Devices and histories
    DEAD_DEVICE_LINK = auto()
    DEAD_RECOVERY_LINK = auto()
    DEAD_HISTORY_LINK = auto()
    JOIN_LAPSED = auto()
    IN_ONE_GAME = auto()
    NO_SUCH_DEVICE = auto()
    ONLY_DEVICE = auto()
    NOT_THE_HOLDER = auto()

    # The operator and the site
    CLOSED = auto()
    BLOCKED = auto()
    DATABASE_DOWN = auto()
    BUSY = auto()
    TABLE_STALLED = auto()
    LATER_RELEASE = auto()

    # Limits
    MESSAGE_TOO_LARGE = auto()
    FORM_TOO_LARGE = auto()
    TOO_MANY_MESSAGES = auto()
    CHAT_TOO_LONG = auto()
    TOO_MUCH_CHAT = auto()
    TOO_MANY_MUTES = auto()
    TOO_MANY_REQUESTS = auto()
    TOO_MANY_TABS = auto()
    TOO_MANY_WATCHERS = auto()
    TOO_MANY_TABLES = auto()
    TOO_MANY_CONNECTS = auto()
    TOO_MUCH_COACHING = auto()
    TOO_MANY_LOGINS = auto()
    NETWORK_PAGES = auto()
    NETWORK_TABLES = auto()
    NETWORK_CONNECTS = auto()
    NETWORK_DOWNLOADS = auto()
    NETWORK_LINKS = auto()
    NETWORK_JOINS = auto()
    NETWORK_NAME_REMOVALS = auto()
    NETWORK_LOGINS = auto()
