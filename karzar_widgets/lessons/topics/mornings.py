"""Lesson 2: filling the morning battles means waiting for the slower side."""

from fractions import Fraction
from typing import Any

from karzar_widgets.charts.lessons import PALE, Mark, Plot, Series, bars, guess_mark
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar.cards import IRAN, SIDES, TURAN
from karzar_widgets.lessons.model import CardRow, Face, LessonModel, Prediction, Trial
from karzar_widgets.lessons.sliders import Settings
from karzar_widgets.lessons.topics.heroes import backs, turned_up
from karzar_widgets.odds.draws import waiting_time
from karzar_widgets.persian.fractions import decimal

# A bar lower than this would not be seen.
FAINTEST = Fraction(1, 1000)


class Mornings(LessonModel):
    id = "mornings"
    unit = "number"

    def predictions(self) -> list[Prediction]:
        return [Prediction(self.start, self.exact(self.start), "number", 16, 48, Fraction(1, 2))]

    def scene(self, settings: Settings) -> list[CardRow]:
        return [CardRow(side, backs(settings["battles"])) for side in SIDES]

    def trial(self, settings: Settings, stream: Stream) -> Trial:
        placed: dict[str, list[Face]] = {IRAN: [], TURAN: [], "surplus": []}
        battles = settings["battles"]
        for hero in turned_up(settings["iran"], settings["turan"], stream):
            row = hero.side if len(placed[hero.side]) < battles else "surplus"
            placed[row].append(Face("hero", hero, "dim" if row == "surplus" else ""))
            if len(placed[IRAN]) == len(placed[TURAN]) == battles:
                break
        turned = sum(map(len, placed.values()))
        return Trial(turned, [CardRow(*row) for row in placed.items()], {"slower": hero.side})

    def details(self, settings: Settings) -> dict[str, Any]:
        deck, least = settings["iran"] + settings["turan"], 2 * settings["battles"]
        return {"deck": deck, "least": least, "waits": waiting_time(**settings)}

    def charts(self, settings: Settings, guess: Fraction | None = None) -> list[Plot]:
        words, waits, mean = self.words("waits"), waiting_time(**settings), self.exact(settings)
        counts = range(min(waits), max(count for count, chance in waits.items() if chance > FAINTEST) + 1)
        marks = [Mark(f"{words['mean']}: {decimal(mean)}", mean, "x"), *guess_mark(guess, decimal, "x")]
        chances = Series(words["y"], [waits[count] for count in counts], PALE)
        plot = bars(words, counts, [chances], max(waits, key=waits.__getitem__), marks)
        return [plot._replace(rows=list(waits.items()))]

    def exercise(self, stream: Stream) -> Settings:
        battles = 1 + stream.below(2)
        return {
            "battles": battles,
            "iran": battles + 1 + stream.below(2),
            "turan": battles + 1 + stream.below(3),
        }


LESSON = Mornings()
