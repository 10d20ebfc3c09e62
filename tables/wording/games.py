"""How a game came out, as a heading: on its review, and in its season's list."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from engine.formats.entrants import Ending
from tables.models import GameRecord
from tables.wording.sentences import Name, Sentence, listing, sentence


def outcome(game: GameRecord, leaders: Sequence[str]) -> Sentence:
    if game.is_ring and game.is_public:
        return sentence(_("Your hands at a public table"))
    if not game.ending:
        return sentence(_("Still being played"))
    if game.ending == Ending.STOPPED and not game.is_ring:
        return sentence(_("Stopped, with no winner"))
    if not leaders:
        return sentence(_("Everyone left"))
    if game.is_ring:
        alone, level = _("{leaders} finished on top"), _("{leaders} finished level")
    else:
        alone, level = _("{leaders} won"), _("{leaders} shared the win")
    names = listing([Name(leader) for leader in leaders])
    return sentence(level if len(leaders) > 1 else alone, leaders=names)
