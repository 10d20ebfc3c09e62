"""The first lesson. It assumes no poker, and names each word of the game as it comes up."""

from django.utils.translation import gettext_lazy as _

from engine.actions import Call, Check, Draw, Fold, Raise
from tables.learn.lessons.script import Ask, Comparison, GuidedHand, Lesson

_BIG_BLIND, _DEALER = 0, 1

_WHICH_HAND_WINS = (
    Comparison(
        ("Kh Js 7d 5c 2s", "8s 6h 4c 3d 2h"),
        _(
            "Your five cards are your hand, and the <b>lowest</b> hand wins."
            " Look at each one’s highest card."
        ),
        _(
            "An eight is lower than a king. A hand is named for its highest card,"
            " so the winner is an <b>eight-low</b>."
        ),
    ),
    Comparison(
        ("8d 5s 4h 3c 2d", "8c 7h 4d 3s 2c"),
        _("If the highest cards are the same, the next highest decide."),
        _("Both are eight-lows, and five is lower than seven."),
    ),
    Comparison(
        ("5d 4c 3h 2s 2h", "Qs Jh 9c 8d 6s"),
        _("Two cards of one number are a <b>pair</b>, and a pair spoils a hand."),
        _("Any five different cards beat any pair, however high they are."),
    ),
    Comparison(
        ("6c 5d 4s 3d 2c", "5h 4h 3h 2h Ah"),
        _("The ace, marked A, counts as one. Suits and runs of numbers mean nothing."),
        _("Five, four, three, two and ace is the best hand of all. It is called the <b>wheel</b>."),
    ),
)

_BETTING = GuidedHand(
    _("Betting"),
    cards=("Kd 8h 5c 3d 2s", "7s 5h 4d 3c As"),
    stock="9c",
    seat=_DEALER,
    moves=(
        Ask(
            Raise(20),
            _(
                "You play for the <b>pot</b>. To start it, you had to put in 5 chips and {0} 10."
                " A seven-low nearly always wins, so make the pot bigger: press <b>Raise</b>."
            ),
            _("That is allowed, but a hand this good should play for more. Press <b>Raise</b>."),
        ),
        Call(),
        Draw(("Kd",)),
        Ask(
            Draw(),
            _(
                "{0} matched your 20, which is a <b>call</b>, and then swapped one card."
                " Your hand is good as it is. Keep all five: press <b>Stand pat</b>."
            ),
            _("A new card would most likely be worse. Mark none, and press <b>Stand pat</b>."),
        ),
        Check(),
        Ask(
            Raise(20),
            _(
                "Now comes the last round of betting. {0} passed, which is a <b>check</b>."
                " Press <b>Bet</b>, and {0} must pay to see your cards, or give up."
            ),
            _("If you check too, you win only what is in the pot now. Press <b>Bet</b>."),
        ),
        Call(),
    ),
    ending=_(
        "{0} called, so both hands are shown: the <b>showdown</b>. Your seven-low beats a"
        " nine-low. By raising and betting, you won 40 chips and not 10."
    ),
)

_THE_DRAW = GuidedHand(
    _("The draw"),
    cards=("8s 7h 4d 4c 2s", "Qh 6d 5c 3h Ad"),
    stock="Th 5s",
    seat=_BIG_BLIND,
    moves=(
        Raise(20),
        Ask(
            Call(),
            _(
                "{0} has raised. You could give up, which is a <b>fold</b>, as you should with a"
                " hopeless hand. But you are one card from a good hand. Press <b>Call</b>."
            ),
            _("Four different low cards are worth 10 more chips, and no more. Press <b>Call</b>."),
        ),
        Ask(
            Draw(("4c",)),
            _(
                "In the <b>draw</b> you swap as many cards as you like, once. Your pair of fours"
                " would lose. Tap <b>one four</b> to mark it, and press <b>Draw 1</b>."
            ),
            _("Keep one of each low card. Mark just <b>one four</b>, and press <b>Draw 1</b>."),
        ),
        Draw(("Qh",)),
        Ask(
            Check(),
            _(
                "You drew a ten. A ten-low is middling: better hands would call a bet, and"
                " worse ones would fold. So press <b>Check</b>."
            ),
            _("A bet gains little with a middling hand. Press <b>Check</b>."),
        ),
        Raise(20),
        Ask(
            Call(),
            _(
                "{0} bets. That may mean a good hand, but a draw often misses."
                " You risk 20 to win 60, so press <b>Call</b>."
            ),
            _("You need to win only one time in four, and a ten-low will. Press <b>Call</b>."),
        ),
    ),
    ending=_(
        "{0} drew a pair, and bet in the hope that you would fold. That is a <b>bluff</b>."
        " Now try one yourself."
    ),
)

_A_BLUFF = GuidedHand(
    _("A bluff"),
    cards=("Ks 8d 5h 4s 2c", "Jc 7d 6s 3h Ac"),
    stock="Qd 7c",
    seat=_DEALER,
    moves=(
        Ask(
            Raise(20),
            _("Four of your cards are low, and the jack can go. That is worth a <b>Raise</b>."),
            _("A raise can win the pot at once, and you have a good draw. Press <b>Raise</b>."),
        ),
        Call(),
        Draw(("Ks",)),
        Ask(
            Draw(("Jc",)),
            _("{0} took one card. Which will you throw away? Mark it, and draw."),
            _("The <b>jack</b> is your highest card. Mark it alone, and press <b>Draw 1</b>."),
        ),
        Check(),
        Ask(
            Raise(20),
            _(
                "A pair of sevens will lose a showdown. But {0} has checked, and cannot see"
                " your cards. Press <b>Bet</b>, as you would with a good hand."
            ),
            _("If you check, you lose. A bet is your only way to win. Press <b>Bet</b>."),
        ),
        Fold(),
    ),
    ending=_(
        "{0} folded a queen-low, which would have beaten you. You win without showing."
        " Bluff only now and then, with your worst hands."
    ),
)

LESSON = Lesson(
    _("Your first lesson"),
    _("Which hand wins, and three guided hands. It takes five minutes, and assumes no poker."),
    (*_WHICH_HAND_WINS, _BETTING, _THE_DRAW, _A_BLUFF),
    points=(
        _("Low cards win, the ace is one, and pairs are bad."),
        _("Against one player, fold only hopeless hands. Against many, wait for four low cards."),
        _("Stand pat on a nine-low or better. Otherwise throw away high cards and pairs."),
        _("After the draw, bet an eight-low or better, and now and then a bluff."),
    ),
)
