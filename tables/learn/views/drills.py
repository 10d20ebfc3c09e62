"""Finding a drill, showing it, and taking its answer."""

from random import Random
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_safe

from engine.computers import coach, drills
from engine.computers.habits import Situation
from engine.rules import MAX_SEATS, MIN_SEATS
from tables.guards import limits
from tables.learn import progress, questions
from tables.learn.forms import DrillForm
from tables.learn.mistakes import Mistakes, Outcome
from tables.learn.questions import Question
from tables.learn.views.asking import ask
from tables.models import DailyDrill, Person
from tables.play import room
from tables.review.views.finding import find_game
from tables.web.requests import Request
from tables.web.views import errors
from tables.wording.hands import PHASE_NAMES

#: The field of a `DrillRecord` that each choice must match.
_FIELDS = {"kind": "situation", "rules": "preset", "seats": "seats"}
_explaining_404 = errors.explaining_404(gettext_lazy("No such drill"))


@require_safe
def next_drill(request: Request) -> HttpResponse:
    form, mistakes = DrillForm(request.GET), Mistakes(request.visitor.person)
    if not form.is_valid():
        return errors.page(request, 400, _("No such drill"), form.problem)
    fitting = {_FIELDS[name]: value for name, value in form.chosen.items()}
    if mistakes.is_turn_for_one() and (again := mistakes.due(**fitting)):
        path = again.get_absolute_url()
    else:
        path = reverse("drill", args=[_find(request, room.rng, **form.chosen)])
    return redirect(_with_choices(path, form))


@require_safe
def today(request: Request) -> HttpResponse:
    day = timezone.now().date()
    if not (found := DailyDrill.objects.filter(day=day).first()):
        address = _find(request, Random(day.toordinal()))
        found, _is_new = DailyDrill.objects.get_or_create(day=day, defaults={"address": address})
    return redirect("drill", found.address)


@require_safe
def next_mistake(request: Request) -> HttpResponse:
    person = request.visitor.person
    mistakes, hands_left = Mistakes(person), 0
    if not mistakes.due():
        limits.COACHING_A_PERSON.spend(person)
        hands_left = progress.catch_up(Person.ids_of(person))
    if again := mistakes.due():
        return redirect(f"{again.get_absolute_url()}?mistakes")
    context = {"score": mistakes.score(), "hands_left": hands_left}
    response = render(request, "learn/no_mistake.html", context)
    if hands_left:
        response["Refresh"] = "1"
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@_explaining_404
def seeded(request: Request, address: str) -> HttpResponse:
    return _drill(request, questions.seeded(address, request.visitor.person))


@require_http_methods(["GET", "HEAD", "POST"])
@_explaining_404
def own(request: Request, token: str, number: int, step: int) -> HttpResponse:
    return _drill(request, questions.own(find_game(token), number, step, request.visitor.person))


def _drill(request: Request, question: Question) -> HttpResponse:
    """The coach is not asked until there is a move, so the page cannot hold the answer."""
    form, mistakes = DrillForm(request.GET), Mistakes(request.visitor.person)
    scene, is_again = question.scene, mistakes.is_pending(question)
    decision = outcome = None
    if request.method == "POST":
        decision = ask(request.visitor, coach.judge, scene.view, scene.action_in(request.body))
        if "Lowball-Repeat" in request.headers and mistakes.has_answered(question):
            is_again, outcome = False, Outcome.WRONG if decision.cost else None
        else:
            outcome = mistakes.answer(question, is_right=not decision.cost)
        scene = scene._replace(is_open=False)
    following = _with_choices(reverse("drills"), form)
    context = {
        "question": question,
        "scene": scene,
        "headings": PHASE_NAMES,
        "daily": DailyDrill.objects.filter(address=scene.key).first(),
        "is_again": is_again,
        "decision": decision,
        "outcome": outcome,
        "form": form,
        "following": reverse("mistakes") if "mistakes" in request.GET else following,
    }
    return render(request, "learn/drill.html", context)


def _find(
    request: Request, rng: Random, kind: str = "", rules: str = "house", seats: int = 0
) -> str:
    situation = Situation(kind or rng.choice(list(Situation)))
    table = rules, seats or rng.randint(MIN_SEATS, MAX_SEATS)
    return ask(request.visitor, drills.find, situation, *table, rng.getrandbits(32)).address


def _with_choices(path: str, form: DrillForm) -> str:
    return f"{path}?{urlencode(form.chosen)}" if form.is_valid() and form.chosen else path
