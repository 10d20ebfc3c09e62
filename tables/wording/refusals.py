"""A sentence for every cause of a refusal, the engine's and the site's."""

from enum import Enum

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from engine.actions import Reason
from engine.cards import number_name
from engine.formats.ring import MOST_ENTRANTS
from engine.refusals import Conflict, GameRefusal, HandRefusal, RefusedError
from engine.rules import MAX_BIG_BLIND, MAX_STARTING_CHIPS
from tables.guards.refusals import Why
from tables.wording.sentences import said

_FIXED_FIGURES = {
    "max_big_blind": MAX_BIG_BLIND,
    "max_chips": MAX_STARTING_CHIPS,
    "most_entrants": MOST_ENTRANTS,
}
_SPELT_OUT = ("cap", "still_in")

SENTENCES: dict[Enum, str] = {
    HandRefusal.HAND_OVER: _("The hand is over."),
    HandRefusal.NOT_YOUR_TURN: _("It is not your turn."),
    HandRefusal.TIME_TO_DRAW: _("It is time to draw, not to bet."),
    HandRefusal.TIME_TO_BET: _("It is time to bet, not to draw."),
    HandRefusal.CARD_NOT_HELD: _("Only cards in the hand can be thrown away."),
    HandRefusal.CARD_THROWN_TWICE: _("A card can be thrown away only once."),
    HandRefusal.TOO_SOON_TO_REVEAL: _("Cards can be shown once the hand is over."),
    HandRefusal.NOTHING_TO_REVEAL: _("You have no cards that are still hidden."),
    HandRefusal.WRONG_BET: _("A bet must be {least}."),
    HandRefusal.WRONG_RAISE: _("A raise must be to {least}."),
    HandRefusal.BET_OUT_OF_RANGE: _("A bet must be between {least} and {most}."),
    HandRefusal.RAISE_OUT_OF_RANGE: _("A raise must be to between {least} and {most}."),
    Reason.NOTHING_OWED: _("There is no bet to you."),
    Reason.CHIPS_OWED: _("It costs {price} to stay in."),
    Reason.MUST_OPEN: _("Open for {least} or fold."),
    Reason.TOO_FEW_CHIPS: _("Too few chips to raise."),
    Reason.NOBODY_TO_RAISE: _("Nobody has the chips to call a raise."),
    Reason.CAPPED: _("Capped: {cap} bets with {still_in} seats in."),
    Reason.NOT_REOPENED: _("A short all-in does not reopen the raising."),
    Reason.NO_CHECK_RAISE: _("No check-raise at this table."),
    Reason.ALL_IN_ONLY: _("After {bets} bets in a round, the only raise is all in, to {least}."),
    GameRefusal.SEAT_COUNT: _("A game needs two to six seats."),
    GameRefusal.GAME_OVER: _("The game is over."),
    GameRefusal.HAND_IN_PLAY: _("The hand is still being played."),
    GameRefusal.NOT_AWAITED: _("The next hand does not wait for you."),
    GameRefusal.READY_ALREADY: _("You are ready already."),
    GameRefusal.NO_LATE_ENTRY: _("A match is on. You can sit when it ends."),
    GameRefusal.LATE_ENTRY_CLOSED: _("Late entry has closed. You can sit when this match ends."),
    GameRefusal.ENTERED_ALREADY: _("Nobody enters a match twice. You can sit when this one ends."),
    GameRefusal.FULL: _("Every seat is taken."),
    GameRefusal.NO_SHOWING: _("That is for a ring game or a tournament."),
    GameRefusal.NO_KILL: _("There is no kill at this table."),
    GameRefusal.NOT_WAITING: _("Only somebody who is waiting to be dealt in can kill the pot."),
    GameRefusal.NOT_SEATED: _("That seat has left the game."),
    GameRefusal.LAST_HAND: _("This is the last hand. You can sit when it ends."),
    GameRefusal.LEDGER_FULL: _("This game has had {most_entrants} players, which is all it takes."),
    GameRefusal.STACK_IS_FULL: _("You have the starting chips or more, so you cannot top up."),
    GameRefusal.NO_MORE_TOP_UPS: _("This table allows you no more chips."),
    GameRefusal.ENTRANT_COUNT: _("A tournament takes 2 to 120 entrants."),
    GameRefusal.NEEDS_BLINDS: _("A tournament needs blinds."),
    GameRefusal.TOO_DEEP: _("A tournament starts with 10,000 chips each at most."),
    GameRefusal.CANNOT_DEAL: _("That table cannot deal just now."),
    GameRefusal.ENTRY_CLOSED: _("Entry has closed."),
    GameRefusal.NO_RE_ENTRY: _("You cannot enter this tournament again."),
    Conflict.SEVENS_NEEDS_LIMIT: _("The sevens rule belongs to limit betting only."),
    Conflict.SINGLE_BET_NEEDS_LIMIT: _(
        "A single bet after the draw belongs to limit betting only."
    ),
    Conflict.CHECK_RAISE_BAN_NEEDS_LIMIT: _(
        "A ban on check-raising belongs to limit betting only."
    ),
    Conflict.CAP_NEEDS_LIMIT: _("A cap of five bets belongs to limit betting only."),
    Conflict.BIG_BLIND_OUT_OF_RANGE: _(
        "The big blind must be an even number from 2 to {max_big_blind}."
    ),
    Conflict.ANTE_OUT_OF_RANGE: _("The ante must be 0 or more, and less than the big blind."),
    Conflict.ANTE_MISSING: _("A game of antes alone needs an ante of at least 1."),
    Conflict.TOO_FEW_CHIPS: _("The starting chips must be at least one big blind."),
    Conflict.TOO_MANY_CHIPS: _("The starting chips can be {max_chips} at most."),
    Why.NOT_UNDERSTOOD: _("That message was not understood. Nothing has changed."),
    Why.SOCKET_ONLY: _("That message is for a socket only."),
    Why.NOT_CONNECTED: _("This page has lost its connection, so that did nothing."),
    Why.NO_COOKIE: _(
        "Your browser did not send Lowball’s cookie, so you could not come back to a seat."
        " Allow cookies for this site, and reload the page."
    ),
    Why.MOVED_ON: _("The table had already moved on, so that did nothing."),
    Why.PAUSED: _("The host has paused the game."),
    Why.AWAY: _("You are away. Press “I'm back” first."),
    Why.NO_CARDS: _("You have no cards in this hand."),
    Why.NOT_AN_AMOUNT: _("The amount must be a whole number of chips, like 40 or 1,000."),
    Why.AMBIGUOUS_AMOUNT: _(
        "“{typed}” could be a fraction, or could be {digits}. Type it with digits alone."
    ),
    Why.NO_GAME: _("No game is being played."),
    Why.NOT_IDLE: _("A clock can be started only after five minutes without a move."),
    Why.NO_VOTE: _("Those still in the game can vote once the host has paused for five minutes."),
    Why.NO_SEAT: _("You have no seat at this table."),
    Why.SEAT_EMPTY: _("That seat is empty now."),
    Why.SEATED_ALREADY: _("You have a seat at this table already."),
    Why.EMPTY_NAME: _("Type a name first."),
    Why.NAME_TOO_LONG: _("A name can be {most} characters long at most."),
    Why.LOCKED: _("The host has locked the table."),
    Why.REMOVED: _("The host removed you. You can ask for a seat when this match ends."),
    Why.REMOVED_AND_LOCKED: _("The host removed you, and the table is locked."),
    Why.BEING_REMOVED: _("That seat has been removed, and is only finishing this hand."),
    Why.ASKED_ALREADY: _("You have asked already."),
    Why.TURNED_DOWN: _("The host turned your request down. You can ask again after two minutes."),
    Why.NOBODY_TO_ASK: _(
        "If this was your seat, nobody here can hand it back. Only your recovery link, or another"
        " of your devices, can."
    ),
    Why.REQUEST_GONE: _("That request is no longer open."),
    Why.COMPUTERS_SEAT: _("That is a computer’s seat."),
    Why.NOT_DEALT_IN: _("You are not being dealt in."),
    Why.SITTING_OUT_ALREADY: _("You are sitting out already."),
    Why.BACK_ALREADY: _("You are back already."),
    Why.SEAT_ON_LOAN: _("You have lent your seat at this table, and can take it back."),
    Why.SEAT_BORROWED: _("This seat is lent to you, so you cannot lend it on."),
    Why.CLAIMING_A_LENT_SEAT: _("That seat is on loan. Ask for it when it has gone back."),
    Why.REMOVED_BORROWER: _("The host removed you from this table, so you cannot borrow a seat."),
    Why.SEAT_IN_DISPUTE: _("The earlier host can take that seat back, so it stays in this game."),
    Why.NOTHING_TO_TAKE_BACK: _("You have no seat to take back."),
    Why.DEAD_SEAT_LINK: _(
        "This seat link has been used, replaced or revoked, or its game is over."
        " Make a new one at the table."
    ),
    Why.RING_ONLY: _("That is for a ring game only."),
    Why.MATCH_ONLY: _("That is for a match only."),
    Why.WAITING_ALREADY: _("You are on the waiting list already."),
    Why.TOPPED_UP_ALREADY: _("You have had that top-up already."),
    Why.NOT_LEAVING: _("You are not about to leave."),
    Why.NO_HAND_TO_FINISH: _("That seat has no hand for a computer to finish."),
    Why.HAD_ANOTHER_SEAT: _("You have had another seat in this game."),
    Why.AT_ONE_TABLE: _("Both of you are at one table. One of you must leave it first."),
    Why.PUBLIC_TABLES_OFF: _("This site has no public tables just now."),
    Why.PUBLIC_TABLE_OVER: _("This public table is closing. “Play now” finds another."),
    Why.NOT_AT_PUBLIC_TABLES: _("That cannot be done at a public table."),
    Why.ONE_PUBLIC_SEAT: _("You have a seat at another public table. Leave that one first."),
    Why.TOO_SLOW: _("You lost your chair here for slow play."),
    Why.PHRASES_ONLY: _("A public table has only the ready-made phrases."),
    Why.PUBLIC_WATCHERS_SILENT: _("At a public table, only the players can chat."),
    Why.TOURNAMENT_ONLY: _("That is for a tournament."),
    Why.NEEDS_CLOCK: _("A tournament needs a clock, or one table could hold up all the rest."),
    Why.NOT_A_TIME: _("Choose a day and a time."),
    Why.START_OUT_OF_RANGE: _("The start must be in the future, and within {most} days."),
    Why.LINK_NAME_TOO_LONG: _("The link’s name can have at most {most} characters."),
    Why.SEASON_EMPTY: _("This season has no game yet."),
    Why.HOST_ONLY: _("Only the host can do that."),
    Why.STARTED_ALREADY: _("That game has started already."),
    Why.STOPPED_ALREADY: _("That game is over already."),
    Why.GAME_RUNNING: _("That must wait until the game is over."),
    Why.SEATS_CHANGED: _("The seats had just changed, so no computer was added."),
    Why.SEATS_TAKEN: _("{taken} seats are taken. Remove someone first."),
    Why.SET_ALREADY: _("It is set that way already."),
    Why.NOT_A_COMPUTER: _("Only a computer has a level."),
    Why.COMPUTER_PLAYS_ALREADY: _("A computer plays that seat already."),
    Why.PERSON_IS_HERE: _("That player is here."),
    Why.SEAT_IS_OUT: _("That seat is out of the match."),
    Why.PEOPLE_STILL_PLAY: _("A person is still in the match."),
    Why.OUTVOTED: _("The players voted to resume, so you cannot pause until the next hand."),
    Why.UNLISTED_BY_OPERATOR: _("The site’s operator has barred this table from the public list."),
    Why.COMPUTER_AS_HOST: _("A computer cannot be the host."),
    Why.HOST_ALREADY: _("That player is the host already."),
    Why.ACTING_HOST_PASSING_ROLE: _("An acting host cannot pass on the role."),
    Why.ACTING_HOST_REMOVING_HOST: _("An acting host cannot remove the host."),
    Why.CHAT_OFF: _("The host has turned the chat off."),
    Why.WATCHERS_SILENT: _("Watchers can chat when the game is over."),
    Why.REMOVED_AND_SILENT: _("The host removed you, so you cannot chat."),
    Why.EMPTY_MESSAGE: _("Type a message first."),
    Why.MESSAGE_GONE: _("That message has been deleted."),
    Why.MUTING_ONESELF: _("That message is your own."),
    Why.DEAD_DEVICE_LINK: _(
        "This link has been used, replaced or revoked, or it is too old."
        " Make a new one on your other device."
    ),
    Why.DEAD_RECOVERY_LINK: _(
        "This recovery link has been replaced or revoked, or the device that made it was"
        " signed out."
    ),
    Why.DEAD_HISTORY_LINK: _(
        "This history link has been used, replaced or revoked. Make a new one in My matches."
    ),
    Why.JOIN_LAPSED: _("That request is no longer open. Make a new link."),
    Why.IN_ONE_GAME: _(
        "Both of you are in one game that is still being played. Finish it or stop it first."
    ),
    Why.NO_SUCH_DEVICE: _("That device is not signed in as you."),
    Why.ONLY_DEVICE: _("This is your only device, so signing it out would lose your history."),
    Why.NOT_THE_HOLDER: _("Only somebody who held cards in this hand can share them."),
    Why.CLOSED: _("The site’s operator has closed this table."),
    Why.BLOCKED: _("The site’s operator has blocked you or your network."),
    Why.DATABASE_DOWN: _(
        "The site cannot reach its database. Nothing is lost, and play resumes by itself."
    ),
    Why.BUSY: _("The site is very busy. Nothing is lost. Try again in a few seconds."),
    Why.COACH_BUSY: _("The coach is busy. Ask again in a moment."),
    Why.TABLE_STALLED: _("This table is held up for a moment. Try again: the time is given back."),
    Why.LATER_RELEASE: _(
        "This was saved by a later release of Lowball. Nothing is lost, and it opens once the"
        " site’s upgrade is done."
    ),
    Why.MESSAGE_TOO_LARGE: _("A message can be {most} bytes at most."),
    Why.FORM_TOO_LARGE: _("A form can be {most} KB at most. Nothing has changed."),
    Why.TOO_MANY_MESSAGES: _("Too many messages. Slow down a little."),
    Why.CHAT_TOO_LONG: _("A message can be {most} characters at most."),
    Why.TOO_MUCH_CHAT: _("That is a lot of messages. Wait a few seconds."),
    Why.TOO_MANY_MUTES: _("You can mute {most} people at most."),
    Why.TOO_MANY_REQUESTS: _("Too many people are waiting for the host. Try again soon."),
    Why.WAITING_LIST_FULL: _("The waiting list is full. Try again soon."),
    Why.TOO_MANY_SITTINGS: _("You have sat down {most} times in an hour. Try again later."),
    Why.TOO_MANY_REPORTS: _("You have made {most} reports in an hour. Try again later."),
    Why.TOO_MANY_EXPORTS: _("Your network has downloaded many long games. Try again in an hour."),
    Why.TOO_MANY_TABS: _("You have too many tables open. Close some tabs."),
    Why.TOO_MANY_WATCHERS: _("This table has all the watchers that it can take."),
    Why.TOO_MANY_TABLES: _("You have opened {most} tables in an hour. Try again later."),
    Why.TOO_MANY_CONNECTS: _("You have connected too often. Wait a minute."),
    Why.TOO_MUCH_COACHING: _("The coach needs a minute’s rest."),
    Why.TOO_MANY_DRILLS: _("That is {most} questions for the coach in a minute. Wait a little."),
    Why.TOO_MANY_LOOKS: _(
        "You have changed your name or face {most} times in a minute. Wait a little."
    ),
    Why.TOO_MANY_LOGINS: _("That account has been tried {most} times in an hour. Try again later."),
    Why.NETWORK_PAGES: _("Too many pages are open from your network. Try again later."),
    Why.NETWORK_TABLES: _(
        "{most} tables were opened from your network in an hour. Try again later."
    ),
    Why.NETWORK_COMPUTERS: _(
        "Your network has put {most} computers into tournaments in an hour. Try again later."
    ),
    Why.NETWORK_SEATS: _(
        "{most} people from your network are at this table already. “Play now” finds another."
    ),
    Why.NETWORK_SITTINGS: _("Your network has taken many seats. Try again in an hour."),
    Why.NETWORK_REPORTS: _("Your network has made many reports. Try again in an hour."),
    Why.NETWORK_CONNECTS: _("Your network has connected too often. Wait a minute."),
    Why.NETWORK_DOWNLOADS: _("Your network has many downloads under way. Let them finish first."),
    Why.NETWORK_DRILLS: _("Your network has asked the coach a lot. Try again in ten minutes."),
    Why.NETWORK_PREVIEWS: _("Your network has asked for many pictures. Wait a minute."),
    Why.NETWORK_LINKS: _("Your network has made many links. Try again in an hour."),
    Why.NETWORK_JOINS: _("Your network has added many devices. Try again in an hour."),
    Why.NETWORK_NAME_REMOVALS: _("Your network has removed many names. Try again in an hour."),
    Why.NETWORK_LOGINS: _(
        "Your network has tried to log in {most} times in 15 minutes. Try again later."
    ),
}


def explain(refusal: RefusedError | Enum) -> str:
    """In the reader's language. A bare cause will do where its sentence needs no details."""
    if isinstance(refusal, Enum):
        refusal = RefusedError(refusal)
    words = {name: _in_words(name, v) for name, v in (_FIXED_FIGURES | refusal.details).items()}
    return gettext(SENTENCES[refusal.cause]).format_map(words)


def _in_words(name: str, value: int | str) -> str:
    return said(number_name(int(value)) if name in _SPELT_OUT else value)
