"""Kinds of decision, and bad habits, in players' words."""

from django.utils.translation import gettext_lazy as _

from engine.computers.habits import Fault, Habit, Situation

SITUATIONS = {
    Situation.OPENING: _("Opening"),
    Situation.DEFENDING: _("Defending"),
    Situation.DRAW: _("The draw"),
    Situation.BETTING: _("Betting"),
    Situation.CALLING: _("Calling"),
}
_HABITS = {
    Situation.OPENING: {
        Fault.LOOSE: _("Entering the pot with hands that are better folded"),
        Fault.TIGHT: _("Folding hands that are worth playing"),
        Fault.TIMID: _("Only calling or checking with hands that are worth opening"),
        Fault.RASH: _("Opening with hands that are worth only a call or a check"),
        Fault.SIZE: _("Opening for the wrong amount"),
    },
    Situation.DEFENDING: {
        Fault.LOOSE: _("Staying in against a raise with too little"),
        Fault.TIGHT: _("Giving up to a raise with a playable hand"),
        Fault.TIMID: _("Only calling a raise with hands that should raise again"),
        Fault.RASH: _("Raising again with hands that are worth only a call"),
        Fault.SIZE: _("Raising again by the wrong amount"),
    },
    Situation.DRAW: {
        Fault.STANDS_PAT: _("Standing pat on hands that should draw"),
        Fault.BREAKS: _("Breaking hands that should stand pat"),
        Fault.DISCARDS: _("Throwing away the wrong cards"),
    },
    Situation.BETTING: {
        Fault.TIMID: _("Checking after the draw when a bet would pay"),
        Fault.RASH: _("Betting after the draw when a check is better"),
        Fault.SIZE: _("Betting the wrong amount after the draw"),
    },
    Situation.CALLING: {
        Fault.LOOSE: _("Paying off a bet after the draw with a beaten hand"),
        Fault.TIGHT: _("Folding to a bet after the draw with a hand that is good enough"),
        Fault.TIMID: _("Only calling after the draw with hands that should raise"),
        Fault.RASH: _("Raising after the draw with hands that are worth only a call"),
        Fault.SIZE: _("Raising by the wrong amount after the draw"),
    },
}


def name(habit: Habit) -> str:
    return str(_HABITS[habit.situation][habit.fault])
