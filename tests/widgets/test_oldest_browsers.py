"""Nothing that we send to a browser needs a newer one than `rendering.BROWSERS`."""

import re

import pytest

from karzar_widgets.ui.rendering import (
    FOLDER,
    PACKAGE,
    SHARED_FOLDERS,
    SIDE_FOLDERS,
    page_styles,
    shared_styles,
)
from tests.support.compat import too_new_css, too_new_script

NESTED = ("pages", *SIDE_FOLDERS, *SHARED_FOLDERS)
# An older browser skips these, and the screen works without them.
HARMLESS = {
    # A printed heading may end its page.
    "break-after: avoid",
    "accent-color",
    "justify-content: safe",
    "scrollbar-width",
    "text-wrap",
    "-webkit-tap-highlight-color",
}


def sources(suffix, tag):
    """Our own files of that kind, and what our templates hold in that tag."""
    for path in PACKAGE.rglob("*"):
        if path.suffix == suffix and path.parent.name != "vendor":
            yield path, path.read_text(encoding="utf-8")
        elif path.suffix in (".html", ".j2"):
            for text in re.findall(rf"<{tag}\b[^>]*>(.*?)</{tag}>", path.read_text("utf-8"), re.DOTALL):
                yield path, text


def test_the_pages_styles_are_flat_and_old_enough():
    sheet = shared_styles() + page_styles(tuple(path.name for path in FOLDER.iterdir() if path.is_dir()))
    assert ".kz .front .crown{" in sheet
    assert sorted(too_new_css(sheet) - HARMLESS) == []


def test_the_styles_around_the_app_are_old_enough():
    sheet = "".join(
        text
        for path, text in sources(".css", "style")
        if path.suffix != ".css" or path.relative_to(PACKAGE).parts[0] not in NESTED
    )
    assert "#splash" in sheet
    # `old-browser.html` sets this variable where the unit is unknown.
    assert too_new_css(sheet.replace("--kz-height: 100dvh", "")) - HARMLESS == set()


def test_the_scripts_are_old_enough():
    script = "\n".join(text for _, text in sources(".js", "script"))
    assert "new WebSocket" in script
    # Where there is no share sheet, the link is copied.
    assert too_new_script(script) - {"share"} == set()


@pytest.mark.parametrize(
    ("sheet", "found"),
    [
        ("a{color:color-mix(in srgb,red,blue)}", "color-mix()"),
        ("a{height:100dvh}", "dvh"),
        ("a{height:2lh}", "lh"),
        ("@starting-style{a{top:0}}", "@starting-style"),
        ("a{& b{top:0}}", ":nesting"),
        ("a:popover-open{top:0}", ":popover-open"),
        ("a{grid-template-rows:subgrid}", "grid-template-rows: subgrid"),
        ("a{print-color-adjust:exact}", "print-color-adjust"),
    ],
)
def test_the_check_finds_new_css(sheet, found):
    assert too_new_css(sheet) == {found}


@pytest.mark.parametrize("name", ["node.checkVisibility", "rows.toSorted", "AbortSignal.any", "URL.canParse"])
def test_the_check_finds_new_javascript(name):
    assert too_new_script(f"{name}(rows.at(0));") & {name, name.split(".")[1]}
