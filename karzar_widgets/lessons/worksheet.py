"""A worksheet's problems, drawn from a seed."""

from typing import NamedTuple

from markupsafe import Markup

from karzar_widgets.games.chance import Stream
from karzar_widgets.lessons.model import LessonModel
from karzar_widgets.lessons.sliders import Settings

DRAWS = 20


class Problem(NamedTuple):
    settings: Settings
    ask: Markup
    answer: Markup


def problems(lesson: LessonModel, seed: int) -> list[Problem]:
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
