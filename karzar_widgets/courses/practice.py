"""Fresh exercises from seeds: a chapter's `practice` scripts leave parts of their position to chance."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from karzar_widgets.content.wording import fill
from karzar_widgets.courses.positions import NARO_SEATS
from karzar_widgets.courses.questions import Question
from karzar_widgets.courses.syllabus import Chapter, Script, chapters
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.refusal import Refusal

MOST_TRIES = 200
QUIZ_LENGTH = 10


class Dice:
    """What a position's template may call."""

    def __init__(self, chance: Stream) -> None:
        self.chance = chance

    def roll(self, low: int, high: int) -> int:
        return low + self.chance.below(high - low + 1)

    def some(self, count: int, words: str) -> str:
        return " ".join(self.chance.shuffled(words.split())[:count])

    def each(self, count: int, words: str) -> str:
        return " ".join(self.chance.pick(words.split()) for _ in range(count))

    def heroes(self, side: str, count: int = 1, low: int = 1, high: int = 20) -> str:
        return self.some(count, " ".join(f"{side}:{power}" for power in range(low, high + 1)))

    def aims(self, blanks: float = 0) -> str:
        def aim(seat: int) -> str:
            others: Sequence[int] = [other for other in range(1, NARO_SEATS + 1) if other != seat]
            return "-" if self.chance.fraction() < blanks else str(self.chance.pick(others))

        return " ".join(aim(seat) for seat in range(1, NARO_SEATS + 1))


def practice_script(chapter: Chapter, seed: int) -> Script:
    """Draws again until the position is possible, holds the event asked about, and can be answered."""
    chance = Stream("practice", chapter.book, chapter.id, seed)
    dice, pattern = Dice(chance), chance.pick(chapter.practice)
    for _ in range(MOST_TRIES):
        drawn: dict[str, Any] = {"position": fill(pattern["position"], dice=dice).unescape()}
        drawn |= {
            key: dice.roll(*pattern[key]) for key in ("seat", "nth") if isinstance(pattern.get(key), list)
        }
        with suppress(Refusal, IndexError):
            if Question(pattern | drawn).is_fair:
                return pattern | drawn
    raise LookupError(f"no fair exercise for {chapter.id}")


def quiz_chapters(book: str, seed: int) -> list[Chapter]:
    return Stream("quiz", book, seed).shuffled(list(chapters(book).values()))[:QUIZ_LENGTH]
