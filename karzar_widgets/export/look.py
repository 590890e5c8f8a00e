"""The emblems, the font and the styles, written into a document so that it needs no script to look right."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from urllib.parse import quote

from karzar_widgets.browser.assets import asset_bytes
from karzar_widgets.ui.files import data_link

FOLDER = Path(__file__).parent
# As in bridge/assets.js, which loads them for every other host.
FONT_RANGES = {
    "arabic": "U+0600-06FF,U+200C-200E,U+FB50-FDFF,U+FE70-FEFC",
    "latin": "U+0000-00FF,U+2010-206F,U+2212",
}


def source(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


def emblems_in(html: str) -> set[str]:
    """Backgrounds by their name, and those drawn in place by `#` and their name."""
    drawn = re.findall(r'<use href="#kz-([\w-]+)"', html)
    return {*re.findall(r' data-art="([\w-]+)"', html), *(f"#{name}" for name in drawn)}


@cache
def _symbols() -> dict[str, re.Match[str]]:
    pattern = r'<symbol id="kz-([\w-]+)" (viewBox="[^"]*")[^>]*>(.*?)</symbol>'
    text = asset_bytes("art/emblems.svg").decode()
    return {found[1]: found for found in re.finditer(pattern, text, re.DOTALL)}


def emblem_styles(emblems: Iterable[str]) -> str:
    rules = []
    for name in sorted(set(emblems) & set(_symbols())):
        _, box, shapes = _symbols()[name].groups()
        image = f'<svg xmlns="http://www.w3.org/2000/svg" {box}>{shapes}</svg>'
        link = "data:image/svg+xml," + quote(image, safe=' "=/:,()')
        rules.append(f""".kz svg[data-art="{name}"]{{background-image:url('{link}')}}""")
    return "".join(rules)


def emblem_symbols(emblems: Iterable[str]) -> str:
    wanted = set(emblems)
    return "".join(found[0] for name, found in _symbols().items() if f"#{name}" in wanted)


def font_styles(scripts: Iterable[str] = FONT_RANGES) -> str:
    return "".join(
        f"@font-face{{font-family:Vazirmatn;font-weight:100 900;unicode-range:{FONT_RANGES[script]};"
        f"src:url({data_link(asset_bytes(f'vendor/vazirmatn-{script}-wght-normal.woff2'), 'font/woff2')})}}"
        for script in scripts
    )
