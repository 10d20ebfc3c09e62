"""The engine's refusals, in the referee's words. Rulings are for programs, so they stay English."""

from enum import Enum

from engine.actions import Reason
from engine.cards import number_name
from engine.refusals import Conflict, HandRefusal, RefusedError
from engine.rules import MAX_BIG_BLIND, MAX_STARTING_CHIPS

_OBJECTIONS: dict[Enum, str] = {
    HandRefusal.HAND_OVER: "The hand is over.",
    HandRefusal.NOT_YOUR_TURN: "It is not that player's turn.",
    HandRefusal.TIME_TO_DRAW: "It is time to draw, not to bet.",
    HandRefusal.TIME_TO_BET: "It is time to bet, not to draw.",
    HandRefusal.CARD_NOT_HELD: "Only cards in the hand can be thrown away.",
    HandRefusal.CARD_THROWN_TWICE: "A card can be thrown away only once.",
    HandRefusal.WRONG_BET: "A bet must be {least:,}.",
    HandRefusal.WRONG_RAISE: "A raise must be to {least:,}.",
    HandRefusal.BET_OUT_OF_RANGE: "A bet must be between {least:,} and {most:,}.",
    HandRefusal.RAISE_OUT_OF_RANGE: "A raise must be to between {least:,} and {most:,}.",
    Reason.NOTHING_OWED: "There is no bet to you.",
    Reason.CHIPS_OWED: "It costs {price:,} to stay in.",
    Reason.MUST_OPEN: "Open for {least:,} or fold.",
    Reason.TOO_FEW_CHIPS: "Too few chips to raise.",
    Reason.NOBODY_TO_RAISE: "Nobody has the chips to call a raise.",
    Reason.CAPPED: "Capped: {cap} bets with {still_in} seats in.",
    Reason.NOT_REOPENED: "A short all-in does not reopen the raising.",
    Reason.NO_CHECK_RAISE: "No check-raise at this table.",
    Reason.ALL_IN_ONLY: "After {bets} bets in a round, the only raise is all in, to {least:,}.",
    Conflict.SEVENS_NEEDS_LIMIT: "The sevens rule belongs to limit betting only.",
    Conflict.SINGLE_BET_NEEDS_LIMIT: "A single bet after the draw belongs to limit betting only.",
    Conflict.CHECK_RAISE_BAN_NEEDS_LIMIT: "A ban on check-raising belongs to limit betting only.",
    Conflict.CAP_NEEDS_LIMIT: "A cap of five bets belongs to limit betting only.",
    Conflict.BIG_BLIND_OUT_OF_RANGE: (
        f"The big blind must be an even number from 2 to {MAX_BIG_BLIND:,}."
    ),
    Conflict.ANTE_OUT_OF_RANGE: "The ante must be 0 or more, and less than the big blind.",
    Conflict.ANTE_MISSING: "A game of antes alone needs an ante of at least 1.",
    Conflict.TOO_FEW_CHIPS: "The starting chips must be at least one big blind.",
    Conflict.TOO_MANY_CHIPS: f"The starting chips can be {MAX_STARTING_CHIPS:,} at most.",
}


def objection(refusal: RefusedError) -> str:
    details = refusal.details
    counts = {name: number_name(details[name]) for name in ("cap", "still_in") if name in details}
    return _OBJECTIONS[refusal.cause].format_map(details | counts)
