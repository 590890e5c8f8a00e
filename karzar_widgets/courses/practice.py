"""Fresh exercises from seeds: a chapter's `practice` scripts leave parts of their position to chance."""

from contextlib import suppress
from typing import Any

from karzar_widgets.content.wording import fill
from karzar_widgets.courses.exercises import Exercise
from karzar_widgets.courses.syllabus import CourseChapter, Script, chapters
from karzar_widgets.courses.tutor import Tutor
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.refusal import Refusal

MOST_TRIES = 200
QUIZ_LENGTH = 10


def practice_script(chapter: CourseChapter, tutor: Tutor, seed: int) -> Script:
    """Draws again until the position is possible, holds the event asked about, and can be answered."""
    chance = Stream("practice", chapter.book, chapter.id, seed)
    dice, pattern = tutor.dice(chance), chance.pick(chapter.practice)
    for _ in range(MOST_TRIES):
        drawn: dict[str, Any] = {"position": fill(pattern["position"], dice=dice).unescape()}
        drawn |= {
            key: dice.roll(*pattern[key]) for key in ("seat", "nth") if isinstance(pattern.get(key), list)
        }
        with suppress(Refusal, IndexError):
            if Exercise(pattern | drawn, tutor).is_fair:
                return pattern | drawn
    raise LookupError(f"no fair exercise for {chapter.id}")


def quiz_chapters(book: str, seed: int) -> list[CourseChapter]:
    return Stream("quiz", book, seed).shuffled(list(chapters(book).values()))[:QUIZ_LENGTH]
