"""How one game is run at a sitting, beyond its rules. The defaults suit a plain game."""

from collections.abc import Sequence
from typing import NamedTuple

from karzar_widgets.games.scores import Standings
from karzar_widgets.games.trace import Event, Step


class Customs(NamedTuple):
    # Events that go untold, since they handle face-down cards or say what the next question shows anyway.
    routine: tuple[type[Event], ...] = ()
    # The rule whose standings are worth stopping at a chart for.
    charted_rule: str | None = None
    # Kinds of turn whose only move is made unasked: those where that tells the others nothing,
    # and those where it would, and so is done only for one person alone.
    forced_in_public: tuple[str, ...] = ()
    forced_in_secret: tuple[str, ...] = ()
    # The switch that sets a finishing line. Without the line, the game is a long one.
    finish_line: str | None = None

    # For finding the turning points.

    # Each comes once a battle or round whatever was played, so they keep two histories in step.
    landmark_turns: tuple[str, ...] = ()
    # Those that spend a card from the hand, so that a card not played now can be played later.
    spending_turns: tuple[str, ...] = ()
    # The turn that follows a fresh deal. With one, a move is judged by its deal, and else by the whole game.
    fresh_deal_turn: str | None = None

    def is_told(self, event: Event) -> bool:
        """Whether a player is told it between two moves. The replay has every event."""
        if isinstance(event, Standings):
            return event.rule == self.charted_rule
        return not isinstance(event, self.routine)

    def told_from(self, steps: Sequence[Step], start: int) -> int:
        """The first told step from `start` on, or the number of steps if there is none."""
        return next((at for at in range(start, len(steps)) if self.is_told(steps[at].event)), len(steps))

    def told_before(self, steps: Sequence[Step], end: int) -> int | None:
        return next((at for at in reversed(range(end)) if self.is_told(steps[at].event)), None)
