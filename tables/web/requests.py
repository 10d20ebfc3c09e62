from django.http import HttpRequest

from tables.models import Visitor
from tables.people.visitors import Browser


class Request(HttpRequest):
    """A request that has passed `VisitorMiddleware`."""

    cookie_secret: str
    browser: Browser
    #: Its first use takes a query.
    visitor: Visitor
