"""A picture of a screen, which a saved notebook shows where it cannot show the widget."""

import re
from html import unescape

from markupsafe import Markup, escape

from karzar_widgets.export.look import emblem_styles, emblem_symbols, emblems_in, source
from karzar_widgets.export.markup import as_xml
from karzar_widgets.ui.files import data_link
from karzar_widgets.ui.rendering import shared_styles

# A notebook's cell.
WIDTH, HEIGHT = 900, 660
# No XML may hold these, though a player's name might.
UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def picture(html: str, css: str) -> str:
    """An `<img>`, since viewers strip an output's styles. It is an SVG that holds the screen itself."""
    emblems = emblems_in(html)
    styles = _used(shared_styles() + css, html) + emblem_styles(emblems) + source("still.css")
    # The layout must not follow the size at which the picture is shown.
    styles = re.sub(r"@media[^{]*", "@media not all", styles)
    # Neither a chart's figure nor a file to download shows in a picture.
    shown = as_xml(re.sub(r' (?:data-figure="[^"]*"|href="data:[^"]*")', "", UNWRITABLE.sub("", html)))
    image = (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="still" viewBox="0 0 {WIDTH} {HEIGHT}">'
        f"<style><![CDATA[{styles}]]></style>{emblem_symbols(emblems)}"
        f'<foreignObject width="{WIDTH}" height="{HEIGHT}">'
        f'<div xmlns="http://www.w3.org/1999/xhtml" class="kz" dir="rtl" lang="fa">{shown}</div>'
        "</foreignObject></svg>"
    )
    sentence = re.search(r"<p [^>]*data-narration[^>]*>(.*?)</p>", html, re.DOTALL)
    words = Markup(sentence[1]).striptags() if sentence else title_of(html)
    return f'<img width="{WIDTH}" alt="{escape(words)}" src="{data_link(image, "image/svg+xml")}">'


def title_of(html: str) -> str:
    found = re.search(r' data-title="([^"]*)"', html)
    return unescape(found[1]) if found else "بازی‌نامه"


def _used(css: str, html: str) -> str:
    """Without the rules that need a class which the screen lacks: most of them."""
    present = {"kz", *" ".join(re.findall(r' class="([^"]*)"', html)).split()}

    def if_used(rule: re.Match[str]) -> str:
        selectors = rule[1]
        while (plainer := re.sub(r"\([^()]*\)|\[[^\]]*\]", "", selectors)) != selectors:
            selectors = plainer
        needs = (set(re.findall(r"\.([a-z][\w-]*)", each)) for each in selectors.split(","))
        return rule[0] if any(classes <= present for classes in needs) else ""

    return re.sub(r"(?:(?<=[{}])|^)([^{}]+)\{[^{}]*\}", if_used, css)
