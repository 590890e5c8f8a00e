"""A seed's trials: the first few are dealt by hand, and the same ones open the thousand."""

from karzar_widgets.charts.lessons import Plot
from karzar_widgets.charts.settling import settling
from karzar_widgets.games.chance import Stream
from karzar_widgets.lessons.model import WRITERS, LessonModel, Trial
from karzar_widgets.lessons.sliders import Settings

THOUSAND = 1000


class Trials:
    def __init__(self, lesson: LessonModel, settings: Settings, seed: object) -> None:
        self.lesson, self.settings, self.seed = lesson, settings, seed
        self.values: list[int] = []
        self.last: Trial | None = None
        self._stream = Stream("lesson", lesson.id, seed)

    def run_to(self, count: int) -> None:
        while len(self.values) < min(count, THOUSAND):
            self.last = self.lesson.trial(self.settings, self._stream)
            self.values.append(self.last.value)

    @property
    def mean(self) -> float:
        return sum(self.values) / len(self.values)

    def plot(self) -> Plot:
        lesson = self.lesson
        words = {
            "title": lesson.say(lesson.text["trial"]["estimate"], self.settings).striptags(),
            "x": "تعداد آزمایش‌ها",
        }
        words["note"] = "خط آبی برآورد است و با هر بُر فرق می‌کند؛ خط‌چین مقدار دقیق است."
        return settling(words, self.values, lesson.exact(self.settings), THOUSAND, WRITERS[lesson.unit])
