"""Who is paid what, as `engine.showdown` and `engine.sevens` have it. Odd chips are split."""

from collections.abc import Iterator

import numpy as np

from engine.computers.batch.cards import PACK, SEVENS
from engine.computers.batch.state import SEVENS_RULES, Batch, Entry, Stage
from engine.computers.maths.deck import Array
from engine.rules import Sevens


def final_stacks(batch: Batch, hands: Array) -> Array:
    """[place, hand], for finished hands in which the seats hold `hands`."""
    places, stacks = PACK.place[hands], batch.stack + unmatched(batch)
    checkers = checked_under_sevens(batch) & (places < SEVENS)
    for chips, late, eligible in pots(batch):
        stacks += _pay(batch.sevens, chips, late, places, eligible, checkers)
    return np.asarray(stacks)


def pots(batch: Batch) -> Iterator[tuple[Array, Array, Array]]:
    """[place, hand]: the chips in each pot, those that came after the draw, and who can win it."""
    put_in, floor = batch.put_in, np.zeros(len(batch), np.float32)
    while (eligible := batch.live & (put_in > floor)).any():
        ceiling = np.where(eligible, put_in, np.inf).min(axis=0)
        chips = (np.minimum(put_in, ceiling) - floor).clip(0) * eligible.any(axis=0)
        yield chips, np.minimum(chips, put_in.clip(max=ceiling) - batch.paid).clip(0), eligible
        floor = np.where(eligible.any(axis=0), ceiling, floor)


def unmatched(batch: Batch) -> Array:
    """[place, hand]: chips that no seat still in could match. They go back."""
    return np.asarray((batch.put_in - (batch.put_in * batch.live).max(axis=0)).clip(0))


def checked_under_sevens(batch: Batch) -> Array:
    """[place, hand]: the seats at a showdown that the rule catches if they hold a seven."""
    applies = (batch.sevens != SEVENS_RULES.index(Sevens.OFF)) & (batch.live.sum(axis=0) > 1)
    return np.asarray((batch.entry[Stage.AFTER_DRAW] == Entry.CHECK) & batch.live & applies)


def _pay(
    rule: Array, chips: Array, late: Array, places: Array, eligible: Array, checkers: Array
) -> Array:
    """One pot, to which each seat gave `chips`, of which `late` came after the draw."""
    winners = _lowest(places, eligible)
    usual = _split(chips, winners)
    if not (applies := (winners & checkers).any(axis=0)).any():
        return usual

    others = _lowest(places, eligible & ~checkers)
    forfeit = np.where(others.any(axis=0), _split(chips, others), usual)
    refunding = rule == SEVENS_RULES.index(Sevens.REFUND)
    takers = np.where(refunding, winners & ~checkers, others)
    refunds = late * np.where(takers.any(axis=0), refunding & winners & checkers, True)
    cut = _split(chips - late, winners) + refunds + _split(late - refunds, takers)
    ruled = np.where(rule == SEVENS_RULES.index(Sevens.FORFEIT), forfeit, cut)
    return np.where(applies, ruled, usual)


def _lowest(places: Array, among: Array) -> Array:
    return np.asarray(among & (places == np.where(among, places, len(PACK.values)).min(axis=0)))


def _split(chips: Array, takers: Array) -> Array:
    return np.asarray(takers * (chips.sum(axis=0) / takers.sum(axis=0, dtype=np.float32).clip(1)))
