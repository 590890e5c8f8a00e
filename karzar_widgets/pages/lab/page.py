"""The lab's page: an editor, its gallery and settings, and the stepper for what was built."""

from urllib.parse import urlencode

from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.karzar.rules import BATTLES
from karzar_widgets.pages.deck.stored import own_deck
from karzar_widgets.pages.lab.bench import Bench
from karzar_widgets.pages.lab.editor import Position
from karzar_widgets.pages.lab.gallery import Case, gallery
from karzar_widgets.pages.lab.karzar_editor import KarzarEditor, battles_of
from karzar_widgets.pages.lab.links import RULE_SETS, read_link, write_link
from karzar_widgets.pages.lab.naro_editor import NaroEditor
from karzar_widgets.ui.page import Link, Page


def open_page(link: Link) -> Page | None:
    if link.parts not in (["karzar"], ["naro"]):
        return None
    keys = dict(link.keys)
    step = keys.pop("step", None)
    at = keys.pop("at", None) if link.parts == ["karzar"] else None
    page = LabPage(read_link(link.parts[0], keys), own_deck(link.storage))
    if at is not None:
        page.editor.act("jump", str(whole_number("at", at, 1, BATTLES) - 1))
    if step is not None:
        page.open_step(step)
    return page


def first_position(game: str) -> Position:
    book, _, rules = game.partition("-")
    return read_link(book, {"rules": rules} if rules else {})


class LabPage(Bench[KarzarEditor | NaroEditor]):
    template = "lab/page.html"
    sheets = ("gallery", "settings")

    def __init__(self, position: Position, deck: Deck | None = None) -> None:
        super().__init__(
            KarzarEditor(position, deck) if position["game"] == "karzar" else NaroEditor(position)
        )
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

    def on_case(self, id: str) -> None:
        if case := self.cases.get(id):
            self.sheet = None
            self._load(case.position)

    def on_game(self, game: str) -> None:
        if self.book == "naro" and game in RULE_SETS.values() and game != self.editor.game:
            self._load(self.set_aside.get(game) or first_position(game))

    def _load(self, position: Position) -> None:
        self.set_aside[self.editor.game] = self.editor.position
        if isinstance(self.editor, KarzarEditor):
            self.editor.open_at_end(position)
        else:
            self.editor.load(position)
