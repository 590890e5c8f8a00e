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
from karzar_widgets.kits.oddity import Oddity
from karzar_widgets.stories.deal import read_reading
from karzar_widgets.stories.story import Story
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.history import History

# A table log. Naro's may also have a `start`, and may leave picks out.
Position = dict[str, Any]


def without_empty(entries: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in entries.items() if value not in (None, [], {})}


class Editor(ABC):
    """An impossible position is kept and explained, since the next tap may well mend it.

    Taps that build on each other are `anytime`: on a slow link they arrive in order, and all must count.
    """

    # The battle or round that taps change, from 0.
    at = 0
    # Why the position cannot happen, if it cannot.
    refusal: Refusal | None
    # What the judge allows in it, though no deal could bring it about.
    oddity: Oddity | None

    def __init__(self, position: Position) -> None:
        self.position = position
        self.history: History[Position] = History()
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
        return self.explain(self.refusal) if self.refusal else None

    def explain(self, refusal: Refusal) -> str:
        return explain(refusal)

    def load(self, position: Position) -> None:
        if position != self.position:
            self.history.push(self.position)
        self.position = position
        self._judge()

    @action(anytime=True)
    def undo(self) -> None:
        now, self.position = self.position, self.history.pop()
        self._go_to_change(now)
        self._judge()

    def _go_to_change(self, undone: Position) -> None:
        """Moves to the battle that has changed back, so that the learner sees it."""
        return

    @action(closes=True)
    @abstractmethod
    def clear(self) -> None: ...

    @action("ruling", anytime=True)
    def set_ruling(self, name: str, reading: str) -> None:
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
