import json
import re
import sys
from pathlib import Path

import pytest

from lowball_site.cli import main

MANUAL = Path(__file__).parents[2] / "docs" / "computers.md"


@pytest.fixture
def program(tmp_path):
    def write(source):
        (path := tmp_path / "my player.py").write_text(source)
        return f'exec:{sys.executable} "{path}"'

    return write


def answering(expression):
    return f"import sys, json\nfor line in sys.stdin:\n    print({expression}, flush=True)\n"


@pytest.mark.parametrize("preset", ["house", "california", "no-limit"])
def test_the_manuals_example_plays_a_duel_from_either_side(capsys, program, preset):
    player = program(re.search(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1])
    for sides in ([player, "regular"], ["casual", player]):
        assert main(["duel", *sides, "--seats", "3", "--rules", preset, "--hands", "60"]) == 0
        assert capsys.readouterr().out.endswith(" mbb/hand\n")


def test_a_program_is_told_only_its_own_cards_up_to_its_turn(program, tmp_path):
    player = program(f"""
import json, sys
with open({str(tmp_path / "heard")!r}, "w") as heard:
    for line in sys.stdin:
        heard.write(line)
        print(" CC \\r" if json.loads(line)["events"][-1]["options"] else "sd", flush=True)
""")

    assert main(["duel", player, "always-call", "--seats", "3", "--hands", "6"]) == 0

    questions = [json.loads(line) for line in (tmp_path / "heard").read_text().splitlines()]
    assert len(questions) == 6 * 3
    for question in questions:
        assert list(question) == ["viewer", "events"]
        viewer, events = question.values()
        assert (events[0]["type"], events[-1]["type"]) == ("hand_began", "asked")
        private = [event for event in events if event["type"] in ("dealt", "exchanged")]
        assert {event["seat"] for event in [*private, events[-1]]} == {viewer}


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (answering("'call'"), "answered 'call'. An answer is one of: f, cc, cbr AMOUNT"),
        (answering("''"), "answered ''. An answer is one of"),
        (answering("'sm AsKs'"), "An answer is one of"),
        (answering("'cbr 25'"), "answered 'cbr 25'. A raise must be to"),
        (answering("'sd'"), "answered 'sd'. It is time to bet, not to draw."),
        (answering("'cc'"), "answered 'cc'. It is time to draw, not to bet."),
        (answering("'sd Jk' if line.endswith('null}]}\\n') else 'cc'"), "Only cards in the hand"),
        (answering("'x' * 10**6"), "An answer is one of"),
        ("raise SystemExit(3)", "ended with status 3 without answering."),
        ("import sys; sys.stdin.read()", "gave no answer in 1 s. Does it flush each line?"),
    ],
)
def test_a_fault_ends_the_duel_with_its_cause(capsys, program, source, cause):
    seconds = "1" if "no answer" in cause else "60"
    assert main(["duel", program(source), "always-call", "--hands", "4", "--seconds", seconds]) == 1
    printed = capsys.readouterr()
    assert cause in printed.err
    assert not printed.out


@pytest.mark.parametrize("command", ["exec:", "exec:no-such-program", "exec:python 'unclosed"])
def test_a_command_that_cannot_start_is_named(capsys, command):
    assert main(["duel", command, "regular"]) == 1
    assert capsys.readouterr().err.startswith(f"{command} could not be started: ")
