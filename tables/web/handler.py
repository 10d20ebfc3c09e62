"""Django's ASGI handler, with one visit to a thread for the middleware and the view together."""

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

from tables.live.budgets import metered


class Handler(ASGIHandler):
    """No view is asynchronous, and the stock one would visit a thread twice for each middleware."""

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(metered()(self.get_response))(request)
