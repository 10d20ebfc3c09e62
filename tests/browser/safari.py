"""What Safari 16.4, the oldest that we support, lacks. Its list is made from MDN's data (CC0):

npm install --prefix FOLDER @mdn/browser-compat-data
python -m tests.browser.safari FOLDER/node_modules/@mdn/browser-compat-data/data.json
"""

import json
import re
import sys
from functools import cache
from pathlib import Path

OLDEST = (16, 4)
LIST = Path(__file__).with_name("safari-lacks.txt")

# The data gives these no name that could be looked for.
_CSS_SYNTAX = r"""content:[^;]* / ["']|&|@container[^{]* style\("""
_JS_SYNTAX = r"""/[dgimsy]*v[dgimsy]*\.(?:test|exec)\b|\busing \w+ =|\bwith \{ ?type"""


@cache
def _lacks():
    return frozenset(LIST.read_text().split())


def too_new_in_css(text):
    """A declaration may be too new if its rule gave that property, or its prefixed form, before."""
    text = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
    for prelude in re.findall(r"[^{};]+(?=\{)", text):
        names = re.findall(r"[@:][a-z-]+", prelude)
        yield from (name for name in names if name in _lacks())
        yield from re.findall(_CSS_SYNTAX, prelude)
    for block in re.findall(r"\{([^{}]*)\}", text):
        given = set()
        for name, value in re.findall(r"([\w-]+):([^;]*)", block):
            used = [f"{name}:", *(f"{name}:{word}" for word in re.findall(r"[a-z-]+", value))]
            used += re.findall(r"[a-z-]+\(", value)
            if name not in given:
                yield from (feature for feature in used if feature in _lacks())
                yield from re.findall(_CSS_SYNTAX, f"{name}:{value}")
            given.add(name.removeprefix("-webkit-"))


def too_new_in_js(text):
    """A name may be too new if `?.` follows it."""
    names = re.findall(r"(?=\b([A-Z]\w+\.\w+)\b(?!\?\.))|(\.?\w+)\b(?!\?\.)", text)
    yield from (name for name in map("".join, names) if name in _lacks())
    yield from re.findall(_JS_SYNTAX, text)


def _is_supported(feature):
    """On a Mac or an iPhone: each lacks what its hardware has no use for."""
    for browser in ("safari", "safari_ios"):
        statements = feature["__compat"]["support"].get(browser, [])
        for statement in statements if isinstance(statements, list) else [statements]:
            version = tuple(map(int, re.findall(r"\d+", str(statement["version_added"]))))
            is_plain = not statement.keys() & {"prefix", "alternative_name", "flags"}
            if version and version <= OLDEST and is_plain:
                return True
    return False


def _parts(feature):
    return {name: part for name, part in feature.items() if "__compat" in part}


def _css(css):
    """Each feature as it is written, and whether Safari has it."""
    for name, feature in _parts(css["properties"]).items():
        yield f"{name}:", _is_supported(feature)
        for value, part in _parts(feature).items() if _is_supported(feature) else ():
            yield f"{name}:{value}", "_" in value or _is_supported(part)
    for kind, sign in (("selectors", ":"), ("at-rules", "@")):
        yield from ((sign + name, _is_supported(part)) for name, part in _parts(css[kind]).items())
    for name, feature in _parts(css["types"]).items():
        for function, part in ({name: feature} | _parts(feature)).items():
            yield f"{function}(", "_" in function or _is_supported(part)


def _js(interfaces):
    """Members of one word are left out, since ours are spelled the same."""
    for name, interface in _parts(interfaces).items():
        yield name, _is_supported(interface)
        for member, part in _parts(interface).items() if _is_supported(interface) else ():
            if member.endswith("_static") or name in ("Array", "Object", "Promise", "RegExp"):
                yield f"{name}.{member.removesuffix('_static')}", _is_supported(part)
            if re.fullmatch(r"[a-z]+[A-Z][a-zA-Z]*", member):
                yield f".{member}", _is_supported(part)


if __name__ == "__main__":
    data = json.loads(Path(sys.argv[1]).read_text())
    features = [*_css(data["css"]), *_js(data["api"]), *_js(data["javascript"]["builtins"])]
    lacks = {name for name, _ in features} - {name for name, has in features if has}
    LIST.write_text("".join(f"{name}\n" for name in sorted(lacks)))
