"""All that a screen may know of a game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.match import Match
from karzar_widgets.games.trace import Step


class Kit(ABC):
    """A member that has a default may be left out. Each screen's members stand together."""

    def __init__(self, rules: type[Match]) -> None:
        self.rules = rules
        self.game = rules.game

    # The stepper.

    @abstractmethod
    def scene(self, step: Step, names: Sequence[str], viewer: int | None, deck: Deck | None = None) -> Any:
        """One step, arranged for the kit's templates."""

    # Play.

    # The courses.

    # The lab.

    # The referee.

    # The score sheet.
