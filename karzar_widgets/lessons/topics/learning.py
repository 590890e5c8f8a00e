"""Lesson 10: frequencies settle without luck being repaid, and regret settles on an equilibrium."""

from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb
from typing import Any

from karzar_widgets.charts.lessons import BLUE, PALE, RUST, Mark, Plot, Series, guess_mark
from karzar_widgets.charts.strategy import mixes_in_time, paths_over_band
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar.cards import IRAN, TURAN
from karzar_widgets.games.naro.cards import Shot
from karzar_widgets.lessons.model import CardRow, Face, LessonModel, LessonStep, Prediction, Trial
from karzar_widgets.lessons.sliders import Settings
from karzar_widgets.odds import bluffing, draws
from karzar_widgets.odds.keys import Whole
from karzar_widgets.odds.questions import QUESTIONS, TOSSES
from karzar_widgets.odds.regret import RegretHistory
from karzar_widgets.odds.solver import solve
from karzar_widgets.persian.fractions import spelled

PATHS = 20
# More points, or more coins, than these would not be told apart on a screen.
MOST_POINTS, MOST_COINS = 60, 20
LEARNING_POINTS = 250
FAINT_RUST = "#EFC0A3"
MOST_STEPS = 10_000
GAME = bluffing.first_round(n=2, b=1, prize=1, wound=2)
SOLVED = solve(GAME)
LEARNERS = RegretHistory(GAME)


def _sampled(last: int, most: int) -> list[int]:
    return sorted({1 + round(at * (last - 1) / most) for at in range(most + 1)})


@lru_cache(maxsize=2)
def _luck(seed: int) -> list[list[float]]:
    """Each path has its own stream, so that a slider bends or lengthens the same twenty."""
    streams = (Stream("lesson", "paths", seed, path) for path in range(PATHS))
    return [[stream.fraction() for _ in range(TOSSES.span({})[-1])] for stream in streams]


class Learning(LessonModel):
    id = "learning"
    keys = (*QUESTIONS["band"].keys, Whole("steps", 10, MOST_STEPS))
    start = QUESTIONS["band"].defaults() | {"steps": 1000}

    def exact(self, settings: Settings) -> Fraction:
        return draws.within(settings["n"], settings["p"], settings["eps"])

    def predictions(self) -> list[Prediction]:
        tosses = [Prediction(each, self.exact(each)) for each in (self.start, {**self.start, "n": 100})]
        return [*tosses, Prediction({**self.start, "of_learners": True}, SOLVED.rows[0])]

    def plan_steps(self) -> list[LessonStep]:
        """The learners' steps stand together, so that a school class can leave them out."""
        learners = [LessonStep("predict", 2), LessonStep("regret"), LessonStep("reveal", 2)]
        steps = [step for step in super().plan_steps() if step not in learners]
        at = steps.index(LessonStep("explore"))
        return [*steps[:at], *learners, *steps[at:]]

    def scene(self, settings: Settings) -> list[CardRow]:
        if "of_learners" in settings:
            return [CardRow("hand", [Face("shot", Shot.BANG), Face("shot", Shot.CLICK)])]
        return [CardRow("coin", [Face("art", IRAN, caption="شیر"), Face("art", TURAN, caption="خط")])]

    def trial(self, settings: Settings, stream: Stream) -> Trial:
        n, p, eps = settings["n"], settings["p"], settings["eps"]
        chance = float(p)
        tosses = [stream.fraction() < chance for _ in range(n)]
        coins = [
            Face("art", IRAN, caption="شیر") if heads else Face("art", TURAN, "dim", "خط")
            for heads in tosses[:MOST_COINS]
        ]
        return Trial(
            int(sum(tosses) in draws.counts_within(n, p, eps)),
            [CardRow("tosses", coins)],
            {"heads": sum(tosses)},
        )

    def details(self, settings: Settings) -> dict[str, Any]:
        n, p = settings["n"], settings["p"]
        counts = draws.counts_within(n, p, settings["eps"])
        return {
            "q": 1 - p,
            "counts": counts,
            "terms": [(count, comb(n, count), draws.chance_of_count(n, p, count)) for count in counts[:3]],
            "game": GAME,
            "solved": SOLVED,
        }

    def charts(self, settings: Settings, guess: Fraction | None = None) -> list[Plot]:
        return [self.paths(settings, seed=1), self.mixes(settings["steps"])]

    def paths(self, settings: Settings, seed: int) -> Plot:
        return self._paths(settings["n"], settings["p"], settings["eps"], seed)

    # A slider changes one of the two charts, and the other is remembered.
    @lru_cache(maxsize=1)  # noqa: B019
    def _paths(self, n: int, p: Fraction, eps: Fraction, seed: int) -> Plot:
        counts, chance, edges = _sampled(n, MOST_POINTS), float(p), draws.band_counts(n, p)
        heads = [list(accumulate(map(chance.__gt__, path[:n]), initial=0)) for path in _luck(seed)]
        paths = [[round(path[count] / count, 4) for count in counts] for path in heads]
        band = [[round(edges[count - 1][side] / count, 4) for count in counts] for side in (0, 1)]
        goal = (max(p - eps, Fraction(0)), min(p + eps, Fraction(1)))
        return paths_over_band(self.words("paths", goal=goal), counts, paths, band, goal)

    @lru_cache(maxsize=1)  # noqa: B019
    def mixes(self, steps: int, guess: Fraction | None = None) -> Plot:
        words, counts = self.words("mixes"), _sampled(steps, LEARNING_POINTS)
        taken = [LEARNERS.at(count) for count in counts]

        def line(name: str, mix: str, colour: str, dash: str = "solid") -> Series:
            return Series(words[name], [round(getattr(step, mix)[0], 4) for step in taken], colour, dash)

        current = [line("stand", "rows", PALE), line("bang", "columns", FAINT_RUST)]
        average = [
            line("mean_stand", "average_rows", BLUE),
            line("mean_bang", "average_columns", RUST, "dot"),
        ]
        marks = [
            Mark(f"{words['equilibrium']}: {spelled(SOLVED.rows[0])}", SOLVED.rows[0]),
            *guess_mark(guess),
        ]
        return mixes_in_time(words, counts, current, average, marks)

    def exercise(self, stream: Stream) -> Settings:
        n = stream.pick((4, 5, 6, 8))
        p = Fraction(1, 2) if n > 5 else Fraction(1 + stream.below(n - 1), n)
        return {**self.start, "n": n, "p": p, "eps": Fraction(1, n)}


LESSON = Learning()
