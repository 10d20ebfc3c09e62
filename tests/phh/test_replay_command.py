import os
import subprocess
import sys

import pytest

from lowball_site.cli import main
from tests.phh.manual import EXAMPLE, blocks

RESULT = "495 460 545"


@pytest.fixture
def replay(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(files):
        for name, content in files.items():
            if content is not None:
                (tmp_path / name).write_bytes(
                    content.encode() if isinstance(content, str) else content
                )
        return main(["replay", *files]), capsys.readouterr().out.splitlines()

    return run


def test_it_prints_what_the_manual_says(replay):
    assert replay({"hand.phh": EXAMPLE}) == (0, blocks("console")[0].splitlines()[1:])


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + EXAMPLE.replace("\n", "\r\n"),
        EXAMPLE.replace('"', "'"),
        "# Friday's game\n\n" + EXAMPLE.replace("\n", "  # noted\n"),
        EXAMPLE.rstrip(),
        EXAMPLE.replace("\n", "\r"),
    ],
    ids=["windows", "single quotes", "comments", "no last newline", "carriage returns"],
)
def test_files_as_people_save_them_work(replay, text):
    assert replay({"a.phh": text}) == (0, [f"a.phh: {RESULT}"])


def test_it_goes_on_after_an_error_and_exits_1(replay):
    wrong = EXAMPLE.replace("p3 cbr 20", "p3 cbr 30", 1)
    several = f"[1]\n{EXAMPLE}\n[2]\n{wrong}\n[3]\n{EXAMPLE}"
    reason = 'action 4, "p3 cbr 30": A raise must be to 20.'
    assert replay({"a.phh": wrong, "b.phhs": several}) == (
        1,
        [
            f"a.phh: error: {reason}",
            f"b.phhs: {RESULT}",
            f"b.phhs: error: hand [2]: {reason}",
            f"b.phhs: {RESULT}",
        ],
    )


def test_an_unfinished_hand_is_no_error(replay):
    text = EXAMPLE[: EXAMPLE.index('"p1 f"')] + "]"
    assert replay({"a.phh": text}) == (0, ["a.phh: unfinished"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(None, "No such file", id="missing"),
        pytest.param("# nothing\n", "holds no hand", id="empty"),
        pytest.param(EXAMPLE.encode("utf-16"), "not UTF-8", id="utf-16"),
        pytest.param(EXAMPLE.replace('"', "“", 1), "line 1, column 11", id="curly quotes"),
        pytest.param(EXAMPLE * 2, "not valid TOML", id="two hands with no headings"),
        pytest.param(f"{EXAMPLE}[2]\n{EXAMPLE}", "under a heading", id="one heading missing"),
        pytest.param("a = " + "[" * 5000, "nested too deeply", id="deep"),
        pytest.param("a = " + "9" * 5000, "1,000 digits at most (at line 1)", id="long number"),
        pytest.param(f"{EXAMPLE}_rules.cap = 0x{'f' * 5000}", "1,000 digits", id="long hex"),
        pytest.param(f"{EXAMPLE}_rules.cap = 0x{'f' * 1000}", "at `cap`", id="large cap"),
        pytest.param("\n" + "a." * 30_000 + "a = 1", "32 parts at most (at line 2)", id="long key"),
        pytest.param("a = {" + '\'a\' . "\\"".' * 99 + "a = 1}", "32 parts", id="quoted key"),
        pytest.param("[[a]]\n" * 250_001, "500,000 lists and tables", id="many tables"),
        pytest.param(f"a{'.a' * 25} = 1\n" * 20_001, "500,000 lists and tables", id="many parts"),
        pytest.param(EXAMPLE.replace("p1 f", "p1 sd " + "Kh" * 5000), "1,000 char", id="long act"),
        pytest.param(f"['{'x' * 9000}']", "missing required field", id="long heading"),
        pytest.param(f"{EXAMPLE}_rules.sevens = '{'x' * 9000}'", "at `sevens`", id="long value"),
        pytest.param(b"#" * 10_000_001, "over 10 MB", id="large"),
        pytest.param(EXAMPLE.replace("p1 f", r"p1 \u001b[2J"), r'"p1 \x1b[2J"', id="escape"),
        pytest.param('["a\\nb"]', r"hand [a\nb]", id="newline"),
    ],
)
def test_a_file_that_cannot_be_refereed_gets_one_line_with_the_cause(replay, content, cause):
    status, (line,) = replay({"a.phh": content})
    assert status == 1
    assert line.startswith("a.phh: error: ")
    assert cause in line
    assert len(line) < 500


def run_without_django(path, **options):
    path.write_text(EXAMPLE)
    script = (
        "import sys; sys.modules['django'] = None\n"
        "from lowball_site.cli import main; sys.exit(main())"
    )
    command = [sys.executable, "-c", script, "replay", path]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, **options)


def test_it_needs_no_django_and_prints_any_name_on_any_terminal(tmp_path):
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = run_without_django(tmp_path / "李.phh", stdout=subprocess.PIPE, env=ascii_only)
    assert done.stdout.endswith(f"\\u674e.phh: {RESULT}\n")


def test_it_stops_quietly_when_its_reader_has_gone(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        done = run_without_django(tmp_path / "a.phh", stdout=pipe)
    assert (done.returncode, done.stderr) == (1, "")
