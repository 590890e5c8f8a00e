"""The referee's page: the open table, its sheets, and its place in storage."""

import json

from karzar_widgets.games.karzar.cards import PRIORITY, SIDES, Hero, Side
from karzar_widgets.games.karzar.deck import stand_in_deck
from karzar_widgets.logs.notation import POWERS, look_up
from karzar_widgets.pages.deck.stored import own_deck
from karzar_widgets.pages.lab.bench import Bench
from karzar_widgets.pages.referee.desk import OPEN_GAME, TABLES, Desk, open_game
from karzar_widgets.pages.referee.keypad import keys_of
from karzar_widgets.pages.referee.naro_table import NaroTable
from karzar_widgets.pages.referee.table import Table
from karzar_widgets.ui.files import data_link
from karzar_widgets.ui.page import Link, Page
from karzar_widgets.ui.storage import Storage

# The sheet that offers every power is named after the card that it lays.
POWER_SHEETS = ("iran", "turan", "rostam", "sohrab")
# After these the table itself must be seen.
CLOSE_THE_SHEET = ("hero", "helper", "jump", "move", "mode", "drop", "fill")


def open_page(link: Link) -> Page | None:
    if link.parts:
        return None
    page = RefereePage(link.storage, link.keys.get("game", open_game(link.storage)))
    if "step" in link.keys:
        page.open_step(link.keys["step"])
    elif "why" in link.keys:
        page.on_open("why")
    return page


class RefereePage(Bench[Table]):
    template = "referee/page.html"
    sheets = ("why", "games", "settings", "rounds", "storage", *POWER_SHEETS)
    helpers = tuple(PRIORITY)
    powers = POWERS
    sides = SIDES
    data_link = staticmethod(data_link)

    def __init__(self, storage: Storage, game: str, table: Table | None = None) -> None:
        """`table` takes the place of the stored one."""
        look_up(game, TABLES, "unknown_game")
        self.storage = storage
        self.own_deck = own_deck(self.storage)
        super().__init__(TABLES[game].fresh(game))
        self._sit_at(game)
        if table:
            self.editor = table
            self.save()

    @property
    def styles(self) -> tuple[str, ...]:
        return "lab", "referee"

    @property
    def editor_route(self) -> str:
        return f"/referee?game={self.editor.game}" + ("&why=1" if self.sheet == "why" else "")

    @property
    def subject(self) -> object:
        return super().subject, self.sheet == "why"

    # What the template shows.

    @property
    def keypad(self) -> dict[Side, list[Hero]]:
        return keys_of(self.own_deck or stand_in_deck(), self.editor.game)

    @property
    def is_kept(self) -> bool:
        return self.storage.works and self.desk.key is not None

    @property
    def log_link(self) -> str | None:
        log = None if self.editor.is_empty else self.editor.log()
        return data_link(json.dumps(log, ensure_ascii=False, indent=1), "application/json") if log else None

    # Actions.

    def act(self, action: str, value: str) -> None:
        if self.stepper:
            super().act(action, value)
            return
        if self.desk.is_stale:
            self._follow_other_tab()
        super().act(action, value)
        if action in CLOSE_THE_SHEET or (self.sheet == "why" and not self.editor.has_result):
            self.sheet = None
        if action != "storage":
            self.save()

    def on_storage(self, _: str) -> None:
        self.own_deck = own_deck(self.storage)

    def on_open(self, sheet: str) -> None:
        offered = {"why": self.editor.has_result, "rounds": isinstance(self.editor, NaroTable)}
        if offered.get(sheet, True):
            super().on_open(sheet)

    def on_step_through(self, value: str) -> None:
        if self.editor.has_result:
            super().on_step_through(value)

    def on_game(self, game: str) -> None:
        if game in TABLES:
            self.sheet = None
            if game != self.editor.game:
                self._sit_at(game)

    def on_discard(self, key: str) -> None:
        self.desk.discard(key)
        self.sheet = self.sheet if self.desk.unreadable else None

    def _sit_at(self, game: str) -> None:
        self.desk = Desk(self.storage, game)
        found = self.desk.load()
        self.editor = found or TABLES[game].fresh(game)
        self.sheet = "storage" if self.desk.unreadable and not found else None

    def _follow_other_tab(self) -> None:
        """Takes its cards, but stays at this tab's battle. Undo cannot reach back past them."""
        theirs = self.desk.load()
        if theirs is None and self.desk.unreadable:
            self.sheet = "storage"
        elif theirs and theirs.stored() != self.editor.stored():
            if not theirs.is_empty:
                theirs.act("jump", str(self.editor.at))
            self.editor = theirs

    def save(self) -> None:
        self.desk.save(self.editor)
        self.storage.set(OPEN_GAME, self.editor.game)
