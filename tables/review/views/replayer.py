"""The replayer, at a match's address or by a share link."""

from django.db.models import Count, Max, Min, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from engine.refusals import RefusedError
from tables.guards import amounts
from tables.guards.refusals import Why
from tables.models import HandRecord
from tables.people import readers
from tables.review.long_games import HANDS_A_PAGE
from tables.review.perspectives import hands_for
from tables.review.steps import Replay
from tables.review.views.finding import explaining_404, find_hand, find_in_game
from tables.web.requests import Request
from tables.wording.hands import PHASE_NAMES

#: Nearly every hand has fewer steps, and so takes one fetch.
STEPS_A_FETCH = 60


@require_safe
@explaining_404
def hand(request: Request, token: str, number: int | None = None) -> HttpResponse:
    """The page holds one step, and nothing that is shown only at a later one."""
    perspective, path, record = find_hand(request, token, number)
    replay = Replay(perspective)
    step = _step(request, replay)
    (position,) = replay.positions(range(step, step + 1))
    context = {
        "perspective": perspective,
        "path": path,
        "replay": replay,
        "position": position,
        "headings": PHASE_NAMES,
        "steps_a_fetch": STEPS_A_FETCH,
        "is_shared": record is None,
        "is_holder": record is not None and perspective.seat is not None,
        "share": None,
        "may_turn_over": record is not None and perspective.may_turn_over(record),
    }
    if record:
        context |= _neighbours(request, record)
        if perspective.seat is not None:
            context["share"] = record.shares.filter(seat=perspective.seat).first()
    return render(request, "review/hand.html", context)


@require_safe
@explaining_404
def steps(request: Request, token: str, number: int | None = None) -> HttpResponse:
    """The steps from the given one on, for the page to move between without asking again."""
    replay = Replay(find_hand(request, token, number).perspective)
    first = _step(request, replay)
    positions = replay.positions(range(first, replay.last + 1)[:STEPS_A_FETCH])
    return render(request, "review/steps.html", {"positions": positions})


@require_POST
@explaining_404
def share(request: Request, token: str, number: int) -> HttpResponse:
    record, perspective = find_in_game(request, token, number)
    if perspective.seat is None:
        raise RefusedError(Why.NOT_THE_HOLDER)
    if "revoke" in request.POST:
        record.shares.filter(seat=perspective.seat).delete()
    else:
        readers.share(request.visitor, record, perspective.seat)
    path = reverse("hand", args=[token, number])
    return redirect(f"{path}?step={_step(request, Replay(perspective))}&share#share")


@require_safe
def go_to(request: Request, token: str) -> HttpResponse:
    return redirect("hand", token, amounts.chips(request.GET.get("number", "")) or 0)


def _neighbours(request: Request, record: HandRecord) -> dict[str, object]:
    game, number = record.game, record.number
    hands = hands_for(game, readers.histories_of(request.visitor.person))
    if is_aside := not hands.filter(number=number).exists():  # At another table of a tournament.
        hands = game.hands.all()
    around = hands.aggregate(
        hands=Max("number"),
        earlier=Max("number", filter=Q(number__lt=number)),
        later=Min("number", filter=Q(number__gt=number)),
        newer=Count("number", filter=Q(number__gt=number)),
    )
    show, page = "show=every&" * is_aside, around["newer"] // HANDS_A_PAGE + 1
    query = f"?{show}page={page}#hands" if game.is_long else ""
    return {"game": game, "back": game.get_absolute_url() + query, **around}


def _step(request: Request, replay: Replay) -> int:
    """An address that has been damaged on its way still opens the hand."""
    wanted = request.GET.get("step") or request.POST.get("step", "")
    return min(amounts.chips(wanted) or 0, replay.last)
