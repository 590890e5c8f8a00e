"""Runs of tosses, piled up by their share of heads. The pile narrows as the runs grow longer."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

from karzar_widgets.games.chance import Stream
from karzar_widgets.lessons.picture import Dial, Picture
from karzar_widgets.odds import draws

P, EPS = Fraction(1, 2), Fraction(1, 10)
SHORT, LONG = 10, 100
# The runs that a learner adds, few enough to count, and those whose length the slider changes.
BY_HAND, MANY = 40, 400
ADDS = {"one": 1, "ten": 10}
LENGTH = Dial(1, LONG // SHORT, 1, Fraction(SHORT))


@cache
def _tosses(run: int) -> list[bool]:
    """A shorter run is the start of the same tosses."""
    stream, chance = Stream("picture", "tosses", run), float(P)
    return [stream.fraction() < chance for _ in range(LONG)]


@cache
def _pile(runs: int, length: int) -> Counter[int]:
    return Counter(sum(_tosses(run)[:length]) for run in range(runs))


class LearningPicture(Picture):
    id = "learning"

    def __init__(self, task: str) -> None:
        super().__init__(task)
        self.runs = 0 if task == "pile" else MANY

    def parts(self) -> Sequence[str]:
        return list(ADDS) if self.runs < BY_HAND else []

    def tap(self, part: str) -> None:
        self.runs = min(self.runs + ADDS[part], BY_HAND)

    def dials(self) -> Mapping[str, Dial]:
        return {"n": LENGTH} if self.task == "longer" else {}

    @property
    def length(self) -> int:
        return int(self.dialled("n")) if self.task == "longer" else SHORT if self.task == "pile" else LONG

    @property
    def is_done(self) -> bool:
        return self.runs == BY_HAND if self.task == "pile" else self.length == LONG

    def solution(self) -> Sequence[str]:
        if self.task == "pile":
            return ["ten"] * (BY_HAND // ADDS["ten"])
        return [f"n={LENGTH.high}"] if self.task == "longer" else []

    def facts(self) -> dict[str, Any]:
        n, runs = self.length, self.runs
        pile, band = _pile(runs, n), draws.counts_within(n, P, EPS)
        inside = sum(pile[heads] for heads in band)
        return {
            "n": n,
            "runs": runs,
            "wanted_runs": BY_HAND,
            "adds": ADDS,
            "last": _tosses(runs - 1)[:n] if runs else [],
            "pile": pile,
            # The first task keeps one scale while its pile grows.
            "tallest": max(_pile(max(runs, BY_HAND), n).values()),
            "short": SHORT,
            "short_pile": _pile(runs, SHORT),
            "band": band,
            "edges": (P - EPS, P + EPS),
            "inside": inside,
            "share": Fraction(inside, runs or 1),
            "only_half": Fraction(pile[n // 2], runs or 1),
            "outside": Fraction(runs - inside, runs or 1),
            "exact": draws.within(n, P, EPS),
        }


PICTURE = LearningPicture
