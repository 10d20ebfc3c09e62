from typing import Any

from django.urls import path, re_path

from tables.live.consumers import TableConsumer


async def refuse(scope: Any, receive: Any, send: Any) -> None:
    await send({"type": "websocket.close"})


socket_patterns = [
    path("t/<slug:token>/socket", TableConsumer.as_asgi()),
    re_path("", refuse),  # type: ignore[arg-type]
]
