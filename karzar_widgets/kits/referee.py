"""What the referee asks of an editor, whatever its game."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Self

from karzar_widgets.content.narration import Reason
from karzar_widgets.games.position import AnyPosition
from karzar_widgets.games.trace import Step
from karzar_widgets.kits.editor import Editor
from karzar_widgets.kits.tally import Tally
from karzar_widgets.stories.story import Story
from karzar_widgets.ui.actions import action


class RefereeTable(Editor[AnyPosition]):
    """A real table's row of battles or rounds, of which taps change one.

    Its `template` sets `CARDS` (each game's emblem and hint) and `LAYOUT` (a CSS class), and has the macros
    `editor` and `result`. It may add `caution`, `problem_place`, `after_reasons`, `settings` and `log_note`.
    It needs `sheet` if it opens dialogs of its own, and `why_no_log` if a possible table can lack a log.
    """

    # "battle" or "round", and how many of them a row can hold.
    part: ClassVar[str]
    longest_row: ClassVar[int]

    @classmethod
    @abstractmethod
    def fresh(cls, game: str) -> Self:
        """With nothing on it."""

    @classmethod
    @abstractmethod
    def restore(cls, game: str, stored: object) -> Self:
        """From what `stored` gave, which anyone may since have edited."""

    @classmethod
    @abstractmethod
    def from_log(cls, log: dict[str, Any]) -> Self:
        """From a log that the judge has accepted, opened at its end."""

    @classmethod
    def in_state(cls, state: Any) -> Self:
        return cls(state)

    @abstractmethod
    def stored(self) -> object:
        """Holds an impossible position too, since a reload must not lose a tap."""

    @abstractmethod
    def verdict(self) -> tuple[dict[str, Any] | None, dict[str, Any]]:
        """The whole row's table log, if one can hold it, and its result."""

    @abstractmethod
    def go_on_from(self, sheet: Tally, is_scored: bool) -> None:
        """Gets ready for a score sheet's next entry, unless it is already past the sheet's entries.

        `is_scored` says that the sheet has counted the last entry on this table.
        """

    @action(anytime=True, closes=True)
    @abstractmethod
    def jump(self, index: int) -> None: ...

    @property
    @abstractmethod
    def is_blank(self) -> bool:
        """Whether nothing has been tapped into this battle or round."""

    @property
    @abstractmethod
    def is_empty(self) -> bool:
        """Whether nothing has been tapped into any."""

    @property
    @abstractmethod
    def is_last(self) -> bool:
        """Whether no battle or round can follow this one."""

    @abstractmethod
    def _deciding_steps(self, story: Story) -> Sequence[Step]:
        """Those that bear on this battle or round."""

    @property
    def is_possible(self) -> bool:
        return self.refusal is None

    @property
    def has_result(self) -> bool:
        return not self.refusal and not self.is_blank

    @property
    def can_go_on(self) -> bool:
        """Whether to offer the next battle or round."""
        return not self.is_last and not self.is_blank

    def log(self) -> dict[str, Any] | None:
        return self.verdict()[0] if self.is_possible else None

    def reasons(self) -> list[Reason]:
        story, _ = self.story()
        return list(map(story.narrator.reason, self._deciding_steps(story)))
