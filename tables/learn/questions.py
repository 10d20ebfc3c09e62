"""A drill as it is put to one person: from play between computers, or from a hand of their own."""

from typing import Any, NamedTuple

from django.http import Http404
from django.utils.translation import gettext as _

from engine.computers.drills import Drill
from engine.computers.habits import Situation
from engine.computers.levels import Level
from engine.events import Dealt, Folded, HandBegan, Phase, PhaseBegan, Posted
from tables.learn.scenes import Scene, among_computers
from tables.models import GameRecord, HandRecord, Person
from tables.review import coaching, steps
from tables.review.perspectives import Perspective, players_of
from tables.wording.log import Line


class Question(NamedTuple):
    scene: Scene
    #: The fields that pick out its `DrillRecord`.
    identity: dict[str, Any]
    #: If it is from the person's own play.
    hand: HandRecord | None = None

    @property
    def situation(self) -> Situation:
        return Situation.of(self.scene.view)

    @property
    def story(self) -> dict[Phase, list[Line]]:
        """The moves so far, but for the folds. The felt shows only those and the present round."""
        events = self.scene.view.events
        story: dict[Phase, list[Line]] = {}
        for index, line in steps.lines(events, self.scene.names):
            if not isinstance(events[index], HandBegan | Posted | Dealt | Folded):
                begun = [event.phase for event in events[:index] if isinstance(event, PhaseBegan)]
                story.setdefault(begun[-1], []).append(line)
        return story


def seeded(address: str, person: str) -> Question:
    if not (drill := Drill.at(address)):
        raise Http404(_("No drill has this address. Check that the whole link was copied."))
    view = drill.view()
    scene = Scene(view, among_computers(view, person, Level.EXPERT), drill.address)
    return Question(scene, {"address": drill.address})


def own(game: GameRecord, number: int, step: int, person: str) -> Question:
    """Only for whoever held the cards. Somebody who may read their history is not them."""
    people, hand = Person.ids_of(person), game.hands.filter(number=number).first()
    seats = [seat for seat, holder in hand.holders.items() if holder in people] if hand else []
    if not (hand and seats):
        raise Http404(_("A drill from a played hand opens only for whoever held the cards."))
    if not coaching.is_open(game, people):
        raise Http404(_("This drill opens when the coach does: once your game is over."))
    # Two people who played each other may since have become one.
    for seat in seats:
        replay = steps.Replay(Perspective.of(hand, seat, players_of(game)))
        if not coaching.is_too_long(replay.perspective) and step in replay.decisions:
            view, _action = replay.decisions[step]
            scene = Scene(view, replay.sitters, f"{hand.pk}-{step}")
            return Question(scene, {"hand": hand, "step": step}, hand)
    raise Http404(_("The coach has no decision of yours at this step of the hand."))
