"""From the text after `#` to a page."""

from urllib.parse import parse_qsl, unquote

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.pages.home.page import HomePage
from karzar_widgets.pages.page import Page
from karzar_widgets.pages.problem.page import ProblemPage
from karzar_widgets.pages.step.page import StepPage

LONGEST_ROUTE = 2000


def open_route(route: str) -> Page:
    path, _, query = route.partition("?")
    try:
        if len(route) > LONGEST_ROUTE:
            raise Refusal("long_link")
        match unquote(path).strip("/").split("/"):
            case [""]:
                return HomePage()
            case ["step", game]:
                return StepPage.from_link(game, dict(parse_qsl(query, keep_blank_values=True)))
        raise Refusal("no_such_page", given=unquote(path))
    except Refusal as refusal:
        return ProblemPage(route, refusal)
