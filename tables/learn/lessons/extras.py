"""Short lessons on what the first leaves out."""

from django.utils.translation import gettext_lazy as _

from engine.actions import Call, Check, Draw, Raise
from engine.rules import PRESETS
from tables.learn.lessons.script import Ask, Comparison, GuidedHand, Lesson

JOKER = Lesson(
    _("The joker"),
    _("A 53rd card, which always helps."),
    (
        Comparison(
            ("8d 6c 4h 3s Ac", "8s 6h 4c Jk Ad"),
            _("Many rooms add a <b>joker</b>. It plays as the lowest card that you lack."),
            _("That hand has an ace already, so its joker is a two, which is lower than a three."),
        ),
        Comparison(
            ("7h 5c Jk 2d As", "7c 5s 3h 2c Ah"),
            _("Here the joker stands beside an ace and a two."),
            _("It plays as a three, and is as good as a real one. The two hands share the pot."),
        ),
        GuidedHand(
            _("Drawing with the joker"),
            cards=("Ks 7h 5d Jk 2c", "9s 8h 6d 4c 3h"),
            stock="As",
            seat=0,
            rules=PRESETS["barge"],
            moves=(
                Raise(20),
                Call(),
                Ask(
                    Draw(("Ks",)),
                    _("Your joker is an ace for now. Throw away your worst card, and watch it."),
                    _("Keep the joker and the low cards. Mark the <b>king</b> alone, and draw."),
                ),
                Draw(),
                Raise(20),
                Call(),
            ),
            ending=_(
                "You drew a real ace, and still have no pair: the joker moved up to a three."
                " So it gives a draw four more good cards to catch."
            ),
        ),
    ),
    points=(
        _("The joker is the lowest card that you lack, so it never makes a pair."),
        _("Always keep it."),
        _("With a joker in the pack, the others’ hands are a little better too."),
    ),
    preset="california",
)

SEVENS = Lesson(
    _("The sevens rule"),
    _("In many rooms, a good hand must bet."),
    (
        GuidedHand(
            _("You make a seven"),
            cards=("Qs 7h 5d 4c As", "9s 8h 6d 4h 3c"),
            stock="2d",
            seat=0,
            rules=PRESETS["california"],
            moves=(
                Raise(20),
                Call(),
                Draw(("Qs",)),
                Draw(),
                Ask(
                    Raise(20),
                    _(
                        "You have drawn a seven-low. Under the <b>sevens rule</b>, if you check"
                        " a seven or better you can win no more bets. So press <b>Bet</b>."
                    ),
                    _("The red line warns you of this at a real table too. Press <b>Bet</b>."),
                ),
                Call(),
            ),
            ending=_("You bet your seven, so you win the whole pot, with the last bets in it."),
        ),
        GuidedHand(
            _("A seven is checked"),
            cards=("Js 6h 4d 3c As", "8s 6d 5h 3h 2c"),
            stock="2d",
            seat=1,
            rules=PRESETS["california"],
            moves=(
                Raise(20),
                Call(),
                Draw(("Js",)),
                Draw(),
                Check(),
                Ask(
                    Raise(20),
                    _(
                        "{0} drew one and checked. That should mean no seven, so your good"
                        " eight-low can bet without fear. Press <b>Bet</b>."
                    ),
                    _("The rule protects your bet against any seven. Press <b>Bet</b>."),
                ),
                Call(),
            ),
            ending=_(
                "{0} had checked a six-low. It wins what went in before the draw, but you get"
                " your last bet back."
            ),
        ),
    ),
    points=(
        _("After the draw, bet a seven-low or better."),
        _("A player who checks seldom has one, so you can bet an eight."),
        _("The penalty differs from room to room. The table’s help says which applies."),
    ),
    preset="california",
)

SIDE_POTS = Lesson(
    _("Side pots"),
    _("What happens when you run out of chips."),
    (
        GuidedHand(
            _("All in"),
            cards=("8s 7h 5d 4c 2s", "7d 5h 4s 2c Ah", "Kc 8h 6d 3c Ad"),
            stock="4h",
            seat=1,
            chips=30,
            moves=(
                Raise(20),
                Raise(30),
                Ask(
                    Call(),
                    _(
                        "You began with only 30 chips, and a call takes the last of them. Then"
                        " you are <b>all in</b>, and no bet can force you out. Press <b>Call</b>."
                    ),
                    _("This hand is far too good to fold. Press <b>Call</b>."),
                ),
                Raise(40),
                Call(),
                Draw(),
                Ask(
                    Draw(),
                    _(
                        "Three times 30 is the <b>main pot</b>. What {0} and {1} bet beyond that"
                        " is a <b>side pot</b>, which you cannot win. Press <b>Stand pat</b>."
                    ),
                    _("You may draw, but a seven-low needs nothing. Press <b>Stand pat</b>."),
                ),
                Draw(("Kc",)),
                Check(),
                Raise(20),
                Call(),
            ),
            ending=_(
                "Your hand is the best, so the main pot is yours. The side pot goes to the"
                " better of the other two."
            ),
        ),
    ),
    points=(
        _("Short of chips, you go all in and stay in the hand."),
        _("From each player you can win as much as you put in."),
        _("The rest is a side pot, for those who paid into it."),
    ),
    computers=3,
)
