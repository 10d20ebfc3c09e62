"""One step of a lesson. Its address says all there is to know, so nothing is stored."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from engine.computers.levels import Level
from engine.computers.maths.moves import is_same
from tables.learn.lessons import LESSONS
from tables.learn.lessons.script import Comparison, Moment
from tables.learn.scenes import Scene, among_computers
from tables.models import Person
from tables.review import steps
from tables.web.requests import Request
from tables.web.views import errors


@require_http_methods(["GET", "HEAD", "POST"])
def step(request: Request, name: str, number: int = 1) -> HttpResponse:
    lesson = LESSONS.get(name)
    if not lesson or not 1 <= number <= len(lesson.steps) + 1:
        text = _("Check that the whole link was copied, or choose a lesson under Learn.")
        return errors.page(request, 404, _("No such lesson"), text)
    following = reverse("lesson", args=[name, number + 1])
    context = {"lesson": lesson, "name": name, "number": number, "following": following}

    match lesson.steps[number - 1 : number]:
        case [Comparison() as comparison]:
            picked = request.GET.get("pick")
            context |= {"comparison": comparison, "picked": picked}
            return render(request, "learn/comparison.html", context)
        case [Moment() as moment]:
            sitters = among_computers(moment.view, request.visitor.person, Level.CASUAL)
            scene, is_wrong = Scene(moment.view, sitters, f"{name}-{number}"), False
            if request.method == "POST":
                action = scene.action_in(request.body)
                if moment.ask and is_same(action, moment.ask.action):
                    return redirect(following)
                is_wrong = True
            told = steps.lines(moment.view.events, scene.names)
            context |= {
                "moment": moment,
                "scene": scene,
                "is_wrong": is_wrong,
                "opponents": [sitter.name for sitter in sitters if sitter.level],
                "news": [line for index, line in told if index >= moment.since and not is_wrong],
            }
            return render(request, "learn/guided.html", context)
    context["player"] = Person.name_of(request.visitor.person)
    return render(request, "learn/lesson_end.html", context)
