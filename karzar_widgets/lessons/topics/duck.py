"""Lesson 5: weigh every outcome by its chance, not only the likeliest."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, ClassVar

from karzar_widgets.charts.lessons import BLUE, RUST, TEAL, Mark, Plot, Series, lines
from karzar_widgets.charts.theme import MUTED
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.naro.rules import BOX_DEADLY_WOUNDS
from karzar_widgets.lessons.model import CardRow, Face, Guess, LessonModel, Prediction, Trial
from karzar_widgets.lessons.sliders import Settings
from karzar_widgets.lessons.topics.shooters import EASY_CHANCES, shooters, volley
from karzar_widgets.odds.draws import binomial
from karzar_widgets.odds.shots import standing_pays

CURVE = [Fraction(step, 24) for step in range(25)]
STROKES = ((BLUE, "solid"), (RUST, "dash"), (TEAL, "dot"))


def _pays(hits: int, settings: Settings) -> int:
    return standing_pays(hits, *(settings[key] for key in ("wounds", "loot", "hurt", "death")))


class Duck(LessonModel):
    id = "duck"
    reach: ClassVar = {"loot": 100, "hurt": 50, "death": 200}
    unit = "number"

    def predictions(self) -> list[Prediction]:
        return [
            Prediction(settings, "stand" if self.exact(settings) > 0 else "duck", options=("stand", "duck"))
            for settings in (self.start, {**self.start, "wounds": 1})
        ]

    def scene(self, settings: Settings) -> list[CardRow]:
        wounds = [Face("art", "wound")] * settings["wounds"]
        loot = Face("art", "bill", caption=self.say(self.text["rows"]["loot"], settings))
        return [shooters(settings["k"]), CardRow("you", [loot, *wounds])]

    def trial(self, settings: Settings, stream: Stream) -> Trial:
        taken, cards = volley(settings["k"], settings["p"], stream)
        facts = {"taken": taken, "dies": settings["wounds"] + taken >= BOX_DEADLY_WOUNDS}
        return Trial(_pays(taken, settings), [shooters(settings["k"]), cards], facts)

    def details(self, settings: Settings) -> dict[str, Any]:
        other = {**settings, "wounds": (settings["wounds"] + 1) % BOX_DEADLY_WOUNDS}
        counts = range(settings["k"] + 1)
        return {
            "q": 1 - settings["p"],
            "chances": binomial(settings["k"], settings["p"]),
            "pays": [_pays(hits, settings) for hits in counts],
            "other_wounds": other["wounds"],
            "other_pays": [_pays(hits, other) for hits in counts],
            "other_exact": self.exact(other),
        }

    def charts(self, settings: Settings, guess: Fraction | None = None) -> list[Plot]:
        return [self._worth(settings, STROKES)]

    def reveal_chart(self, nth: int, guess: Guess | None) -> Plot:
        """The line of one more wound would answer the next prediction."""
        settings = self.asked[nth].settings
        return self._worth(settings, STROKES[: settings["wounds"] + 1])

    def _worth(self, settings: Settings, strokes: Sequence[tuple[str, str]]) -> Plot:
        words = self.words("worth", **settings)
        series = [
            Series(
                words[f"wounds{wounds}"],
                [self.exact({**settings, "p": p, "wounds": wounds}) for p in CURVE],
                *stroke,
            )
            for wounds, stroke in enumerate(strokes)
        ]
        here = (settings["p"], self.exact(settings))
        return lines(words, CURVE, series, [here], [Mark(words["zero"], 0, colour=MUTED)])

    def exercise(self, stream: Stream) -> Settings:
        return {
            "k": 2,
            "p": stream.pick(EASY_CHANCES),
            "wounds": stream.below(2),
            "loot": 10 * (2 + stream.below(5)),
            "hurt": 5 * (1 + stream.below(3)),
            "death": 20 * (4 + stream.below(4)),
        }


LESSON = Duck()
