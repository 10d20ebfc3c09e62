"""One turn in every hand of a batch, as `engine.betting` and `engine.hand` play it.

All the hands of a batch that is passed here are at the same stage.
"""

from typing import NamedTuple

import numpy as np

from engine.computers.batch.state import NOBODY, NOT_YET, PLACES, Batch, Entry, Stage
from engine.computers.maths.deck import Array
from engine.rules import MAX_BETS, MAX_SEATS


class Offer(NamedTuple):
    price: Array
    least: Array
    most: Array
    can_fold: Array
    #: Check or call.
    can_stay: Array
    can_raise: Array
    #: The most that any other seat still in can have in this round.
    covered: Array


def offer(batch: Batch) -> Offer:
    actor, to_call, round = batch.actor, batch.to_call, batch.stage[0]
    owed, reach, acted_at = to_call - batch.bet[actor], batch.reach[actor], batch.acted_at[actor]
    covered = (batch.reach * (batch.live & (batch.turn != PLACES))).max(axis=0)

    checked = batch.entry[round][actor] == Entry.CHECK
    capped = (batch.full_bets >= batch.cap) & (batch.live.sum(axis=0) > 2)
    limit_allows = ~(checked & ~batch.check_raise) & ~capped & (acted_at < batch.level)
    big_bet_allows = (acted_at == NOT_YET) | (to_call - acted_at >= batch.size)
    can_raise = np.where(batch.limit, limit_allows, big_bet_allows)
    can_raise &= (reach > to_call) & (covered > to_call)

    least = np.where(batch.limit, batch.level, to_call) + batch.size
    pot_sized = np.maximum(least, to_call + batch.put_in.sum(axis=0) + owed)
    most = np.where(batch.limit, least, np.where(batch.pot_limit, pot_sized, reach))
    least, most = np.where(batch.full_bets >= MAX_BETS, reach, np.minimum((least, most), reach))

    unopened = batch.must_open & (batch.opener == NOBODY) & (round == Stage.BEFORE_DRAW)
    must_open = can_raise & unopened & ~(batch.has_blinds & (owed == 0))
    price = np.minimum(owed, batch.stack[actor])
    return Offer(price, least, most, (owed > 0) | must_open, ~must_open, can_raise, covered)


def wager(batch: Batch, folds: Array, raise_to: Array) -> None:
    """A seat that does not fold, and raises to 0, checks or calls."""
    actor, to_call, round = batch.actor, batch.to_call, Stage(batch.stage[0])
    raises, bet = raise_to > 0, batch.bet[actor]
    chips = np.minimum(np.maximum(raise_to, to_call) - bet, batch.stack[actor]) * ~folds
    batch.live[actor] = ~folds
    batch.stack[actor] -= chips
    batch.bet[actor] += chips

    staying = np.where(to_call == bet, Entry.CHECK, np.where(batch.raises, Entry.CALL, Entry.LIMP))
    entry, before = np.where(raises, Entry.RAISE, staying) * ~folds, batch.entry[round][actor]
    batch.entry[round][actor] = np.where(before, before, entry)
    above = (raise_to - to_call) * raises
    batch.raises += raises
    raiser = batch.turn[raises], np.flatnonzero(raises)
    batch.last_raise[round][raiser] = batch.raises[raises]
    batch.raise_size[round][raiser] = (above / (batch.put_in.sum(axis=0) - above))[raises]

    half_a_bet = 2 * (raise_to - batch.level) >= batch.size
    full = raises & np.where(batch.limit, half_a_bet, above >= batch.size)
    batch.full_bets += full
    batch.level = np.where(full & batch.limit, raise_to, batch.level)
    batch.size = np.where(full & ~batch.limit, above, batch.size)
    batch.opener = np.where(raises & (batch.opener == NOBODY), batch.turn, batch.opener)
    batch.to_call = to_call + above
    batch.acted_at[actor] = np.where(folds, batch.acted_at[actor], batch.to_call)

    finished = _pass_turn(batch, batch.turn + 1)
    if round is Stage.BEFORE_DRAW:
        _gather(batch, finished)
    else:
        batch.stage[finished] = Stage.OVER


def draw(batch: Batch, counts: Array) -> None:
    batch.drew[batch.actor] = counts
    waiting = batch.live & (batch.drew == NOT_YET)
    finished = ~waiting.any(axis=0)
    next_drawer = waiting.argmax(axis=0)

    first = np.where(batch.has_blinds | (batch.opener == NOBODY), 0, batch.opener)
    batch.opener[finished] = NOBODY
    batch.level[finished] = batch.full_bets[finished] = 0
    batch.size = np.where(finished, batch.late_size, batch.size)
    no_betting = _pass_turn(batch, first)
    batch.stage[finished] = np.where(no_betting, Stage.OVER, Stage.AFTER_DRAW)[finished]
    batch.turn = np.where(finished, batch.turn, next_drawer)


def owes_a_move(batch: Batch) -> Array:
    has_chips = batch.live & (batch.stack > 0)
    unheard = (batch.acted_at == NOT_YET) & (has_chips.sum(axis=0) > 1)
    return np.asarray(has_chips & ((batch.bet < batch.to_call) | unheard))


def _pass_turn(batch: Batch, start: Array) -> Array:
    """Give the turn to the first seat from `start` that owes a move. True where none does."""
    distance = PLACES - start
    distance += MAX_SEATS * (distance < 0)
    nearest = np.where(owes_a_move(batch), distance, MAX_SEATS).min(axis=0)
    batch.turn = (start + nearest) % MAX_SEATS
    return np.asarray((nearest == MAX_SEATS) | (batch.live.sum(axis=0) == 1))


def _gather(batch: Batch, finished: Array) -> None:
    bets, live = batch.bet[:, finished], batch.live[:, finished]
    called = np.minimum(np.sort(bets, axis=0)[-2], (bets * live).max(axis=0))
    staying = np.minimum(bets, called)
    batch.stack[:, finished] += bets - staying
    batch.paid[:, finished] += staying
    batch.bet[:, finished] = batch.to_call[finished] = batch.raises[finished] = 0
    batch.acted_at[:, finished] = NOT_YET
    batch.stage[finished] = np.where(live.sum(axis=0) > 1, Stage.DRAW, Stage.OVER)
    batch.turn[finished] = live.argmax(axis=0)
