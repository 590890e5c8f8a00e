"""The sheets that this browser keeps, each under a key of its own."""

import secrets
import time
from functools import lru_cache
from typing import NamedTuple

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.kits.tally import Tally, tally_of
from karzar_widgets.pages.score.sheet import STORED, Sheet
from karzar_widgets.ui.slot import Slot
from karzar_widgets.ui.storage import MOST_KEYS, Storage

PREFIX = "score/"
MOST_SHEETS = 50
DAY = 24 * 60 * 60


class Kept(NamedTuple):
    sheet: Sheet
    tally: Tally

    @classmethod
    def of(cls, sheet: Sheet) -> "Kept":
        return cls(sheet, tally_of(sheet.log))

    @property
    def days_old(self) -> int:
        return max(0, int(time.time()) - self.sheet.changed) // DAY


@lru_cache(maxsize=MOST_SHEETS + 10)
def _read(text: str) -> Kept | Refusal:
    try:
        return Kept.of(STORED.parse(text))
    except Refusal as refusal:
        return refusal


class Shelf:
    def __init__(self, storage: Storage) -> None:
        self.storage = storage

    def _slot(self, id: str) -> Slot[Sheet]:
        return Slot(self.storage, PREFIX + id, STORED)

    def text(self, id: str) -> str | None:
        return self._slot(id).found

    def get(self, id: str) -> Kept | None:
        text = self.text(id)
        found = None if text is None else _read(text)
        return found if isinstance(found, Kept) else None

    def sheets(self) -> dict[str, Kept]:
        """The latest first."""
        found = [(id, kept) for id, kept in self._all().items() if isinstance(kept, Kept)]
        return dict(sorted(found, key=lambda pair: -pair[1].sheet.changed))

    def unfinished(self, game: str) -> dict[str, Kept]:
        sheets = self.sheets().items()
        return {id: kept for id, kept in sheets if kept.tally.game == game and not kept.tally.is_finished}

    def unreadable(self) -> dict[str, Refusal]:
        """These stay as they are until their owner removes them."""
        return {id: found for id, found in self._all().items() if isinstance(found, Refusal)}

    def _all(self) -> dict[str, Kept | Refusal]:
        ids = [key.removeprefix(PREFIX) for key in self.storage.keys(PREFIX)]
        return {id: _read(self.text(id) or "") for id in ids}

    def put(self, id: str, sheet: Sheet) -> None:
        self._slot(id).save(sheet)

    def add(self, sheet: Sheet) -> str:
        if len(self.storage.keys(PREFIX)) >= MOST_SHEETS or len(self.storage.keys("")) >= MOST_KEYS:
            raise Refusal("score_shelf_full", most=MOST_SHEETS)
        id = secrets.token_hex(4)
        self.put(id, sheet)
        return id

    def remove(self, id: str) -> None:
        self._slot(id).discard()
