"""From the text after `#` to a page."""

from importlib import import_module
from urllib.parse import parse_qsl, unquote

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.pages.problem.page import ProblemPage
from karzar_widgets.ui.page import LONGEST_ROUTE, Link, Page
from karzar_widgets.ui.storage import Storage

# A route's first word, and the folder whose `page.py` has the `open_page` for it.
FOLDERS = {
    "": "home",
    "step": "step",
    "learn": "learn",
    "rules": "rules",
    "lab": "lab",
    "play": "play",
    "room": "room",
    "referee": "referee",
    "score": "score",
    "deck": "deck",
    "lessons": "lessons",
    "quiz": "quiz",
}


def open_route(route: str, storage: Storage | None = None) -> Page:
    path, _, query = route.partition("?")
    first, *parts = unquote(path).strip("/").split("/")
    try:
        if len(route) > LONGEST_ROUTE:
            raise Refusal("long_link")
        page: Page | str | None = None
        if first in FOLDERS:
            link = Link(parts, dict(parse_qsl(query, keep_blank_values=True)), storage or Storage())
            page = import_module(f"karzar_widgets.pages.{FOLDERS[first]}.page").open_page(link)
        if page is None:
            raise Refusal("no_such_page", given=unquote(path))
    except Refusal as refusal:
        return ProblemPage(route, refusal)
    return open_route(page, storage) if isinstance(page, str) else page
