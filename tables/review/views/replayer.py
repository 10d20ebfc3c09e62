"""The replayer, at a match's address or by a share link."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from engine.refusals import RefusedError
from tables.guards import parsing
from tables.guards.refusals import Why
from tables.models import Share
from tables.people import devices
from tables.review.steps import Replay
from tables.review.views.finding import explaining_404, find_hand
from tables.web.requests import Request
from tables.wording.hands import PHASE_NAMES

#: Nearly every hand has fewer steps, and so takes one fetch.
STEPS_A_FETCH = 60


@require_safe
@explaining_404
def hand(request: Request, token: str, number: int | None = None) -> HttpResponse:
    """The page holds one step, and nothing that is shown only at a later one."""
    found = find_hand(request, token, number)
    replay = Replay(found.perspective)
    step = _step(request, replay)
    (position,) = replay.positions(range(step, step + 1))
    own = None if found.is_shared else found.perspective.seat
    context = found._asdict() | {
        "match": found.hand.game,
        "hands": found.hand.game.hands.count(),
        "replay": replay,
        "position": position,
        "headings": PHASE_NAMES,
        "steps_a_fetch": STEPS_A_FETCH,
        "is_holder": own is not None,
        "share": None if own is None else found.hand.shares.filter(seat=own).first(),
    }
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
    found = find_hand(request, token, number)
    if found.perspective.seat is None:
        raise RefusedError(Why.NOT_THE_HOLDER)
    if "revoke" in request.POST:
        found.hand.shares.filter(seat=found.perspective.seat).delete()
    else:
        maker = {"made_by_id": request.visitor.device}
        with devices.signed_in(request.visitor):
            Share.objects.get_or_create(
                hand=found.hand, seat=found.perspective.seat, defaults=maker
            )
    return redirect(f"{found.path}?step={_step(request, Replay(found.perspective))}&share#share")


def _step(request: Request, replay: Replay) -> int:
    """An address that has been damaged on its way still opens the hand."""
    wanted = request.GET.get("step") or request.POST.get("step", "")
    return min(parsing.chips(wanted) or 0, replay.last)
