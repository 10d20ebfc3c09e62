"""For the fault run's tournaments: a page that follows its person, and a count of chairs."""

import asyncio
import json
import re
from collections import Counter
from http.client import HTTPException

from tests.cluster.tabs import Tab

#: One statement, and so one moment.
_CHAIRS = """SELECT hall.id, hall.snapshot, array(
  SELECT number FROM tables_seat seat JOIN tables_table at ON at.id = seat.table_id
  WHERE at.hall_id = hall.id
) FROM tables_table hall WHERE format = 'tournament' AND hall_id IS NULL"""


class FollowingTab(Tab):
    """As tournament.js does, it loads the link again whenever it no longer belongs where it is."""

    def __init__(self, link, *rest):
        super().__init__(link, *rest)
        self.link, self.loaded_as, self.loading, self.loads = link, [], None, 0

    @property
    def is_final(self):
        return "Final standings" in self.slots.get("board", "")

    def take(self, frame):
        super().take(frame)
        if "me" in self.slots and _belongs(self.slots["me"]) != self.loaded_as:
            self.loading = self.loading or self.loop.create_task(self._load())

    def check(self):
        if not self.loading:
            super().check()

    async def _load(self):
        self.shut()
        self.line = self.poll = None
        while self.unanswered:
            self._answer(None)
        self._set_connection("offline", "")
        path = self.link
        while not (response := await self._get(path)) or response.status != 200:
            if response and response.status == 302:
                path = response.headers["Location"]
            else:
                await asyncio.sleep(0.5)  # Its person reloads an error page.
        self.path, self.loaded_as, self.slots, self.version = path, _belongs(response.text), {}, -1
        self.loading, self.retries, self.failures, self.newest_post = None, 0, 0, self.posts + 1
        self.loads += 1
        self.open_socket()

    async def _get(self, path):
        try:
            return await asyncio.to_thread(self.guest.request, self.network.pick(), path, seconds=3)
        except (OSError, HTTPException):
            return None


def chair_faults(cluster):
    """Everybody whom a hall has at a table has exactly one seat at its tables, and nobody else."""
    for hall, snapshot, seated in cluster.sql(_CHAIRS):
        tournament = (json.loads(snapshot)["value"]["hall_state"] or {}).get("tournament")
        tables = tournament["seating"]["tables"] if tournament and not tournament["ending"] else []
        if Counter(seated) != Counter({e["seat"] for table in tables for e in table["entrants"]}):
            yield f"not one chair each: tournament at table {hall}"


def _belongs(html):
    return re.findall(r'data-belongs="([^"]*)"', html)
