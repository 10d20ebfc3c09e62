"""PokerKit as an oracle, for deep stacks below the cap, where its rules and ours are the same."""

from random import Random

import pytest
from pokerkit import Automation, BettingStructure, Deck, Opening, RegularLowHand, State, Street

from engine import hand as hands
from engine.actions import Draw, Fold, Raise, Reason
from engine.cards import new_pack
from engine.events import Awarded, Exchanged, Phase
from engine.rules import Betting, Rules
from tests.engine.helpers import events_of, offered, random_action, stacks

pytestmark = pytest.mark.filterwarnings("ignore:A card being dealt")

STRUCTURES = {
    Betting.LIMIT: BettingStructure.FIXED_LIMIT,
    Betting.POT_LIMIT: BettingStructure.POT_LIMIT,
    Betting.NO_LIMIT: BettingStructure.NO_LIMIT,
}
CHIPS = 100_000


def oracle(rules, players):
    streets = (
        Street(False, (False,) * 5, 0, False, Opening.POSITION, 10, None),
        Street(False, (), 0, True, Opening.POSITION, 20 if rules.is_limit else 10, None),
    )
    automations = tuple(set(Automation) - {Automation.HOLE_DEALING})
    game = (automations, Deck.REGULAR, (RegularLowHand,), streets, STRUCTURES[rules.betting])
    return State(*game, True, rules.ante, (5, 10), 0, CHIPS, players)


def check_the_offer(hand, theirs):
    offer = offered(hand)
    assert (hand.turn, offer.price) == (theirs.actor_index, theirs.checking_or_calling_amount)
    if offer.no_raise is not Reason.CAPPED:
        assert (offer.least, offer.most) == (
            theirs.min_completion_betting_or_raising_to_amount or 0,
            theirs.max_completion_betting_or_raising_to_amount or 0,
        )


def mirror(action, theirs):
    match action:
        case Draw(discards):
            theirs.stand_pat_or_discard("".join(discards))
        case Raise(to):
            theirs.complete_bet_or_raise_to(to)
        case Fold():
            theirs.fold()
        case _:
            theirs.check_or_call()


@pytest.mark.parametrize("betting", Betting)
@pytest.mark.parametrize("ante", [0, 2])
def test_deep_stacked_hands_agree_on_legal_amounts_and_final_stacks(betting, ante):
    rules = Rules(betting=betting, ante=ante)
    for seed in range(60):
        rng = Random(seed)
        players, pack = rng.randint(2, 6), rng.sample(new_pack(), 52)
        hand = hands.deal(rules, tuple((seat, CHIPS) for seat in range(players)), pack)
        theirs = oracle(rules, players)
        for player in hand.players:
            theirs.deal_hole("".join(player.cards), player.seat)

        while not hand.is_over:
            action = random_action(hand, rng)
            if hand.phase is Phase.DRAW:
                assert hand.turn == theirs.stand_patter_or_discarder_index
                action = Draw(action.discards[:3])  # The two reshuffle differently.
            else:
                check_the_offer(hand, theirs)
            if isinstance(action, Raise):
                action = Raise(min(action.to, offered(hand).least + 300))
            hand = hands.act(hand, hand.turn, action, rng.shuffle)
            mirror(action, theirs)
            if theirs.can_deal_hole():
                for event in events_of(hand, Exchanged):
                    if event.drawn:
                        theirs.deal_hole("".join(event.drawn), event.seat)

        assert not theirs.status
        has_odd_chips = any(a.chips % len(a.shares) for a in events_of(hand, Awarded))
        assert stacks(hand) == pytest.approx(theirs.stacks, abs=2 * has_odd_chips, rel=0)
