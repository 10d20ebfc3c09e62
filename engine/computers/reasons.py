"""One sentence on why Expert makes a move. Every chance in it was counted in the play-outs."""

from engine.actions import Action, Call, Check, Draw, Fold, Raise
from engine.computers.maths.discards import top_kept
from engine.computers.phrases import finished, holding, made, rivals, times, way_of_drawing
from engine.computers.players.thresholds import sensible_draw
from engine.computers.players.wagers import must_bet_a_seven, offered, pot_at_stake, pot_odds
from engine.computers.reader import Weighing
from engine.events import Phase
from engine.view import HandView

#: A hand that is the best less often than this can only bluff.
_HOPELESS = 0.12
#: A hand that is the best more often than this is no bluff-catcher: the question is the raise.
_STRONG = 0.6
#: In pots. Values that differ by less are said to be alike.
_ALIKE = 0.03
_JACK = 11


def why(view: HandView, weighing: Weighing, played: Action | None) -> str:
    return finished(_Reason(view, weighing, played).sentence())


class _Reason:
    """Expert's commonest move, set against the one played or else the likeliest other."""

    def __init__(self, view: HandView, weighing: Weighing, played: Action | None) -> None:
        self.view, self.weighing, self.advised = view, weighing, weighing.advised
        self.ahead = self._ahead(self.advised)
        others = [each for each in weighing.outcomes if not _are_one_kind(each, self.advised)]
        usual = [each for each in others if self._is_natural(each)] or others or [self.advised]
        # Of several rough figures, the highest is likely to be too high.
        self.other = min(usual, key=lambda each: sum(weighing.loss(each)))
        alike = max(_ALIKE * pot_at_stake(view), view.rules.big_blind / 10)
        if played in others:
            self.other = played
        elif isinstance(played, Raise):
            loss, error = weighing.loss(played)
            self.other = played if loss > 2 * max(alike, error) else self.other
        loss, error = weighing.loss(self.other)
        self.is_close, self.is_beaten = loss < alike, -loss > max(2 * alike, 3 * error)

    def sentence(self) -> str:
        if self.other == self.advised:
            return f"with {self._hand}, there is no other move to think of"
        if self.is_beaten:
            # Expert is not perfect, and no reason is made up for it.
            other, advised = self._name(self.other), self._name(self.advised)
            return f"Expert’s choice here is {advised}, but in the play-outs {other} did better"
        if isinstance(self.advised, Draw) and isinstance(self.other, Draw):
            return self._for_draw(self.advised, self.other)
        if isinstance(self.advised, Raise) and isinstance(self.other, Raise):
            return self._for_size(self.advised, self.other)
        return self._before_draw() if self.view.phase is Phase.BEFORE_DRAW else self._after_draw()

    def _for_draw(self, advised: Draw, other: Draw) -> str:
        first, second = self._name(advised), self._name(other)
        if self._is_snow(advised):
            return f"{first} is a bluff, which {self._takes_pot(advised)}"
        if self._is_snow(other):
            worth = "does about as well" if self.is_close else "is worth less"
            return f"{self._beats(first)}; {second} is a bluff, which {worth}"
        often, other_often = times(self.ahead, self._ahead(other))
        beats = f"{first} beats {rivals(self.view)} {often}"
        if self.ahead > self._ahead(other) or (self.is_close and often == other_often):
            return f"{beats}, and {second} {other_often}"
        if self.is_close:
            return f"{beats} and {second} {other_often}, but the betting evens them out"
        return f"{beats}; {second} wins {other_often}, but does worse in the betting"

    def _for_size(self, advised: Raise, other: Raise) -> str:
        good, bad = (self.weighing.outcomes[each] for each in (advised, other))
        often, other_often = times(1 - good.unopposed, 1 - bad.unopposed)
        if other.to > advised.to:
            is_ahead = (bad.won_when_called or 0) >= 0.5
            fault = "drives out hands that would pay" if is_ahead else "risks too much"
        else:
            is_ahead = (good.won_when_called or 0) >= 0.5
            fault = "leaves chips unwon" if is_ahead else "is too cheap to call"
        word = "a raise to" if self.view.bet else "a bet of"
        return (
            f"with {self._hand}, {word} {advised.to:,} is contested {often}, "
            f"and {word} {other.to:,} {other_often}: that size {fault}"
        )

    def _before_draw(self) -> str:
        if isinstance(self.advised, Raise):
            return f"with {self._hand}, {self._prospects(self.advised)}"
        if isinstance(self.advised, Fold):
            verdict = "about breaks even" if self.is_close else "is not enough"
            if isinstance(self.other, Raise):
                return f"with {self._hand}, {self._prospects(self.other)}, which {verdict}"
            wins = f"{self._hand} would win the pot {self._wins(self.other)}"
            return f"{wins}, which {verdict} for {self._the_call}"
        wins = f"{self._hand} goes on to win the pot {self._wins(self.advised)}"
        if isinstance(self.other, Raise):
            verdict = "does about as well" if self.is_close else "risks more than it gains"
            return f"{wins}, and {self._name(self.other)} {verdict}"
        verdict = "about breaks even" if self.is_close else "is enough"
        return f"{wins}, which {verdict} for {self._the_call}"

    def _after_draw(self) -> str:
        if isinstance(self.advised, Raise):
            return self._for_betting(self.advised)
        if isinstance(self.other, Raise):
            return self._against_betting(self.other)
        needed = pot_odds(self.view)
        often, needs = times(self.ahead, needed)
        odds = f"{self._hand} beats {rivals(self.view)} {often}, and a call must win {needs}"
        if (self.ahead > needed) == isinstance(self.advised, Call):
            return odds
        if self.is_close:
            return f"{odds}, so there is little in it"
        if self._others_are_to_act:
            return f"{odds}, but the seats still to act tip the balance"
        return f"{odds}, but the way that the pot would be divided tips the balance"

    def _for_betting(self, bet: Raise) -> str:
        beats, name = self._beats(self._hand), self._name(bet)
        called = self.weighing.outcomes[bet].won_when_called
        if must_bet_a_seven(self.view):
            return f"{beats}, and the sevens rule would punish a check"
        if called is not None and called >= 0.5:
            return f"{beats}, and wins {times(called)[0]} when {name} is called"
        if called is not None and called > _HOPELESS:
            return f"{beats}; {self._prospects(bet)}"
        return f"{beats}, {'but' if self.ahead < 0.5 else 'and'} {name} {self._takes_pot(bet)}"

    def _against_betting(self, bet: Raise) -> str:
        beats, name = self._beats(self._hand), self._name(bet)
        called = self.weighing.outcomes[bet].won_when_called
        if self.ahead < _HOPELESS or isinstance(self.advised, Fold):
            verdict = "about breaks even" if self.is_close else "is too seldom"
            return f"{beats}, and a bluff {self._takes_pot(bet)}, which {verdict}"
        if called is None:
            return f"{beats}, and hardly any hand would call {name}"
        if called < 0.5:
            return f"{beats}, and {name} would be called mostly by better hands"
        if self.is_close:
            return f"{beats}, and {name} does about as well"
        if self._others_are_to_act:
            how = "letting a worse hand bet" if self.advised == Check() else "keeping the others in"
            return f"{beats}, and gains more by {how}"
        return f"{beats}, but {name} wins less from worse hands than it loses to better ones"

    def _is_natural(self, action: Action) -> bool:
        """Whether a player who thought of another move would think of this one."""
        if isinstance(action, Draw):
            return not self._is_snow(action) and len(action.discards) < 4
        if self.view.phase is Phase.BEFORE_DRAW:
            is_opening = self.advised == Fold() and not self.view.is_opened
            return isinstance(action, Raise) == is_opening or self.advised != Fold()
        return isinstance(action, Raise) == (self.ahead > _STRONG)

    def _is_snow(self, draw: Draw) -> bool:
        """Standing pat on a hand that is meant to win without a showdown."""
        top = top_kept(self.view.me.cards, 0)
        return not draw.discards and (top is None or (top > _JACK and self._ahead(draw) < 0.4))

    def _ahead(self, action: Action) -> float:
        return float(self.weighing.outcomes[action].best.mean())

    def _beats(self, subject: str) -> str:
        return f"{subject} beats {rivals(self.view)} {times(self.ahead)[0]}"

    def _takes_pot(self, action: Action) -> str:
        return f"takes the pot unopposed {times(self.weighing.outcomes[action].unopposed)[0]}"

    def _prospects(self, bet: Raise) -> str:
        outcomes, name = self.weighing.outcomes[bet], self._name(bet)
        if (called := outcomes.won_when_called) is None:
            return f"{name} {self._takes_pot(bet)}"
        if called < _HOPELESS and outcomes.unopposed > _HOPELESS:
            # Expert may play on by standing pat, and then a showdown's odds would only mislead.
            return f"{name}, as a bluff, {self._takes_pot(bet)}"
        if outcomes.unopposed < 0.02:
            return f"{name} goes on to win the pot {self._wins(bet)}"
        return f"{name} {self._takes_pot(bet)} and wins a showdown {times(called)[0]}"

    def _wins(self, action: Action) -> str:
        return times(float(self.weighing.outcomes[action].won.mean()))[0]

    def _name(self, action: Action) -> str:
        match action:
            case Draw():
                return way_of_drawing(self.view.me.cards, action)
            case Raise():
                return "a raise" if self.view.bet else "a bet"
        return {Fold: "a fold", Check: "a check", Call: "a call"}[type(action)]

    @property
    def _hand(self) -> str:
        cards = self.view.me.cards
        is_made = self.view.phase is Phase.AFTER_DRAW
        return made(cards) if is_made else holding(cards, sensible_draw(cards))

    @property
    def _the_call(self) -> str:
        return f"a call of {offered(self.view).price:,} into {pot_at_stake(self.view):,}"

    @property
    def _others_are_to_act(self) -> bool:
        others = (seat for seat in self.view.still_in if seat is not self.view.me and seat.stack)
        return any(seat.last_move is None or seat.bet < self.view.bet for seat in others)


def _are_one_kind(one: Action, other: Action) -> bool:
    return one == other or (isinstance(one, Raise) and isinstance(other, Raise))
