"""The referee's tables in the browser's storage: one for each game, and which is open."""

import json
from typing import Any, NamedTuple

from karzar_widgets.content.problems import explain
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.judge import judge
from karzar_widgets.pages.lab.rounds import BOX, SHERIFF
from karzar_widgets.pages.referee.karzar_table import KarzarTable
from karzar_widgets.pages.referee.naro_table import MOST_ROUNDS, NaroTable
from karzar_widgets.pages.referee.table import Table
from karzar_widgets.pages.referee.two_table import TwoTable
from karzar_widgets.ui.storage import Storage

FORMAT = 1
OPEN_GAME = "referee"
TABLES: dict[str, type[Table]] = {
    "karzar": KarzarTable,
    "karzar-two": TwoTable,
    SHERIFF: NaroTable,
    BOX: NaroTable,
}
# What cannot be read is never written over: the table moves on to the next of these places.
PLACES = 5
LONGEST_TEXT = 50_000


class Unreadable(NamedTuple):
    key: str
    text: str
    cause: str


def open_game(storage: Storage) -> str:
    game = storage.get(OPEN_GAME)
    return game if game is not None and game in TABLES else "karzar"


def table_of(log: object) -> Table:
    verdict = judge(log)
    return TABLES[verdict.game].from_log(verdict.log)


def current_log(storage: Storage) -> dict[str, Any] | None:
    """The open table as a clean table log.

    `None` while it is empty or impossible, or is a game of Naro that was begun in the middle.
    """
    table = Desk(storage, open_game(storage)).load()
    return None if table is None or table.is_empty else table.log()


class Desk:
    """One game's table."""

    def __init__(self, storage: Storage, game: str) -> None:
        self.storage = storage
        self.game = game
        self.keys = [f"{OPEN_GAME}-{game}-{place}" for place in range(1, PLACES + 1)]
        self.unreadable: list[Unreadable] = []
        # None if every place holds something unreadable.
        self.key: str | None = None
        self._seen: list[str | None] = []

    @property
    def is_stale(self) -> bool:
        """Whether another tab has written since this one looked."""
        return self._seen != list(map(self.storage.get, self.keys))

    def load(self) -> Table | None:
        self._seen = list(map(self.storage.get, self.keys))
        self.unreadable, tables, vacant = [], {}, []
        for key, text in zip(self.keys, self._seen, strict=True):
            if text is None:
                vacant.append(key)
                continue
            try:
                tables[key] = self._read(text)
            except Refusal as refusal:
                self.unreadable.append(Unreadable(key, text, explain(refusal)))
        self.key = next(iter([*tables, *vacant]), None)
        return tables.get(self.key or "")

    def save(self, table: Table) -> None:
        if self.key:
            stored = {"format": FORMAT, "at": table.at, "table": table.stored()}
            self._write(self.key, json.dumps(stored, separators=(",", ":")))

    def discard(self, key: str) -> None:
        if any(kept.key == key for kept in self.unreadable):
            self.unreadable = [kept for kept in self.unreadable if kept.key != key]
            self.key = self.key or key
            self._write(key, None)

    def _write(self, key: str, text: str | None) -> None:
        self.storage.set(key, text)
        self._seen = list(map(self.storage.get, self.keys))

    def _read(self, text: str) -> Table:
        try:
            data = json.loads(text) if len(text) <= LONGEST_TEXT else None
        except (ValueError, RecursionError):
            data = None
        match data:
            case {"format": int(version)} if version > FORMAT:
                raise Refusal("referee_newer_table", given=version)
            case {"format": int(version), "at": at, "table": stored} if version == FORMAT:
                table = TABLES[self.game].restore(self.game, stored)
                table.on_jump(str(whole_number("at", at, 0, MOST_ROUNDS - 1)))
                table.history.clear()
                return table
        raise Refusal("referee_unreadable")
