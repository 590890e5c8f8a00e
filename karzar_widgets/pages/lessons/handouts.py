"""The teacher's printed pages: the plan, the worksheet and its key."""

from collections.abc import Mapping
from typing import NamedTuple

from markupsafe import Markup

from karzar_widgets.games.chance import Stream
from karzar_widgets.pages.lessons.catalogue import ORDER
from karzar_widgets.pages.lessons.links import Showing, read_seed
from karzar_widgets.pages.lessons.model import Lesson
from karzar_widgets.pages.lessons.screen import LessonScreen
from karzar_widgets.pages.lessons.sliders import Settings
from karzar_widgets.ui.actions import action

HANDOUTS = {"plan": "طرح درس", "worksheet": "کاربرگ", "key": "پاسخ‌نامه"}
DRAWS = 20


class Problem(NamedTuple):
    settings: Settings
    ask: Markup
    answer: Markup


def problems(lesson: Lesson, seed: int) -> list[Problem]:
    stream = Stream("worksheet", lesson.id, seed)
    found: list[Problem] = []
    for text in lesson.text["worksheet"]:
        used = [lesson.start, *(problem.settings for problem in found)]
        draws = (lesson.exercise(stream) for _ in range(DRAWS))
        settings = next((each for each in draws if each not in used), lesson.start)
        found.append(
            Problem(settings, lesson.say(text["ask"], settings), lesson.say(text["answer"], settings))
        )
    return found


class HandoutPage(LessonScreen):
    template = "lessons/handout.html"
    names = HANDOUTS

    def __init__(self, lesson: Lesson, kind: str, keys: Mapping[str, str]) -> None:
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
