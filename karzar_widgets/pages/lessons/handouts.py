"""The teacher's printed pages: the plan, the worksheet and its key."""

from collections.abc import Mapping

from karzar_widgets.blackboard.screen import LessonScreen
from karzar_widgets.lessons.catalogue import ORDER
from karzar_widgets.lessons.links import Showing, read_seed
from karzar_widgets.lessons.model import LessonModel
from karzar_widgets.lessons.worksheet import Problem, problems
from karzar_widgets.ui.actions import action

HANDOUTS = {"plan": "طرح درس", "worksheet": "کاربرگ", "key": "پاسخ‌نامه"}


class HandoutPage(LessonScreen):
    template = "lessons/handout.html"
    styles = ("blackboard", "lessons")
    names = HANDOUTS

    def __init__(self, lesson: LessonModel, kind: str, keys: Mapping[str, str]) -> None:
        self.lesson, self.kind = lesson, kind
        self.number = ORDER.index(lesson.id) + 1
        self.showing = Showing.read(keys)
        # Carried along, so that the way back to the lesson finds it as it was.
        self.place = {key: text for key, text in keys.items() if key not in ("v", *Showing._fields)}

    def link(self, *kind: str) -> str:
        return self.showing.route(self.lesson.id, *kind, **self.place)

    @property
    def route(self) -> str:
        return self.link(self.kind)

    @action("seed", anytime=True)
    def type_seed(self, text: str) -> None:
        """The number that is printed on a sheet."""
        if text.strip():
            self.take_seed(read_seed(text))

    def problems(self) -> list[Problem]:
        return problems(self.lesson, self.showing.seed)
