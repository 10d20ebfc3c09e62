"""What a fresh checkout needs: its line endings, a Python, and versions that can be installed."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from zipfile import ZipFile

import pip
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests import floors
from tests.site import ROOT


def test_a_checkout_made_on_windows_has_scripts_that_linux_can_run(tmp_path):
    for folder in ("deploy", "scripts"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / ".gitattributes", tmp_path)
    git = ["git", "-C", tmp_path, "-c", "core.autocrlf=true"]
    for step in ("init", "add .", "checkout-index --all --prefix=windows/"):
        subprocess.run([*git, *step.split()], check=True, capture_output=True)

    files = list(tmp_path.glob("windows/*/*"))
    assert tmp_path / "windows/deploy/with-password.sh" in files
    assert [path.name for path in files if b"\r" in path.read_bytes()] == []


def test_every_dependency_has_a_floor_and_a_pin_within_its_range():
    """Whether the site works at the floors is for scripts/floors to say."""
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    pins = {canonicalize_name(name): version for name, version in pins.items()}

    bare = [sys.executable, "-I", "-S", floors.__file__]
    lowest = dict(line.split("==") for line in subprocess.check_output(bare, text=True).split())

    for requirement in map(Requirement, floors.requirements()):
        assert lowest[requirement.name] in requirement.specifier
        assert pins[requirement.name] in requirement.specifier


@pytest.mark.parametrize(
    ("installed", "chosen"),
    [
        ({"python3": 12, "python3.14": 14}, "python3"),
        ({"python3": 15, "python3.13": 13}, "python3.13"),
        ({"python3": 9, "python3.14": 14}, "python3.14"),
        ({"python3": 15}, "python3"),
        ({"python3": 10}, "false"),
    ],
)
def test_the_scripts_prefer_a_python_that_the_pins_have_wheels_for(tmp_path, installed, chosen):
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    for name, minor in installed.items():
        code = f"import sys; sys.version_info = (3, {minor}, 1); $2"
        (tmp_path / name).write_text(f'#!/bin/sh\nexec "{sys.executable}" -S -c "{code}"\n')
        (tmp_path / name).chmod(0o755)
    command = ["/bin/sh", "-c", '. "$0"; find_python', ROOT / "scripts/environment.sh"]

    assert subprocess.check_output(command, env={"PATH": tmp_path}, text=True) == f"{chosen}\n"


def write_wheel(folder, name, version, *fields):
    with ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        about = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}", *fields]
        wheel.writestr(f"{name}-{version}.dist-info/METADATA", "\n".join(about))
        wheel.writestr(f"{name}-{version}.dist-info/WHEEL", "Wheel-Version: 1.0")
        wheel.writestr(f"{name}-{version}.dist-info/RECORD", "")
    return wheel.filename


@pytest.mark.parametrize(("pin", "installed"), [(1, 1), (3, 2)])
def test_a_pin_is_installed_if_it_has_a_wheel_and_otherwise_the_newest_that_has(
    tmp_path, pin, installed
):
    """With the real pip, and a project whose one dependency has only source for version 3."""
    index = tmp_path / "index"
    index.mkdir()
    write_wheel(index, "part", 1)
    write_wheel(index, "part", 2)
    (index / "part-3.tar.gz").touch()
    project = write_wheel(tmp_path, "project", 1, "Requires-Dist: part")
    (tmp_path / "backend.py").write_text(
        "import os, shutil\n"
        "def build_editable(folder, *_, **__):\n"
        f"    return os.path.basename(shutil.copy({project!r}, folder))\n"
    )
    (tmp_path / "pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
    )
    (tmp_path / "constraints.txt").write_text(f"part=={pin}\n")
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    venv.create(tmp_path / ".venv", symlinks=True)
    (packages,) = tmp_path.glob(".venv/lib/*/site-packages")
    (packages / "pip").symlink_to(Path(pip.__file__).parent)  # Quicker than installing it.

    offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": index, "PIP_CONFIG_FILE": os.devnull}
    command = ["sh", "-c", '. "$0"; ensure_environment', tmp_path / "scripts/environment.sh"]
    subprocess.run(command, env={"PATH": os.environ["PATH"], **offline}, check=True)

    assert [path.name for path in packages.glob("part-*")] == [f"part-{installed}.dist-info"]
