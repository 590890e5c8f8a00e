"""The lessons, in their order. Ids never change."""

from importlib import import_module

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.lessons.model import LessonModel

ORDER = (
    "deal",
    "mornings",
    "bullets",
    "guns",
    "duck",
    "whose-side",
    "minority",
    "bluff",
    "plans",
    "learning",
)


def module_name(id: str) -> str:
    return id.replace("-", "_")


def find_lesson(id: str) -> LessonModel:
    if id not in ORDER:
        raise Refusal("lesson_unknown", given=id, known=ORDER)
    lesson: LessonModel = import_module(f"{__package__}.topics.{module_name(id)}").LESSON
    return lesson


def following(id: str) -> str:
    return ORDER[(ORDER.index(id) + 1) % len(ORDER)]
