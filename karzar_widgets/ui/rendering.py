"""The templates and the styles of all pages."""

import json
import re
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path

from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader

from karzar_widgets.content.games import editions
from karzar_widgets.content.lesson_text import equals
from karzar_widgets.content.rulebook import FIRST_BOOK, rulebook
from karzar_widgets.content.wording import environment, text_file
from karzar_widgets.persian.fractions import over
from karzar_widgets.ui.actions import button, draggable, field
from karzar_widgets.ui.files import data_link
from karzar_widgets.ui.likeness import likeness

PACKAGE = Path(__file__).parents[1]
FOLDER = PACKAGE / "pages"
# They stand beside `pages/`. Most screens show some of their pieces.
SHARED_FOLDERS = ("kits", "ui", "stepper")
BASE, MEDIA = PACKAGE / "ui/base.css", PACKAGE / "ui/media.css"
# These too stand beside `pages/`, but their styles are sent only with a page that names them.
SIDE_FOLDERS = ("blackboard", "playing", "walk")
SHARED_TEMPLATES = {folder: FileSystemLoader(PACKAGE / folder) for folder in (*SHARED_FOLDERS, *SIDE_FOLDERS)}
BROWSERS = ["chrome 105", "ios_saf 16.4", "firefox 121"]
TEMPLATES = environment(
    loader=ChoiceLoader([FileSystemLoader(FOLDER), PrefixLoader(SHARED_TEMPLATES)]),
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update(
    editions=editions, rulebook=rulebook, text_file=text_file, zip=zip, over=over, equals=equals
)
TEMPLATES.filters.update(json=partial(json.dumps, ensure_ascii=False, separators=(",", ":")))
TEMPLATES.globals.update(action=button, field=field, draggable=draggable, likeness=likeness)
TEMPLATES.globals.update(FIRST_BOOK=FIRST_BOOK, data_link=data_link)


def render(template: str, **context: object) -> str:
    """Drops the line breaks between tags, each of which would be one more node to morph."""
    return re.sub(r">\n\s*<", "><", TEMPLATES.get_template(template).render(context))


@cache
def shared_styles() -> str:
    sheets = _sheets(PACKAGE, SHARED_FOLDERS)
    return _flattened([BASE, *(sheet for sheet in sheets if sheet not in (BASE, MEDIA))])


@cache
def page_styles(folders: tuple[str, ...]) -> str:
    """Sent with the page that needs them, which keeps a first visit small."""
    beside = _sheets(PACKAGE, [folder for folder in SIDE_FOLDERS if folder in folders])
    return _flattened([*beside, *_sheets(FOLDER, folders)])


def styled_folders() -> list[str]:
    """All that a page may name in its `styles`."""
    return sorted(
        {*SIDE_FOLDERS, *(sheet.relative_to(FOLDER).parts[0] for sheet in FOLDER.glob("*/**/*.css"))}
    )


def _sheets(root: Path, folders: Iterable[str]) -> list[Path]:
    return [sheet for folder in folders for sheet in sorted((root / folder).rglob("*.css"))]


def _flattened(sheets: list[Path]) -> str:
    """Under `.kz`, so that no rule leaks into a notebook, and without nesting, which older browsers lack."""
    # Imported here, since a host that is given its styles ready-made does not have it.
    import lightningcss

    # Keyframes cannot be nested, so they have sheets of their own, and names that begin with `kz-`.
    outside = [MEDIA, *(sheet for sheet in sheets if sheet.name.endswith("keyframes.css"))]
    inside = [sheet for sheet in sheets if sheet not in outside]
    top, rules = (
        "\n".join(sheet.read_text(encoding="utf-8") for sheet in part) for part in (outside, inside)
    )
    return lightningcss.process_stylesheet(
        top + ".kz{" + rules + "}",
        parser_flags=lightningcss.calc_parser_flags(custom_media=True),
        browsers_list=BROWSERS,
    )
