"""The other ways to run the site: from a wheel, from a Git address, and by `runserver`."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.browser.player import play_until
from tests.cluster.services import free_port
from tests.operations.commands import fetch, is_healthy, output, python
from tests.site import ROOT, Site, environment, wait_until

WHERE = """
import engine, lowball_site, tables.strategy as strategy
strategy.load()
print(engine.__file__, lowball_site.__file__, strategy.solution_file(joker=False), sep="\\n")
"""


def copy_what_docker_gets(folder):
    folder.mkdir()
    rules = (ROOT / ".dockerignore").read_text().splitlines()
    for path in (ROOT / rule[1:] for rule in rules if rule.startswith("!")):
        if path.is_dir():
            shutil.copytree(path, folder / path.name, ignore=shutil.ignore_patterns("__pycache__"))
        elif path.exists():
            shutil.copy(path, folder)
    return folder


def wheel(source):
    output(python("-m", "pip", "wheel", "--no-deps", "--wheel-dir", source / "dist", source))
    return next((source / "dist").iterdir())


def git_address(source):
    shutil.copy(ROOT / ".gitignore", source)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for step in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Release"]):
        subprocess.run(["git", *step], cwd=source, check=True, capture_output=True)
    return f"git+{source.as_uri()}"


def play_an_expert(browser, url):
    ann = browser(url, "Ann")
    ann.play_computers(Computers="1", Level="Expert")
    play_until(lambda: ann.stage == "over", ann)
    assert ann.page.goto(f"{url}/admin/").ok
    ann.page.close()


def install(package, folder):
    folder.mkdir()
    source, target = copy_what_docker_gets(folder / "source"), folder / "installed"
    command = ("-m", "pip", "install", "--no-deps", "--no-compile", "--target", target)
    output(python(*command, package(source)))
    shutil.rmtree(source)
    return target


def code_in(target):
    files = (path for path in target.rglob("*") if path.is_file())
    return {
        path.relative_to(target): path.read_bytes()
        for path in files
        if path.parent.suffix != ".dist-info"
    }


def test_a_wheel_and_a_git_address_install_the_same_site_which_plays_elsewhere(tmp_path, browser):
    target = install(wheel, tmp_path / "wheel")
    assert code_in(install(git_address, tmp_path / "git")) == code_in(target)
    away = {"cwd": tmp_path, "PYTHONPATH": str(target)}

    paths = output(python("-c", WHERE, **away)).decode().splitlines()
    assert [Path(path).is_relative_to(target) for path in paths] == [True] * 3
    with Site(tmp_path / "data", command=[target / "bin" / "lowball"], is_new=True, **away) as site:
        play_an_expert(browser, site.url)
        japanese = browser(site.url, locale="ja-JP").page
        assert "The worst hand wins." not in japanese.goto(site.url).text()
    assert "Traceback" not in site.log


def test_runserver_plays_on_a_fresh_data_folder(tmp_path, browser):
    port = free_port()
    command = [sys.executable, "manage.py", "runserver", "--noreload", str(port)]
    variables = environment(LOWBALL_DATA_DIR=tmp_path / "new", LOWBALL_COMPUTER_PAUSE=0)
    with subprocess.Popen(command, cwd=ROOT, env=variables) as server:
        try:
            wait_until(lambda: server.poll() is not None or is_healthy(port), 60)
            assert fetch(port, "/").status == 200
            play_an_expert(browser, f"http://127.0.0.1:{port}")
        finally:
            server.terminate()


@pytest.mark.parametrize("module", ["benchmarks", "benchmarks.upgrade", "tests.cluster.faults"])
def test_the_long_runs_start_outside_the_test_suite(module):
    assert b"usage:" in output(python("-m", module, "--help"))
