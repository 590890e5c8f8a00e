"""Lesson 4: chances of a hit do not add; chances of escape multiply."""

from fractions import Fraction
from math import comb
from typing import Any

from karzar_widgets.charts.lessons import PALE, RUST, Plot, Series, bars, guess_mark
from karzar_widgets.games.chance import Stream
from karzar_widgets.lessons.model import CardRow, LessonModel, Prediction, Trial
from karzar_widgets.lessons.sliders import Settings
from karzar_widgets.lessons.topics.shooters import EASY_CHANCES, face_down, shooters, volley
from karzar_widgets.odds.draws import binomial
from karzar_widgets.odds.questions import MOST_PLAYERS
from karzar_widgets.odds.shots import risk


class Guns(LessonModel):
    id = "guns"

    def predictions(self) -> list[Prediction]:
        return [Prediction(self.start, self.exact(self.start))]

    def scene(self, settings: Settings) -> list[CardRow]:
        return [shooters(settings["k"]), face_down(settings["k"])]

    def trial(self, settings: Settings, stream: Stream) -> Trial:
        taken, cards = volley(settings["k"], settings["p"], stream)
        return Trial(int(taken >= settings["hits"]), [shooters(settings["k"]), cards], {"taken": taken})

    def details(self, settings: Settings) -> dict[str, Any]:
        k, p = settings["k"], settings["p"]
        chances = binomial(k, p)
        return {
            "q": 1 - p,
            "chances": chances,
            "fewer": [(j, comb(k, j), chance) for j, chance in enumerate(chances[: settings["hits"]])],
        }

    def charts(self, settings: Settings, guess: Fraction | None = None) -> list[Plot]:
        p, counts = settings["p"], range(MOST_PLAYERS)
        words = self.words("risk", **settings)
        real = Series(words["y"], [risk(k, p, settings["hits"]) for k in counts], PALE)
        # Adding the guns' chances is the usual mistake only where one hit is enough.
        added = (
            Series(words["added"], [k * p for k in counts], RUST, "dot") if settings["hits"] == 1 else None
        )
        return [bars(words, counts, [real], settings["k"], guess_mark(guess), added)]

    def exercise(self, stream: Stream) -> Settings:
        return {"k": 2 + stream.below(3), "p": stream.pick(EASY_CHANCES), "hits": 1}


LESSON = Guns()
