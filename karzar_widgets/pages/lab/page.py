"""The lab's page: an editor, its gallery and settings, and the stepper for what was built."""

from typing import Any
from urllib.parse import parse_qsl, urlencode

from karzar_widgets.games.position import Position
from karzar_widgets.kits.editor import Editor
from karzar_widgets.kits.links import (
    book_of,
    first_position,
    lab_games,
    lab_of,
    read_link,
    write_link,
)
from karzar_widgets.pages.lab.gallery import Case, gallery
from karzar_widgets.quizzes.stored import add_question, holds_position
from karzar_widgets.stepper.bench import Bench
from karzar_widgets.stepper.page import PLACE_KEYS
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.history import StoredHistory
from karzar_widgets.ui.page import Link, Page
from karzar_widgets.ui.storage import Storage


def open_page(link: Link) -> Page | None:
    if len(link.parts) != 1 or not (games := lab_games(link.parts[0])):
        return None
    places = (*PLACE_KEYS, *lab_of(games[0]).place_keys)
    keys = {key: text for key, text in link.keys.items() if key not in places}
    page = LabPage(read_link(link.parts[0], keys), link.storage)
    page.editor.take_place(link.keys)
    page.take_place(link.keys)
    return page


class LabPage(Bench[Editor[Any]]):
    template = "lab/page.html"

    def __init__(self, position: Position, storage: Storage | None = None) -> None:
        storage = storage or Storage()
        super().__init__(lab_of(position.game).editor(position, storage))
        self.history = self.editor.history = StoredHistory(
            storage,
            f"lab-{self.book}-undo",
            write=lambda earlier: urlencode(write_link(earlier)),
            read=lambda query: read_link(self.book, dict(parse_qsl(query, keep_blank_values=True))),
        )
        self.history.recall(position)
        self.storage = storage
        # What was built under each rule set, while another is shown.
        self.set_aside: dict[str, Position] = {}

    @property
    def book(self) -> str:
        return book_of(self.editor.game)

    @property
    def editor_route(self) -> str:
        keys = write_link(self.editor.position) | self.editor.place_keys()
        return f"/lab/{self.book}?{urlencode(keys)}"

    @property
    def cases(self) -> dict[str, Case]:
        return gallery(self.book)

    @property
    def is_in_quiz(self) -> bool:
        return holds_position(self.storage, self.editor_route)

    @action(anytime=True)
    def make_question(self) -> None:
        add_question(self.storage, self.editor.usual_question() | {"position": self.editor_route})

    def save(self) -> None:
        self.history.save(self.editor.position)

    @action("case", closes=True)
    def open_case(self, id: str) -> None:
        self._load(self.cases[id].position)

    @action("game", anytime=True)
    def set_game(self, game: str) -> None:
        if game != self.editor.game:
            self._load(self.set_aside.get(game) or first_position(game))

    def _load(self, position: Position) -> None:
        self.set_aside[self.editor.game] = self.editor.position
        self.editor.open(position)
