"""Naro on the score sheet. An entry is a round, or the final count."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from karzar_widgets.games.naro import events
from karzar_widgets.games.naro.position import SheriffPosition
from karzar_widgets.games.trace import Event, Step
from karzar_widgets.kits.naro.forms import CountForm, RoundForm
from karzar_widgets.kits.naro.scene import NaroScene
from karzar_widgets.kits.tally import Log, Tally, without
from karzar_widgets.persian.names import NAMES
from karzar_widgets.ui.actions import action

CEREMONY = (events.CountedDown, events.ChiefChanged)
FATES = {events.Wounded: "wounded", events.Fled: "fled", events.Died: "died"}


class NaroTally(Tally):
    key, noun = "rounds", NAMES["round"]
    entry_form, count_form = RoundForm, CountForm
    template = "kits/naro/score.html"
    is_in_thousands = is_chained = True
    adopted_keys = ("boss",)

    def _reasons_among(self, steps: Sequence[Step]) -> Iterator[tuple[int, Step]]:
        is_counting = False
        for step in steps:
            is_counting |= isinstance(step.event, events.Counted)
            if not isinstance(step.event, CEREMONY):
                yield len(self.entries) if is_counting else step.view.round - 1, step

    def _marks_of(self, event: Event) -> dict[int, str]:
        if isinstance(event, events.Wounded | events.Fled | events.Died):
            return {event.seat: FATES[type(event)]}
        if isinstance(event, events.Ducked):
            return dict.fromkeys(event.seats, "ducked")
        return dict.fromkeys(event.dead, "died") if isinstance(event, events.Counted) else {}

    def face(self, seat: int) -> str:
        return NaroScene.face(seat)

    @property
    def dead(self) -> list[int]:
        return [seat for seat, is_alive in enumerate(self.result["alive"]) if not is_alive]

    def asker(self, rewrite: Callable[[Log], None]) -> "BossAsker | None":
        """A final count asks for the boss in its own form."""
        has_boss = isinstance(self.position, SheriffPosition)
        return BossAsker(self, rewrite) if has_boss and self.is_finished and "count" not in self.log else None

    @classmethod
    def _blank_record(cls, players: int) -> Log:
        return {"players": players, cls.key: []}

    @staticmethod
    def is_same(ours: Log, theirs: Log) -> bool:
        """The referee may have added the picks that went without saying."""
        return Tally.is_same(ours, theirs if "picks" in ours else without(theirs, "picks"))


class BossAsker(NamedTuple):
    tally: NaroTally
    rewrite: Callable[[Log], None]

    @action("boss", anytime=True)
    def set_boss(self, seat: int) -> None:
        self.rewrite(NaroTally(self.tally.log | {"boss": seat}).log)
