"""The least that Channels can do for a move: a stock consumer that sends 4 KB to its group."""

import json
import os
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from lowball_site.storage import channel_layer

settings.configure(CHANNEL_LAYERS={"default": channel_layer(os.environ["REDIS_URL"])})

CONTENT = f'<div id="screen" hx-swap-oob="innerMorph">{"x" * 4000}</div>'


class Broadcaster(AsyncWebsocketConsumer):  # type: ignore[misc]
    async def connect(self) -> None:
        self.groups = [self.scope["path"].split("/")[2]]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()
        await self.send(json.dumps({"version": 0, "build": "", "content": CONTENT}))

    async def receive(self, text_data: str) -> None:
        text = json.dumps({"version": int(text_data), "content": CONTENT})
        await self.channel_layer.group_send(self.groups[0], {"type": "show", "text": text})

    async def show(self, message: dict[str, Any]) -> None:
        await self.send(message["text"])


application = Broadcaster.as_asgi()
