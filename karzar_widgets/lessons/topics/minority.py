"""Lesson 7: double points do not double the score."""

from fractions import Fraction
from functools import cache
from typing import Any

from karzar_widgets.charts.lessons import BLUE, RUST, Mark, Plot, Series, guess_mark, lines
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar.cards import IRAN, TURAN
from karzar_widgets.games.karzar.rules import BATTLES
from karzar_widgets.games.karzar.scoring import scores_double
from karzar_widgets.lessons.model import CardRow, Face, LessonModel, Prediction, Trial
from karzar_widgets.lessons.sliders import Settings
from karzar_widgets.odds.draws import binomial
from karzar_widgets.odds.sides import crossing, expected_score, score, score_after_switching
from karzar_widgets.persian.fractions import percent

CURVE = [Fraction(step, 24) for step in range(25)]
MOST_BATTLES = BATTLES // 2 + 1


@cache
def _curves(players: int, size: int) -> tuple[list[Fraction], list[Fraction], Fraction]:
    """Staying, switching, and where they cross. None of them moves with the slider of `p`."""
    staying = [expected_score(players, size, p) for p in CURVE]
    return staying, [score_after_switching(players, size, p) for p in CURVE], crossing(players, size)


class Minority(LessonModel):
    id = "minority"
    unit = "number"

    def predictions(self) -> list[Prediction]:
        answer = crossing(self.start["players"], self.start["size"])
        return [Prediction({**self.start, "p": Fraction(1, 3)}, answer)]

    def scene(self, settings: Settings) -> list[CardRow]:
        you = Face("back", state="lit", caption=self.text["rows"]["you"])
        return [
            CardRow(TURAN, [Face("king", TURAN)] * (settings["players"] - settings["size"])),
            CardRow("allies", [*[Face("king", IRAN)] * (settings["size"] - 1), you]),
        ]

    def trial(self, settings: Settings, stream: Stream) -> Trial:
        p = settings["p"]
        won = [stream.below(p.denominator) < p.numerator for _ in range(BATTLES)]
        faces = [Face("side", IRAN, "lit") if each else Face("side", TURAN) for each in won]
        rows = [CardRow("early", faces[: BATTLES // 2]), CardRow("late", faces[BATTLES // 2 :])]
        return Trial(score(settings["players"], settings["size"], sum(won)), rows, {"wins": sum(won)})

    def details(self, settings: Settings) -> dict[str, Any]:
        players, size, p = settings["players"], settings["size"], settings["p"]
        chances = binomial(BATTLES, p)
        return {
            "rate": 1 + scores_double(size, players - size),
            "other_rate": 1 + scores_double(players - size + 1, size - 1),
            "victories": chances[MOST_BATTLES:],
            "victory": sum(chances[MOST_BATTLES:]),
            "defeat": sum(chances[: BATTLES - MOST_BATTLES + 1]),
            "switching": score_after_switching(**settings),
        }

    def charts(self, settings: Settings, guess: Fraction | None = None) -> list[Plot]:
        words = self.words("score", **settings)
        staying, switching, level = _curves(settings["players"], settings["size"])
        series = [Series(words["stay"], staying, BLUE), Series(words["switch"], switching, RUST, "dash")]
        points = [(settings["p"], self.exact(settings)), (settings["p"], score_after_switching(**settings))]
        marks = [Mark(f"{words['level']}: {percent(level, 0)}", level, "x"), *guess_mark(guess, axis="x")]
        return [lines(words, CURVE, series, points, marks, label_at=(0.83, 0.75))]

    def exercise(self, stream: Stream) -> Settings:
        p = Fraction(stream.pick(("1/4", "1/2", "3/4", "3/8", "5/8")))
        return {"players": 5 + stream.below(4), "size": 1 + stream.below(3), "p": p}


LESSON = Minority()
