"""A sentence or two on why Expert makes a move. Every chance in it was counted in the play-outs."""

from engine.actions import Action, Call, Check, Draw, Fold, Raise
from engine.computers.maths.discards import top_kept
from engine.computers.maths.moves import is_same_kind
from engine.computers.phrases import holding, made, rivals, times, way_of_drawing
from engine.computers.players.thresholds import sensible_draw
from engine.computers.players.wagers import must_bet_a_seven, offered, pot_at_stake, pot_odds
from engine.computers.reader import Weighing
from engine.events import Phase
from engine.view import HandView
from engine.words import Phrase, phrase, phrase_in

#: A hand that is the best less often than this can only bluff.
_HOPELESS = 0.12
#: A hand that is the best more often than this is no bluff-catcher: the question is the raise.
_STRONG = 0.6
#: In pots. Values that differ by less are said to be alike.
_ALIKE = 0.03
_NEVER = 0.02
_JACK = 11
_EVEN = phrase("That about breaks even.")


def why(view: HandView, weighing: Weighing, played: Action | None) -> Phrase:
    return _Reason(view, weighing, played).sentence().capitalised()


class _Reason:
    """Expert's commonest move, set against the one played or else the likeliest other."""

    def __init__(self, view: HandView, weighing: Weighing, played: Action | None) -> None:
        self.view, self.weighing, self.advised = view, weighing, weighing.advised
        self.ahead = self._ahead(self.advised)
        others = [each for each in weighing.outcomes if not is_same_kind(each, self.advised)]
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

    def sentence(self) -> Phrase:
        if self.other == self.advised:
            return phrase("With {hand}, there is no other move to think of.", hand=self._hand)
        if self.is_beaten:
            # Expert is not perfect, and no reason is made up for it.
            return phrase(
                "Expert’s choice here is {move}, but in the play-outs {other} did better.",
                move=self._name(self.advised),
                other=self._name(self.other),
            )
        if isinstance(self.advised, Draw) and isinstance(self.other, Draw):
            return self._for_draw(self.advised, self.other)
        if isinstance(self.advised, Raise) and isinstance(self.other, Raise):
            return self._for_size(self.advised, self.other)
        return self._before_draw() if self.view.phase is Phase.BEFORE_DRAW else self._after_draw()

    def _for_draw(self, advised: Draw, other: Draw) -> Phrase:
        if self._is_snow(advised):
            parts = self._about(advised)
            return phrase("{move} is a bluff, which takes the pot unopposed {unopposed}.", **parts)
        parts = self._about(advised) | {"other": self._name(other)}
        if self._is_snow(other):
            return _both(
                phrase("{move} beats {rivals} {often}.", **parts),
                phrase("{other} is a bluff, which does about as well.", **parts)
                if self.is_close
                else phrase("{other} is a bluff, which is worth less.", **parts),
            )
        parts["often"], parts["other_often"] = times(self.ahead, self._ahead(other))
        are_level = self.is_close and parts["often"] == parts["other_often"]
        odds = phrase("{move} beats {rivals} {often}, and {other} {other_often}.", **parts)
        if self.ahead > self._ahead(other) or are_level:
            return odds
        if self.is_close:
            return _both(odds, phrase("The betting evens them out."))
        return _both(odds, phrase("But the second does worse in the betting."))

    def _for_size(self, advised: Raise, other: Raise) -> Phrase:
        good, bad = (self.weighing.outcomes[each] for each in (advised, other))
        often, other_often = times(1 - good.unopposed, 1 - bad.unopposed)
        odds = phrase(
            "With {hand}, {move} is contested {often}, and {other} is contested {other_often}.",
            hand=self._hand,
            move=self._sized(advised),
            often=often,
            other=self._sized(other),
            other_often=other_often,
        )
        if other.to > advised.to:
            if (bad.won_when_called or 0) >= 0.5:
                return _both(odds, phrase("That size drives out hands that would pay."))
            return _both(odds, phrase("That size risks too much."))
        if (good.won_when_called or 0) >= 0.5:
            return _both(odds, phrase("That size leaves chips unwon."))
        return _both(odds, phrase("That size makes a call too cheap."))

    def _before_draw(self) -> Phrase:
        if isinstance(self.advised, Raise):
            return self._prospects(self.advised)
        if isinstance(self.advised, Fold) and isinstance(self.other, Raise):
            verdict = _EVEN if self.is_close else phrase("That is not enough.")
            return _both(self._prospects(self.other), verdict)
        is_fold = isinstance(self.advised, Fold)
        if is_fold:
            wins = phrase("{hand} would win the pot {wins}.", **self._about(self.other))
        else:
            wins = phrase("{hand} goes on to win the pot {wins}.", **self._about(self.advised))
        if not isinstance(self.other, Raise):
            return _both(wins, self._against_the_price(is_fold=is_fold))
        if self.is_close:
            return _both(wins, phrase("{move} does about as well.", move=self._name(self.other)))
        return _both(wins, phrase("{move} risks more than it gains.", move=self._name(self.other)))

    def _against_the_price(self, *, is_fold: bool) -> Phrase:
        """A reader can check the chance against the price, so say when later bets decide."""
        call = {"price": offered(self.view).price, "pot": pot_at_stake(self.view)}
        if self.is_close:
            return phrase("That about breaks even for a call of {price} into {pot}.", **call)
        won = self.weighing.outcomes[self.other if is_fold else self.advised].won.mean()
        covers = won >= pot_odds(self.view)
        if is_fold and covers:
            return phrase(
                "That covers a call of {price} into {pot}, but not the bets still to come.", **call
            )
        if is_fold:
            return phrase("That is not enough for a call of {price} into {pot}.", **call)
        if covers:
            return phrase("That is enough for a call of {price} into {pot}.", **call)
        return phrase(
            "That is short for a call of {price} into {pot}, but later bets make it up.", **call
        )

    def _after_draw(self) -> Phrase:
        if isinstance(self.advised, Raise):
            return _both(self._beats, self._for_betting(self.advised))
        if isinstance(self.other, Raise):
            return _both(self._beats, self._against_betting(self.other))
        needed = pot_odds(self.view)
        often, needs = times(self.ahead, needed)
        odds = phrase(
            "{hand} beats {rivals} {often}, and a call must win {needs}.",
            hand=self._hand,
            rivals=rivals(self.view),
            often=often,
            needs=needs,
        )
        if (self.ahead > needed) == isinstance(self.advised, Call):
            return odds
        if self.is_close:
            return _both(odds, phrase("So there is little in it."))
        if self._others_are_to_act:
            return _both(odds, phrase("But the seats still to act tip the balance."))
        return _both(odds, phrase("But the way that the pot would be divided tips the balance."))

    def _for_betting(self, bet: Raise) -> Phrase:
        called, parts = self.weighing.outcomes[bet].won_when_called, self._about(bet)
        if must_bet_a_seven(self.view):
            return phrase("The sevens rule would punish a check.")
        if called is not None and called >= 0.5:
            return phrase("It wins {called} when {move} is called.", **parts)
        if called is not None and called > _HOPELESS:
            if self.weighing.outcomes[bet].unopposed < _NEVER:
                return phrase("{move} goes on to win the pot {wins}.", **parts)
            return phrase(
                "{move} takes the pot unopposed {unopposed} and wins a showdown {called}.", **parts
            )
        if self.ahead < 0.5:
            return phrase("But {move} takes the pot unopposed {unopposed}.", **parts)
        return phrase("{move} takes the pot unopposed {unopposed}.", **parts)

    def _against_betting(self, bet: Raise) -> Phrase:
        called, parts = self.weighing.outcomes[bet].won_when_called, self._about(bet)
        if self.ahead < _HOPELESS or isinstance(self.advised, Fold):
            verdict = _EVEN if self.is_close else phrase("That is too seldom.")
            return _both(phrase("A bluff takes the pot unopposed {unopposed}.", **parts), verdict)
        if called is None:
            return phrase("Hardly any hand would call {move}.", **parts)
        if called < 0.5:
            return phrase("{move} would be called mostly by better hands.", **parts)
        if self.is_close:
            return phrase("{move} does about as well.", **parts)
        if not self._others_are_to_act:
            return phrase(
                "But {move} wins less from worse hands than it loses to better ones.", **parts
            )
        if self.advised == Check():
            return phrase("It gains more by letting a worse hand bet.")
        return phrase("It gains more by keeping the others in.")

    def _prospects(self, bet: Raise) -> Phrase:
        outcomes, parts = self.weighing.outcomes[bet], self._about(bet)
        if (called := outcomes.won_when_called) is None:
            return phrase("With {hand}, {move} takes the pot unopposed {unopposed}.", **parts)
        if called < _HOPELESS and outcomes.unopposed > _HOPELESS:
            # Expert may play on by standing pat, and then a showdown's odds would only mislead.
            return phrase(
                "With {hand}, {move}, as a bluff, takes the pot unopposed {unopposed}.", **parts
            )
        if outcomes.unopposed < _NEVER:
            return phrase("With {hand}, {move} goes on to win the pot {wins}.", **parts)
        return phrase(
            "With {hand}, {move} takes the pot unopposed {unopposed} and wins a showdown {called}.",
            **parts,
        )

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

    def _about(self, action: Action) -> dict[str, Phrase]:
        """All that a sentence may say of a move."""
        outcomes = self.weighing.outcomes[action]
        return {
            "hand": self._hand,
            "rivals": rivals(self.view),
            "often": times(self.ahead)[0],
            "move": self._name(action),
            "wins": times(float(outcomes.won.mean()))[0],
            "unopposed": times(outcomes.unopposed)[0],
            "called": times(outcomes.won_when_called or 0)[0],
        }

    def _name(self, action: Action) -> Phrase:
        match action:
            case Draw():
                return way_of_drawing(self.view.me.cards, action)
            case Raise() if self.view.bet:
                return phrase_in("my move", "a raise")
            case Raise():
                return phrase_in("my move", "a bet")
            case Fold():
                return phrase_in("my move", "a fold")
            case Check():
                return phrase_in("my move", "a check")
            case Call():
                return phrase_in("my move", "a call")

    def _sized(self, bet: Raise) -> Phrase:
        if self.view.bet:
            return phrase_in("my move", "a raise to {chips}", chips=bet.to)
        return phrase_in("my move", "a bet of {chips}", chips=bet.to)

    @property
    def _beats(self) -> Phrase:
        return phrase("{hand} beats {rivals} {often}.", **self._about(self.advised))

    @property
    def _hand(self) -> Phrase:
        cards = self.view.me.cards
        is_made = self.view.phase is Phase.AFTER_DRAW
        return made(cards) if is_made else holding(cards, sensible_draw(cards))

    @property
    def _others_are_to_act(self) -> bool:
        others = (seat for seat in self.view.still_in if seat is not self.view.me and seat.stack)
        return any(seat.last_move is None or seat.bet < self.view.bet for seat in others)


def _both(first: Phrase, second: Phrase) -> Phrase:
    parts = {"first": first.capitalised(), "second": second.capitalised()}
    return phrase_in("two sentences", "{first} {second}", **parts)
