"""What the gate lets through to Django, and what it turns away."""

import asyncio
import json
import time
from types import SimpleNamespace

import pytest

from tables.guards import limits
from tables.guards.refusals import Why
from tables.live.budgets import Budgets, Priority
from tables.web import gate
from tables.wording.refusals import explain


class Server:
    """A gate before an application that answers only while `may_answer` is set."""

    def __init__(self):
        self.gate = gate.Gate(self.application)
        self.worker = SimpleNamespace(
            budgets=Budgets(), database_is_down=False, line=SimpleNamespace(is_waiting=False)
        )
        self.may_answer, self.may_read = asyncio.Event(), asyncio.Event()
        self.may_read.set()
        self.begun = []

    async def application(self, scope, receive, send):
        self.begun.append(scope["path"])
        await self.may_answer.wait()
        await send({"type": "http.response.start", "status": 200, "headers": []})
        size = 4 * 2**20 if "export" in scope["path"] else 100
        await send({"type": "http.response.body", "body": bytes(size)})

    def ask(self, path, address="192.0.2.1", method="GET", length=b"0"):
        async def exchange():
            messages = []

            async def send(message):
                messages.append(message)
                if len(message.get("body", b"")) > 2**20:
                    await self.may_read.wait()

            scope = {"path": path, "method": method, "client": [address, 1]}
            scope["headers"] = [(b"content-length", length)]
            await self.gate(scope | {"worker": self.worker}, None, send)
            start, body = messages
            headers = dict(start["headers"])
            return SimpleNamespace(status=start["status"], headers=headers, body=body["body"])

        return asyncio.create_task(exchange())


async def settle():
    for _ in range(20):
        await asyncio.sleep(0)


@pytest.fixture
def server():
    return Server()


async def test_a_few_requests_run_at_once_and_the_rest_have_their_turns(server):
    asked = [server.ask("/", f"192.0.2.{number}") for number in range(100)]
    await settle()
    assert len(server.begun) == 4

    server.may_answer.set()

    assert {response.status for response in await asyncio.gather(*asked)} == {200}


async def test_one_address_leaves_room_for_others_and_all_of_them_for_moves_and_health(server):
    asked = [server.ask("/flood") for _ in range(100)]
    asked += [server.ask("/other", f"192.0.2.{number}") for number in range(2, 20)]
    asked += [server.ask("/healthz"), server.ask("/t/abc/send")]
    await settle()

    assert sorted(server.begun) == [
        "/flood",
        "/flood",
        "/healthz",
        "/other",
        "/other",
        "/t/abc/send",
    ]
    server.may_answer.set()
    await asyncio.gather(*asked)


async def test_a_request_whose_turn_does_not_come_is_told_so_and_never_runs(server, monkeypatch):
    running = [server.ask(path) for path in ("/slow", "/t/slow/send") * 2]
    await settle()
    monkeypatch.setattr(gate, "_PATIENCE_SECONDS", 0)

    page, form = await server.ask("/"), await server.ask("/", method="POST")
    move = await server.ask("/t/abc/send", method="POST")

    assert (page.status, page.headers[b"Refresh"]) == (503, b"3")
    assert b"very busy" in page.body
    assert b"Refresh" not in form.headers
    assert json.loads(move.body) == {"refused": explain(Why.BUSY)}
    server.may_answer.set()
    await asyncio.gather(*running)
    assert server.begun == ["/slow", "/t/slow/send"] * 2


async def test_moves_are_backed_up_only_by_a_line_that_no_one_address_can_make(server):
    asked = [server.ask("/t/abc/send") for _ in range(100)]
    await settle()
    assert not server.gate.play.longest_wait

    asked += [server.ask("/t/abc/send", f"192.0.2.{number}") for number in (2, 3)]
    await settle()
    assert server.gate.play.longest_wait

    asked.pop().cancel()
    await settle()
    assert not server.gate.play.longest_wait
    server.may_answer.set()
    await asyncio.gather(*asked)


async def test_in_a_crowd_first_polls_are_shed_with_nothing_that_old_pages_misread(server):
    server.worker.line.is_waiting = True
    server.may_answer.set()

    poll = await server.ask("/t/abc/poll", method="POST")

    assert (poll.status, poll.body) == (503, b"")
    assert b"Retry-After" not in poll.headers
    assert (await server.ask("/t/abc/")).status == 200
    assert server.begun == ["/t/abc/"]
    assert (await server.ask("/t/abc/poll", method="POST", length=b"2")).status == 200


async def test_exports_that_are_not_read_are_bounded_for_their_address_alone(server):
    server.may_answer.set()
    server.may_read.clear()
    exports = [server.ask("/export") for _ in range(100)]
    await asyncio.wait([exports[-1]])

    assert sum(server.gate.unread.values()) <= limits.UNREAD_BYTES_AN_ADDRESS + 4 * 2**20
    assert exports[-1].result().status == 429
    assert (await server.ask("/")).status == 200
    exports.append(elsewhere := server.ask("/export", "192.0.2.2"))
    await settle()
    server.may_read.set()
    await asyncio.gather(*exports)
    assert elsewhere.result().status == (await server.ask("/export")).status == 200
    assert not server.gate.unread


async def test_an_address_in_debt_waits_for_pages_but_may_move_and_holds_up_nobody(
    server, monkeypatch
):
    server.may_answer.set()
    server.worker.budgets.paid_at["192.0.2.1", Priority.PAGE] = time.monotonic() + 3600

    for path, address in [("/t/abc/send", 1), ("/t/abc/poll", 1), ("/healthz", 1), ("/", 2)]:
        assert (await server.ask(path, f"192.0.2.{address}")).status == 200
    monkeypatch.setattr(gate, "_PATIENCE_SECONDS", 0)
    assert (await server.ask("/")).status == 503
