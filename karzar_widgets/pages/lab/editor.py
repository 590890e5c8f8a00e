"""What the editors of both games share: a position that taps change, and a way to take them back."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from karzar_widgets.content.problems import explain
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.switches import Rulings, Switch, changed, settle
from karzar_widgets.pages.lab.oddity import Oddity
from karzar_widgets.pages.step.deal import read_reading
from karzar_widgets.pages.step.story import Story

# A table log. Naro's may also have a `start`, and may leave picks out.
Position = dict[str, Any]
UNDO_DEPTH = 100


def without_empty(entries: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in entries.items() if value not in (None, [], {})}


class Editor(ABC):
    """An impossible position is kept and explained, since the next tap may well mend it.

    An action named `take-back` is handled by `on_take_back`. It may raise a `Refusal`, which is shown once.
    """

    # Why the position cannot happen, if it cannot.
    refusal: Refusal | None
    # What the judge allows in it, though no deal could bring it about.
    oddity: Oddity | None

    def __init__(self, position: Position) -> None:
        self.position = position
        self.history: list[Position] = []
        self.refused_tap: Refusal | None = None
        self._judge()

    @abstractmethod
    def _judge(self) -> None:
        """Asks the engine about the position, and sets `refusal` and `oddity`."""

    @abstractmethod
    def verdict(self) -> tuple[dict[str, Any] | None, dict[str, Any]]:
        """A possible position's table log, if one can hold it, and its result."""

    @abstractmethod
    def story(self) -> tuple[Story, int]:
        """A possible position's steps, and the one at which the part being edited begins."""

    @property
    def game(self) -> str:
        return str(self.position["game"])

    @property
    def switches(self) -> tuple[Switch, ...]:
        return GAMES[self.game].switches

    @property
    def rulings(self) -> Rulings:
        return settle(self.switches, self.position.get("rulings", {}))

    @property
    def problem(self) -> str | None:
        refusal = self.refused_tap or self.refusal
        return explain(refusal) if refusal else None

    def act(self, action: str, value: str) -> None:
        self.refused_tap = None
        if handler := getattr(self, "on_" + action.replace("-", "_"), None):
            try:
                handler(value)
            except Refusal as refusal:
                self.refused_tap = refusal

    def load(self, position: Position) -> None:
        if position != self.position:
            self.history = [*self.history[1 - UNDO_DEPTH :], self.position]
        self.position = position
        self._judge()

    def on_undo(self, _: str) -> None:
        if self.history:
            self.position = self.history.pop()
            self._judge()

    def on_ruling(self, choice: str) -> None:
        name, _, reading = choice.partition("=")
        rulings = settle(self.switches, {**self.rulings, name: read_reading(reading)})
        with self._editing() as draft:
            draft["rulings"] = changed(self.switches, rulings)

    @contextmanager
    def _editing(self) -> Iterator[Position]:
        """Yields a copy to change, so that a refused tap leaves no trace."""
        draft = deepcopy(self.position)
        yield draft
        self._tidy(draft)
        self.load(without_empty(draft))

    @abstractmethod
    def _tidy(self, draft: Position) -> None:
        """Brings the rest of a draft into line with a change."""
