"""The referee's page: the open table, its dialogs, and its place in storage."""

import json
from typing import Any

from karzar_widgets.kits.desk import Desk, open_game, table_type, table_types
from karzar_widgets.kits.referee import RefereeTable
from karzar_widgets.stepper.bench import Bench
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.page import Link, Page
from karzar_widgets.ui.storage import Storage
from karzar_widgets.ui.stored_deck import own_deck


def open_page(link: Link) -> Page | None:
    if link.parts:
        return None
    page = RefereePage(link.storage, link.keys.get("game", open_game(link.storage)))
    page.take_place(link.keys)
    if "why" in link.keys and page.can_step and not page.stepper:
        page.dialog = "why"
    return page


class RefereePage(Bench[RefereeTable[Any]]):
    template = "referee/page.html"

    def __init__(self, storage: Storage, game: str, table: RefereeTable[Any] | None = None) -> None:
        """`table` takes the place of the stored one."""
        self.storage = storage
        self.own_deck = own_deck(storage)
        super().__init__(table_type(game).fresh(game))
        self._sit_at(game)
        if table:
            self._take(table)
            self.save()

    @property
    def styles(self) -> tuple[str, ...]:
        return "lab", "referee"

    @property
    def editor_route(self) -> str:
        return f"/referee?game={self.editor.game}" + ("&why=1" if self.dialog == "why" else "")

    @property
    def can_step(self) -> bool:
        return self.editor.has_result

    # What the template shows.

    @property
    def games(self) -> dict[str, type[RefereeTable[Any]]]:
        return table_types()

    @property
    def log_text(self) -> str | None:
        log = None if self.editor.is_empty else self.editor.log()
        return json.dumps(log, ensure_ascii=False, indent=1) if log else None

    # Actions.

    @action("game", anytime=True)
    def set_game(self, game: str) -> None:
        self.dialog = None
        if game != self.editor.game:
            self._sit_at(game)

    @action
    def discard(self, place: int) -> None:
        self.desk.places[place].discard()
        self.dialog = self.dialog if self.desk.unreadable else None

    def refresh(self) -> None:
        self.own_deck = own_deck(self.storage)
        if self.desk.is_stale and not self.stepper:
            self._follow_other_tab()

    def after_action(self) -> None:
        """A report of an unreadable table is about to be read, and a save would set that table aside."""
        if self.dialog != "storage":
            super().after_action()

    def save(self) -> None:
        self.desk.save(self.editor)
        self.history.save(self.editor.state)

    def _sit_at(self, game: str) -> None:
        self.desk = Desk(self.storage, game)
        found = self.desk.load()
        self._take(found or table_type(game).fresh(game))
        self.history.recall(self.editor.state)
        self.dialog = "storage" if self.desk.unreadable and not found else None

    def _take(self, table: RefereeTable[Any]) -> None:
        self.editor = table
        self.history = table.history = self.desk.new_history()

    def _follow_other_tab(self) -> None:
        """Takes its cards, but stays at this tab's battle. Undo cannot reach back past them."""
        theirs = self.desk.load()
        if theirs is None and self.desk.unreadable:
            self.dialog = "storage"
        elif theirs and theirs.stored() != self.editor.stored():
            if not theirs.is_empty:
                theirs.jump(self.editor.at)
            self._take(theirs)
            if self.dialog == "why" and not theirs.has_result:
                self.dialog = None
