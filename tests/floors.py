"""Prints the lowest version of each dependency that pyproject.toml allows, as pip's constraints."""

import re
import tomllib
from pathlib import Path

# It runs before anything is installed, so it imports nothing of the project's.
PYPROJECT = Path(__file__).parent.parent / "pyproject.toml"


def requirements():
    """Those that a user can install. The tests' own tools have only pins."""
    project = tomllib.loads(PYPROJECT.read_text())["project"]
    return project["dependencies"] + project["optional-dependencies"]["solver"]


def floors():
    return dict(re.match(r"([\w-]+).*?>=([\d.]+)", line).groups() for line in requirements())


if __name__ == "__main__":
    for name, version in floors().items():
        print(f"{name}=={version}")
