"""Prints the lowest version of each dependency that pyproject.toml allows, as pip's constraints."""

import re
import tomllib

from tests.site import ROOT


def requirements():
    """Those that a user can install. The tests' own tools have only pins."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    return project["dependencies"] + project["optional-dependencies"]["solver"]


def floors():
    return dict(re.match(r"([\w-]+).*?>=([\d.]+)", line).groups() for line in requirements())


if __name__ == "__main__":
    for name, version in floors().items():
        print(f"{name}=={version}")
