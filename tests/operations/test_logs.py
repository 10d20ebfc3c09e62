import errno
import io
import logging
import traceback

import pytest
from django.test import Client

from tables.live import alerts
from tables.operations.logs import DiscreetFormatter
from tables.play.room import Room
from tests.tables.party import Party

SECRET = "Ks 8h 6d 4c As"
TOKEN = "abcdefghjkmnpqrstuvw"


@pytest.fixture
def log(monkeypatch):
    monkeypatch.setattr(alerts, "_logged", {})
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(DiscreetFormatter())
    logging.root.addHandler(handler)
    yield handler.stream.getvalue
    logging.root.removeHandler(handler)


def fail(*_):
    try:
        {}[SECRET]
    except KeyError as error:
        raise ValueError(f"{SECRET}\n2026-01-01 ERROR forged") from error


@pytest.mark.django_db
def test_a_page_that_fails_logs_its_route_and_its_code_but_not_its_link_or_its_data(
    log, monkeypatch
):
    party = Party("Ann", "Sam")
    monkeypatch.setattr(Room, "read", fail)

    assert Client(raise_request_exception=False).get(party.url).status_code == 500

    head, *rest = log().splitlines()
    assert head.endswith("ERROR django.request: 500 for /t/<slug:token>/")
    assert all(line.startswith("  ") for line in rest)
    assert [line.strip() for line in rest if line.endswith("Error")] == ["KeyError", "ValueError"]
    assert "in fail" in log()
    assert party.table.token not in log()
    assert SECRET not in log()


@pytest.mark.parametrize(
    ("logger", "message", "values", "kept"),
    [
        (
            "daphne.server",
            "Application instance %r for connection %s took too long.",
            (SECRET, f"<WebSocketProtocol client=['203.0.113.9', 1] path=b'/t/{TOKEN}/socket'>"),
            "Application instance … for connection … took too long.",
        ),
        ("asyncio", f"Task was destroyed\nfuture: <Task {SECRET}>", (), "Task was destroyed"),
        ("asyncio", f"Exception in callback show({SECRET})", (), "Exception in callback show"),
        ("other", f"Cannot serve /t/{TOKEN}/", (), "Cannot serve"),
    ],
)
def test_a_library_keeps_its_sentence_and_loses_what_it_quotes(log, logger, message, values, kept):
    logging.getLogger(logger).warning(message, *values)
    assert log().endswith(f"{logger}: {kept}\n")


def test_a_traceback_that_daphne_pastes_into_its_message_keeps_its_code_only(log):
    try:
        fail()
    except ValueError:
        logging.getLogger("daphne.http_protocol").error(traceback.format_exc())
    assert "in fail" in log()
    assert SECRET not in log()


def test_no_value_can_start_a_line_or_steer_a_terminal(log):
    logging.getLogger("tables.live").warning("Table %d: %s", 7, "a\r\nb\u2028\x1b[2J")
    assert log().endswith(r"tables.live: Table 7: a\r\nb\u2028\x1b[2J" + "\n")


def test_an_error_of_the_system_gives_its_cause_and_not_its_path(log):
    error = OSError(errno.ENOSPC, "No space left on device", f"/t/{TOKEN}")
    logging.getLogger("tables.live").error("It failed", exc_info=error)
    assert log().endswith("OSError: No space left on device\n")


def test_a_crowd_of_sockets_that_are_slow_to_end_takes_one_line(log):
    for number in range(200):
        logging.getLogger("daphne.server").warning("Connection %s took too long.", number)
        logging.getLogger("daphne.server").error("A fault")

    assert (log().count("took too long"), log().count("A fault")) == (1, 200)
