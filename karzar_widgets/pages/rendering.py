"""The templates and the stylesheet of all pages."""

import re
from functools import cache
from pathlib import Path

from jinja2 import FileSystemLoader

from karzar_widgets.content.rulebook import rulebook
from karzar_widgets.content.wording import environment, text_file

FOLDER = Path(__file__).parent
TEMPLATES = environment(loader=FileSystemLoader(FOLDER), trim_blocks=True, lstrip_blocks=True)
TEMPLATES.globals.update(rulebook=rulebook, text_file=text_file, zip=zip)


def render(template: str, **context: object) -> str:
    """Drops the line breaks between tags, each of which would be one more node to morph."""
    return re.sub(r">\n\s*<", "><", TEMPLATES.get_template(template).render(context))


@cache
def stylesheet() -> str:
    """Every page's styles, nested under `.kz` so that none leaks into a notebook."""
    base = FOLDER / "base.css"
    files = [base, *sorted(FOLDER.glob("parts/*.css")), *sorted(FOLDER.glob("*/page.css"))]
    rules = "\n".join(file.read_text(encoding="utf-8") for file in files)
    return ".kz{" + re.sub(r"\s+", " ", re.sub(r"/\*.*?\*/", "", rules, flags=re.DOTALL)) + "}"
