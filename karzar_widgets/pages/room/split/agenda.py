"""The interlude in which a class plays at tables, and then sees what came of it."""

from collections.abc import Mapping
from typing import NamedTuple

from karzar_widgets.lessons.model import LessonStep
from karzar_widgets.pages.room.agenda import Agenda, Stage
from karzar_widgets.rooms.interludes import Interlude
from karzar_widgets.ui.slot import Format
from karzar_widgets.ui.storage import Storage

KIND = "tables"
TABLES, OUTCOME = LessonStep("tables"), LessonStep("outcome")


class Split(NamedTuple):
    game: str
    # Those of its tables, which the screens number from 1.
    codes: tuple[str, ...]
    # From then on no phone can reach those tables, so what was secret there may be counted.
    is_over: bool = False


SPLIT = Format(1, lambda data: Split(data["game"], tuple(data["codes"]), data["is_over"]), Split._asdict)


class SplitAgenda(Agenda):
    heading = ""

    def __init__(self, interlude: Interlude) -> None:
        self.split = SPLIT.parse(interlude.data)
        self.steps, self.numbers = [OUTCOME if self.split.is_over else TABLES], [-interlude.id]

    def question(self, step: LessonStep) -> None:
        return None

    def page_at(self, step: LessonStep, keys: Mapping[str, str], notes: Storage, projector: bool) -> Stage:
        return Stage()
