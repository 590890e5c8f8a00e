"""The lab's page: an editor, its gallery and settings, and the stepper for what was built."""

from urllib.parse import parse_qsl, urlencode

from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.karzar.rules import BATTLES
from karzar_widgets.kits.editor import Position
from karzar_widgets.kits.karzar.editor import KarzarEditor, battles_of
from karzar_widgets.kits.links import read_link, write_link
from karzar_widgets.kits.naro.editor import NaroEditor
from karzar_widgets.pages.lab.gallery import Case, gallery
from karzar_widgets.stepper.bench import Bench
from karzar_widgets.stepper.page import PLACE_KEYS
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.history import StoredHistory
from karzar_widgets.ui.page import Link, Page
from karzar_widgets.ui.storage import Storage
from karzar_widgets.ui.stored_deck import own_deck


def open_page(link: Link) -> Page | None:
    if link.parts not in (["karzar"], ["naro"]):
        return None
    keys = {key: text for key, text in link.keys.items() if key not in PLACE_KEYS}
    at = keys.pop("at", None) if link.parts == ["karzar"] else None
    page = LabPage(read_link(link.parts[0], keys), link.storage)
    if at is not None and isinstance(page.editor, KarzarEditor):
        page.editor.jump(whole_number("at", at, 1, BATTLES) - 1)
    page.take_place(link.keys)
    return page


def first_position(game: str) -> Position:
    book, _, rules = game.partition("-")
    return read_link(book, {"rules": rules} if rules else {})


class LabPage(Bench[KarzarEditor | NaroEditor]):
    template = "lab/page.html"

    def __init__(self, position: Position, storage: Storage | None = None) -> None:
        storage = storage or Storage()
        super().__init__(
            KarzarEditor(position, own_deck(storage))
            if position["game"] == "karzar"
            else NaroEditor(position)
        )
        self.history = self.editor.history = StoredHistory(
            storage,
            f"lab-{self.book}-undo",
            write=lambda earlier: urlencode(write_link(earlier)),
            read=lambda query: read_link(self.book, dict(parse_qsl(query, keep_blank_values=True))),
        )
        self.history.recall(position)
        # What was built under each rule set of Naro, while the other is shown.
        self.set_aside: dict[str, Position] = {}

    @property
    def book(self) -> str:
        return self.editor.game.partition("-")[0]

    @property
    def editor_route(self) -> str:
        keys, editor = write_link(self.editor.position), self.editor
        if isinstance(editor, KarzarEditor) and editor.at != len(battles_of(editor.position)) - 1:
            keys["at"] = editor.at + 1
        return f"/lab/{self.book}?{urlencode(keys)}"

    @property
    def cases(self) -> dict[str, Case]:
        return gallery(self.book)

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
        if isinstance(self.editor, KarzarEditor):
            self.editor.open_at_end(position)
        else:
            self.editor.load(position)
