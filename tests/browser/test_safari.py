"""The style sheets and scripts need nothing that Safari 16.4 lacks."""

import pytest

from tests.browser.safari import too_new_in_css, too_new_in_js
from tests.site import ROOT

# Without these a page loses only polish.
HARMLESS = {"forced-color-adjust:", "text-wrap:"}
# An iPhone has it only on the home screen, so the page first asks whether it is there.
GUARDED = {".requestPermission"}
# htmx asks whether each is there before it calls it.
GUARDED_BY_HTMX = {".moveBefore", ".startViewTransition"}


def found_in(pattern, check):
    paths = list((ROOT / "static").glob(pattern))
    assert paths
    return {feature: path.name for path in paths for feature in check(path.read_text())}


def test_the_style_sheets():
    assert found_in("css/*.css", too_new_in_css).keys() == HARMLESS


def test_the_scripts():
    assert found_in("js/**/*.js", too_new_in_js).keys() == GUARDED
    assert found_in("vendor/**/*.js", too_new_in_js).keys() == GUARDED_BY_HTMX


@pytest.mark.parametrize(
    ("check", "too_new", "mended"),
    [
        (too_new_in_css, "a { --b: light-dark(red, blue); }", "a { --b: rgb(0 0 0); }"),
        (too_new_in_css, 'a { content: "b" / ""; }', 'a { content: "b"; content: "b" / ""; }'),
        (
            too_new_in_css,
            "a { user-select: none; }",
            "a { -webkit-user-select: none; user-select: none; }",
        ),
        (too_new_in_css, "a { align-content: safe center; }", "a { align-content: center; }"),
        (too_new_in_css, "a:popover-open { top: 0; }", "a:hover { top: 0; }"),
        (too_new_in_css, "a { &:hover { top: 0; } }", "@media print { a { top: 0; } }"),
        (too_new_in_js, "a.ariaDescription = b", "a.ariaLabel = b"),
        (too_new_in_js, "a.checkVisibility()", "a.checkVisibility?.()"),
        (too_new_in_js, "AbortSignal.any(a)", "AbortSignal.timeout(a)"),
        (too_new_in_js, "Promise.withResolvers()", "Promise.any(a)"),
    ],
)
def test_the_check_tells_what_is_too_new(check, too_new, mended):
    assert list(check(too_new))
    assert not list(check(mended))
