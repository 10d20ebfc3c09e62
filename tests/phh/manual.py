"""The examples in docs/phh.md, so that the tests run the very lines that it gives."""

import re
from functools import cache
from pathlib import Path

_PAGE = (Path(__file__).parents[2] / "docs" / "phh.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", _PAGE, re.DOTALL)


(EXAMPLE,) = blocks("toml")


@cache
def pokerkit_names():
    names = {}
    exec(blocks("python")[0], names)
    return names


def stacks_in_pokerkit(text):
    printed = []
    exec(blocks("python")[1], pokerkit_names() | {"text": text, "print": printed.append})
    return printed[0]
