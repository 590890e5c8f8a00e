"""What every game's editor shares: a position that taps change, and a way to take them back."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, Generic

from karzar_widgets.content.problems import explain
from karzar_widgets.games.position import AnyPosition
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.switches import Rulings, Switch, changed, settle
from karzar_widgets.kits.oddity import Oddity
from karzar_widgets.stories.deal import read_reading
from karzar_widgets.stories.story import Story
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.history import History


class Editor(ABC, Generic[AnyPosition]):
    """An impossible position is kept and explained, since the next tap may well mend it.

    Taps that build on each other are `anytime`: on a slow link they arrive in order, and all must count.
    """

    # Its macros `editor`, `result` and perhaps `settings` and `problem_place` fill the lab's page.
    template: ClassVar[str]
    # The battle or round that taps change, from 0.
    at = 0
    # Why the position cannot happen, if it cannot.
    refusal: Refusal | None
    # What the judge allows in it, though no deal could bring it about.
    oddity: Oddity | None = None

    def __init__(self, position: AnyPosition) -> None:
        self.position = position
        self.history: History[Any] = History()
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

    def as_data(self) -> dict[str, Any]:
        """What a notebook sees of the position. `GameLab.read_data` reads it back."""
        return self.position.log()

    @property
    def position_so_far(self) -> AnyPosition:
        """Up to the battle or round that is open."""
        return self.position

    def usual_question(self) -> dict[str, object]:
        """What a quiz would first ask about it, less the `position`. Empty if it can ask nothing."""
        return {}

    def place_keys(self) -> dict[str, object]:
        """The keys of a link that say which part of the position is open."""
        return {}

    def take_place(self, keys: Mapping[str, str]) -> None:
        return

    @property
    def game(self) -> str:
        return self.position.game

    @property
    def switches(self) -> tuple[Switch, ...]:
        return self.position.switches

    @property
    def rulings(self) -> Rulings:
        return self.position.settled

    @property
    def problem(self) -> str | None:
        return self.explain(self.refusal) if self.refusal else None

    def explain(self, refusal: Refusal) -> str:
        return explain(refusal)

    def load(self, position: AnyPosition) -> None:
        if position != self.position:
            self.history.push(self.state)
        self.position = position
        self._judge()

    def open(self, position: AnyPosition) -> None:
        """Loads a position that has nothing to do with the one shown."""
        self.load(position)

    @action(anytime=True)
    def undo(self) -> None:
        self._return_to(self.history.pop())
        self._judge()

    @property
    def state(self) -> Any:
        """What the history holds, for undo to return to."""
        return self.position

    def _return_to(self, state: Any) -> None:
        undone, self.position = self.position, state
        self._go_to_change(undone)

    def _go_to_change(self, undone: AnyPosition) -> None:
        """Moves to the battle that has changed back, so that the learner sees it."""
        return

    @action(closes=True)
    @abstractmethod
    def clear(self) -> None: ...

    @action("ruling", anytime=True)
    def set_ruling(self, name: str, reading: str) -> None:
        rulings = settle(self.switches, {**self.rulings, name: read_reading(reading)})
        self.edit(replace(self.position, rulings=changed(self.switches, rulings)))

    def edit(self, position: AnyPosition) -> None:
        self.load(self._tidy(position))

    def _tidy(self, position: AnyPosition) -> AnyPosition:
        """Brings the rest of a position into line with a change."""
        return position
