"""The last stage of lesson 8: the learner's own bot in a round robin."""

from collections.abc import Mapping
from fractions import Fraction

from karzar_widgets.lessons.links import read_number
from karzar_widgets.lessons.topics.bluff import LESSON
from karzar_widgets.odds.keys import Whole
from karzar_widgets.odds.round_robin import COWARD, DAREDEVIL, Chances, DuelBot, Meeting, Thinker, round_robin
from karzar_widgets.ui.actions import action

RIVALS: Mapping[str, DuelBot] = {
    "coward": COWARD,
    "daredevil": DAREDEVIL,
    "calm": Thinker.EQUILIBRIUM,
    "reader": Thinker.EXPLOITER,
}
# A slider's positions are twelfths, so that it can stand on a third.
NOTCHES = 12
START = NOTCHES // 2
MEETING_MS = 700


class Sandbox:
    names, notches = ("mine", *RIVALS), NOTCHES

    def __init__(self, keys: Mapping[str, str]) -> None:
        labels = LESSON.text["sandbox"]["dials"]
        self.positions = {
            key: read_number(keys, Whole(key, 0, NOTCHES), labels[key], default=START)
            for key in Chances._fields
        }
        # How many meetings have been shown, or None once the whole table stands.
        self.shown: int | None = None

    def link_keys(self) -> dict[str, object]:
        return {key: position for key, position in self.positions.items() if position != START}

    @property
    def meetings(self) -> list[Meeting]:
        """Those played so far. The learner's own come first."""
        mine = Chances(*(Fraction(position, NOTCHES) for position in self.positions.values()))
        return round_robin({"mine": mine, **RIVALS}, **LESSON.start)[: self.shown]

    def table(self, meetings: list[Meeting]) -> dict[str, Fraction]:
        totals = dict.fromkeys(self.names, Fraction())
        for first, second, gain in meetings:
            totals[first] += gain
            totals[second] -= gain
        return totals

    @action
    def tune(self, key: str, position: int) -> None:
        self.positions[key], self.shown = min(max(position, 0), NOTCHES), None

    @action
    def watch(self) -> None:
        """Plays the meetings one by one, or skips to their end."""
        self.shown = 1 if self.shown is None else None

    @property
    def tick_ms(self) -> int | None:
        return None if self.shown is None else MEETING_MS

    def tick(self) -> None:
        if self.shown is not None:
            is_last = self.shown == len(self.names) * len(RIVALS) // 2
            self.shown = None if is_last else self.shown + 1
