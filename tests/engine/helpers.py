"""Ways to set up and play hands and matches, for any test that needs the engine."""

from itertools import pairwise
from random import Random

from engine import blinds
from engine import hand as hands
from engine.actions import Call, Check, Draw, Fold, Raise
from engine.cards import HAND_SIZE, JOKER, new_pack
from engine.formats.entrants import Status
from engine.formats.match import Match
from engine.refusals import RefusedError
from engine.rules import HOUSE, Betting, DrawFive, ForcedBets, MinOpen, Rules, Sevens


def cards(text):
    """`cards("Kh Td Jk")`."""
    return tuple(text.split())


def stacked_pack(held, stock="", *, rules=HOUSE):
    """A pack that deals these hands, from the dealer's left, and then these cards in the draw.

    Each is text: cards such as "Kh Td Jk", or bare ranks such as "8 6 4 3 A", which get any free
    suit. Whatever is left out is filled from the rest of the pack, kings first.
    """
    words = [text.split() for text in (*held, stock)]
    named = [word for group in words for word in group if len(word) == 2]
    assert len(set(named)) == len(named), "a card is named twice"
    assert rules.joker or JOKER not in named, "this pack has no joker"
    free = [card for card in new_pack(joker=rules.joker) if card not in named]

    def take(word):
        if len(word) == 1:
            word = next(card for card in free if card[0] == word and card != JOKER)
            free.remove(word)
        return word

    *dealt, top = [[take(word) for word in group] for group in words]
    for group in dealt:
        group += [free.pop() for _ in range(HAND_SIZE - len(group))]
    first = blinds.first_dealt(rules, range(len(dealt)))
    circuits = zip(*dealt[first:], *dealt[:first], strict=True)
    return [*(card for circuit in circuits for card in circuit), *top, *free]


def deal(*stacks, rules=HOUSE, held=(), stock="", killer=None):
    """A hand for seats 1, 2, ... with these stacks. The last seat is the dealer."""
    held = [*held, *[""] * (len(stacks) - len(held))]
    pack = stacked_pack(held, stock, rules=rules)
    return hands.deal(rules, tuple(enumerate(stacks, 1)), pack, killer=killer)


def play(hand, script):
    """Act in turn: "fold, check, call, raise 20, bet 20, pat, draw 2, draw Kh Qd".

    "draw 2" throws the two highest cards. A move may start with its seat, as in "3 call".
    """
    for move in script.split(","):
        words = move.split()
        seat = int(words.pop(0)) if words[0].isdigit() else hand.turn
        hand = hands.act(hand, seat, action_of(hand, seat, words), Random(0).shuffle)
    return hand


def action_of(hand, seat, words):
    match words:
        case ["bet" | "raise", to]:
            return Raise(int(to))
        case ["draw", count] if count.isdigit():
            return Draw(hand.player(seat).cards[: int(count)])
        case ["draw", *discards]:
            return Draw(tuple(discards))
    (word,) = words
    return {"fold": Fold(), "check": Check(), "call": Call(), "pat": Draw()}[word]


def stacks(hand):
    return [chips for _, chips in hand.stacks]


def events_of(hand, kind):
    return [event for event in hand.events if isinstance(event, kind)]


def offered(hand):
    """The options of the seat whose turn it is; None in the draw."""
    return hand.events[-1].options


def random_action(hand, rng, *, loose=False):
    """A legal action for the seat whose turn it is. Loose play brings on reshuffles."""
    offer = offered(hand)
    if offer is None:
        count = rng.choice((4, 5, 5) if loose else range(HAND_SIZE + 1))
        return Draw(tuple(rng.sample(hand.player(hand.turn).cards, count)))
    to = rng.choice((offer.least, offer.least, offer.most, rng.randint(offer.least, offer.most)))
    weights = {Fold(): 0.1 if loose else 2, Check(): 4, Call(): 5, Raise(to): 1 if loose else 3}
    legal = [wager for wager in weights if not offer.against(wager)]
    return rng.choices(legal, [weights[wager] for wager in legal])[0]


def play_out(hand, rng):
    while not hand.is_over:
        hand = hands.act(hand, hand.turn, random_action(hand, rng), rng.shuffle)
    return hand


def random_rules(rng):
    """Any valid rules, often with stacks of only a few big blinds."""
    big_blind = rng.choice((2, 6, 10, 10, 50))
    forced_bets = rng.choice(list(ForcedBets))
    has_ante = forced_bets is ForcedBets.ANTES or rng.random() < 0.4
    betting = rng.choice((Betting.LIMIT, *Betting))
    limit_only = {
        "sevens": rng.choice(list(Sevens)),
        "double_after_draw": rng.random() < 0.5,
        "check_raise": rng.random() < 0.5,
        "cap": rng.choice((4, 5)),
    }
    return Rules(
        betting=betting,
        joker=rng.random() < 0.5,
        forced_bets=forced_bets,
        ante=rng.randrange(1, big_blind) if has_ante else 0,
        min_open=rng.choice(list(MinOpen)),
        draw_five=rng.choice(list(DrawFive)),
        late_entry=rng.random() < 0.6,
        big_blind=big_blind,
        starting_chips=rng.randint(big_blind, big_blind * rng.choice((2, 8, 20, 60))),
        **(limit_only if betting is Betting.LIMIT else {}),
    )


def random_match(seed, rules=None, *, length=6):
    """Every state of a random match, in which seats also leave, enter and kill, or it stops."""
    rng = Random(seed)
    rules = rules or random_rules(rng)
    loose = rng.random() < 0.3
    unused = rng.sample(range(100), 100)
    seats = [unused.pop() for _ in range(6 if loose else rng.randint(2, 6))]
    match = Match.start(rules, seats, length, rng).game
    yield match
    while not match.ending:
        try:
            match = _random_step(match, rng, unused, loose).game
        except RefusedError:
            continue
        yield match


def _random_step(match, rng, unused, loose):
    luck, seat = rng.random(), rng.choice(match.awaited)
    if luck < 0.002:
        return match.stop()
    if luck < 0.008:
        return match.leave(rng.choice(match.entrants).seat, rng)
    if luck < 0.05 and unused:
        newcomer = unused.pop()
        entered = match.enter(newcomer)
        wants_kill = match.rules.allows_kill and rng.random() < 0.6
        return entered.game.offer_kill(newcomer, wanted=True) if wants_kill else entered
    try:
        if luck < 0.06 or match.hand.is_over or match.status(seat) is Status.LEFT:
            return match.time_out(seat, rng)
        return match.act(seat, random_action(match.hand, rng, loose=loose), rng)
    except RefusedError as refusal:
        raise AssertionError(f"a legal move was refused: {refusal}") from refusal


def finished_hands(seed, rules=None, *, length=6):
    """The hands of a random match, each as it ended."""
    states = [match.hand for match in random_match(seed, rules, length=length)]
    return [hand for hand, after in pairwise(states) if after.number > hand.number] + states[-1:]
