"""A bar for each count of battles won, as wide as its chance. The area of its points is their mean."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from karzar_widgets.games.karzar.rules import BATTLES
from karzar_widgets.lessons.picture import Dial, Picture
from karzar_widgets.odds.draws import binomial
from karzar_widgets.odds.questions import QUESTIONS
from karzar_widgets.odds.sides import crossing, score

PLAYERS, SIZE = (QUESTIONS["minority"].defaults()[key] for key in ("players", "size"))
# Your side's size, with Iran and with Turan.
SIZES = (SIZE, PLAYERS - SIZE + 1)
RATES = tuple(score(PLAYERS, size, 1) for size in SIZES)
CELLS = 12
LEVEL = Fraction(RATES[1], sum(RATES))
ASKED = Fraction(1, 4)
DIALS = {"one": Dial(0, CELLS, 8, Fraction(1, CELLS)), "eight": Dial(6, 24, 12, Fraction(1, 36))}


class CountBar(NamedTuple):
    """`wins` are Iran's. `points` and `bonus` are Iran's and then Turan's; the points include the bonus."""

    wins: int
    start: float
    chance: Fraction
    points: tuple[int, ...]
    bonus: tuple[int, ...]


@cache
def _bars(battles: int, p: Fraction) -> tuple[list[CountBar], list[Fraction]]:
    """The bars, Iran's best first, and each side's mean."""
    bars, start = [], 0.0
    for wins, chance in reversed(list(enumerate(binomial(battles, p)))):
        won = (wins, battles - wins)
        points = tuple(score(PLAYERS, size, count) for size, count in zip(SIZES, won, strict=True))
        bonus = tuple(total - rate * count for total, rate, count in zip(points, RATES, won, strict=True))
        bars.append(CountBar(wins, start, chance, points, bonus))
        start += float(chance)
    return bars, [sum((bar.chance * bar.points[side] for bar in bars), Fraction()) for side in (0, 1)]


@cache
def _level_position(task: str) -> int:
    return round((crossing(PLAYERS, SIZE) if task == "eight" else LEVEL) / DIALS[task].step)


class MinorityPicture(Picture):
    id = "minority"

    def dials(self) -> Mapping[str, Dial]:
        return {"p": DIALS[self.task]} if self.task in DIALS else {}

    def solution(self) -> Sequence[str]:
        return [f"p={_level_position(self.task)}"] if self.task in DIALS else []

    @property
    def is_done(self) -> bool:
        return self.task not in DIALS or self.positions["p"] == _level_position(self.task)

    def facts(self) -> dict[str, Any]:
        p = self.dialled("p") if self.task in DIALS else LEVEL if self.task == "rule" else ASKED
        bars, means = _bars(BATTLES if self.task == "eight" else 1, p)
        return {
            "p": p,
            "bars": bars,
            "means": means,
            "cells": CELLS,
            "won": int(p * CELLS),
            "rates": RATES,
            "rate": RATES[0],
            "points": int(means[0] * CELLS),
            "iran": means[0],
            "turan": means[1],
            "twice_turan": RATES[0] * means[1],
            "level": LEVEL,
            "is_level": self.task == "rule" or (self.task in DIALS and self.is_done),
        }


PICTURE = MinorityPicture
