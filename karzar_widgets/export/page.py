"""Recorded screens, and all that they need, as one HTML document."""

import gzip
from base64 import b64encode
from collections.abc import Sequence

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from karzar_widgets.browser import assets
from karzar_widgets.export.embed import Embed
from karzar_widgets.export.look import FOLDER, emblem_styles, emblem_symbols, font_styles, source
from karzar_widgets.export.picture import title_of
from karzar_widgets.ui.rendering import shared_styles

PLOTLY = "vendor/plotly-cartesian.min.js"
TEMPLATES = Environment(loader=FileSystemLoader(FOLDER), autoescape=True, trim_blocks=True)
TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False}


def page_html(embed: Embed) -> str:
    plotly = assets.asset_bytes(PLOTLY) if embed["has_charts"] else None
    return document(title_of(embed["html"]), "alone", embed_html(embed), [embed], plotly)


def embed_html(embed: Embed) -> Markup:
    return Markup(TEMPLATES.get_template("embed.html").render(embed))


def document(
    title: str, kind: str, body: Markup, embeds: Sequence[Embed], plotly: bytes | None, css: str = ""
) -> str:
    emblems = {name for embed in embeds for name in embed["emblems"]}
    styles = [font_styles(), shared_styles(), emblem_styles(emblems), source("still.css"), source("file.css")]
    host = assets.joined(
        FOLDER / name for name in ("model.js", "recording.js", "typed.js", "marks.js", "file.js")
    )
    bundled = ["vazirmatn", "idiomorph", *(["plotly"] if plotly else [])]
    licences = [assets.asset_bytes(f"vendor/{name}.LICENSE.txt").decode() for name in bundled]
    return TEMPLATES.get_template("file.html").render(
        title=title,
        kind=kind,
        body=body,
        styles=Markup("".join(styles) + css),
        symbols=Markup(emblem_symbols(emblems)),
        plotly=plotly and b64encode(gzip.compress(plotly, mtime=0)).decode(),
        script=Markup(f"{assets.bridge_script()};\n{host}"),
        licences=Markup("\n".join(licences)),
    )
