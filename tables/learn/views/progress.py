"""The Learn page, and a person's progress."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from tables.guards import limits
from tables.learn import progress as figures
from tables.learn.forms import DrillForm
from tables.learn.lessons import LESSONS
from tables.learn.mistakes import Mistakes
from tables.models import Person
from tables.people import erasure
from tables.web.requests import Request


@require_safe
def learn(request: Request) -> HttpResponse:
    return render(request, "learn/learn.html", {"lessons": LESSONS, "form": DrillForm({})})


@require_safe
def progress(request: Request) -> HttpResponse:
    """A fragment, which asks again for as long as the coach has hands to look at."""
    person = request.visitor.person
    limits.COACHING_A_PERSON.spend(person)
    people = Person.ids_of(person)
    context = {
        "hands_left": figures.catch_up(people),
        "progress": figures.of(people),
        "score": Mistakes(person).score(),
        "look": Person.look_of(person),
        "stretch": figures.STRETCH,
    }
    return render(request, "learn/progress.html", context)


@require_POST
def forget(request: Request) -> HttpResponse:
    limits.NAME_REMOVALS_AN_ADDRESS.spend(request.visitor.address)
    erasure.forget_progress(request.visitor.person)
    return redirect("learn")
