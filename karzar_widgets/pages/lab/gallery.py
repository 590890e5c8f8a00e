"""The surprising cases. Each is only a position; the engine gives its outcome."""

from functools import cache
from typing import NamedTuple
from urllib.parse import parse_qsl

from karzar_widgets.content.wording import text_file
from karzar_widgets.games.position import Position
from karzar_widgets.kits.links import read_link


class Case(NamedTuple):
    title: str
    question: str
    art: str
    # The rule that makes it surprising.
    rule: str
    position: Position


@cache
def gallery(book: str) -> dict[str, Case]:
    return {
        id: Case(
            case["title"],
            case["question"],
            case["art"],
            case["rule"],
            read_link(book, dict(parse_qsl(case["link"]))),
        )
        for id, case in text_file("lab-gallery").get(book, {}).items()
    }
