"""Naro's editor still holds its position as plain data."""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.switches import Rulings, Switch, changed, settle
from karzar_widgets.kits.editor import Editor
from karzar_widgets.stories.deal import read_reading

Position = dict[str, Any]


def without_empty(entries: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in entries.items() if value not in (None, [], {})}


class DictEditor(Editor[Any]):
    @property
    def game(self) -> str:
        return str(self.position["game"])

    @property
    def switches(self) -> tuple[Switch, ...]:
        return GAMES[self.game].switches

    @property
    def rulings(self) -> Rulings:
        return settle(self.switches, self.position.get("rulings", {}))

    def as_data(self) -> dict[str, Any]:
        return dict(self.position)

    def set_ruling(self, name: str, reading: str) -> None:
        rulings = settle(self.switches, {**self.rulings, name: read_reading(reading)})
        with self._editing() as draft:
            draft["rulings"] = changed(self.switches, rulings)

    @contextmanager
    def _editing(self) -> Iterator[Position]:
        draft = deepcopy(self.position)
        yield draft
        self._tidy_draft(draft)
        self.load(without_empty(draft))

    @abstractmethod
    def _tidy_draft(self, draft: Position) -> None: ...
