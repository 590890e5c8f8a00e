"""The templates and the styles of all pages."""

import json
import re
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path

from jinja2 import FileSystemLoader

from karzar_widgets.content.rulebook import rulebook
from karzar_widgets.content.wording import environment, text_file
from karzar_widgets.ui.actions import button, draggable, field

FOLDER = Path(__file__).parents[1] / "pages"
# Most screens show a stepper or some of its pieces.
SHARED_FOLDERS = ("parts", "step")
BROWSERS = ["chrome 105", "ios_saf 16.4", "firefox 121"]
TEMPLATES = environment(loader=FileSystemLoader(FOLDER), trim_blocks=True, lstrip_blocks=True)
TEMPLATES.globals.update(rulebook=rulebook, text_file=text_file, zip=zip)
TEMPLATES.filters.update(json=partial(json.dumps, ensure_ascii=False, separators=(",", ":")))
TEMPLATES.globals.update(action=button, field=field, draggable=draggable)


def render(template: str, **context: object) -> str:
    """Drops the line breaks between tags, each of which would be one more node to morph."""
    return re.sub(r">\n\s*<", "><", TEMPLATES.get_template(template).render(context))


@cache
def shared_styles() -> str:
    return _flattened([FOLDER / "base.css", *_sheets(SHARED_FOLDERS)])


@cache
def page_styles(folders: tuple[str, ...]) -> str:
    """Sent with the page that needs them, which keeps a first visit small."""
    return _flattened(_sheets(folder for folder in folders if folder not in SHARED_FOLDERS))


def _sheets(folders: Iterable[str]) -> list[Path]:
    return [sheet for folder in folders for sheet in sorted((FOLDER / folder).rglob("*.css"))]


def _flattened(sheets: list[Path]) -> str:
    """Under `.kz`, so that no rule leaks into a notebook, and without nesting, which older browsers lack."""
    # Imported here, since a host that is given its styles ready-made does not have it.
    import lightningcss

    media, *rules = (sheet.read_text(encoding="utf-8") for sheet in [FOLDER / "media.css", *sheets])
    return lightningcss.process_stylesheet(
        media + ".kz{" + "\n".join(rules) + "}",
        parser_flags=lightningcss.calc_parser_flags(custom_media=True),
        browsers_list=BROWSERS,
    )
