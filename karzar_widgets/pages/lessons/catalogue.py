"""The lessons, in their order. Ids never change."""

from functools import cache
from importlib import import_module
from types import ModuleType

from karzar_widgets.content.wording import FOLDER
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.pages.lessons.model import Lesson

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


@cache
def lesson_ids() -> tuple[str, ...]:
    return tuple(id for id in ORDER if (FOLDER / "lessons" / f"{id}.toml").exists())


def topic(id: str) -> ModuleType:
    """A lesson's module. It has a `LESSON`, and a `PAGE` if the lesson has stages of its own."""
    if id not in lesson_ids():
        raise Refusal("lesson_unknown", given=id, known=lesson_ids())
    return import_module(f"{__package__}.topics.{id.replace('-', '_')}")


def find_lesson(id: str) -> Lesson:
    lesson: Lesson = topic(id).LESSON
    return lesson


def following(id: str) -> str:
    ids = lesson_ids()
    return ids[(ids.index(id) + 1) % len(ids)]
