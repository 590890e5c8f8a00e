"""The square of two guns, with a payoff in each region. Gains and losses lie on the two pans of a balance."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from karzar_widgets.games.naro.rules import BOX_DEADLY_WOUNDS
from karzar_widgets.lessons.picture import Picture
from karzar_widgets.lessons.pictures.guns import CARDS, REGIONS
from karzar_widgets.odds.questions import QUESTIONS
from karzar_widgets.odds.shots import standing_pays

STAKES = {key: QUESTIONS["duck"].defaults()[key] for key in ("loot", "hurt", "death")}
# From no Bang to two, which is the order in which the payoffs are placed.
HITS = {region: region.count("b") for region in sorted(REGIONS, key=lambda region: region.count("b"))}
COUNTS = sorted(set(HITS.values()))
CELLS = sum(REGIONS.values())


def _pays(wounds: int) -> list[int]:
    return [standing_pays(hits, wounds, **STAKES) for hits in COUNTS]


def _cells(regions: Sequence[str]) -> list[int]:
    return [sum(REGIONS[region] for region in regions if HITS[region] == hits) for hits in COUNTS]


def _weights(regions: Sequence[str], wounds: int) -> list[int]:
    return [cells * pay for cells, pay in zip(_cells(regions), _pays(wounds), strict=True)]


class DuckPicture(Picture):
    id = "duck"

    def __init__(self, task: str) -> None:
        super().__init__(task)
        self.placed = [] if task == "place" else list(HITS)
        self.wounds = 0

    @property
    def in_hand(self) -> int | None:
        """The number of Bangs whose payoff is to be placed next."""
        return next((hits for region, hits in HITS.items() if region not in self.placed), None)

    def parts(self) -> Sequence[str]:
        return {"place": list(HITS), "wound": ["wound"]}.get(self.task, [])

    def solution(self) -> Sequence[str]:
        return self.parts()

    def tap(self, part: str) -> None:
        if part == "wound":
            self.wounds = 1 - self.wounds
        elif part in self.placed:
            return
        elif HITS[part] == self.in_hand:
            self.placed.append(part)
        else:
            self.missed, self.stray = part, "other"

    @property
    def is_done(self) -> bool:
        return self.wounds > 0 if self.task == "wound" else self.in_hand is None

    def facts(self) -> dict[str, Any]:
        cells, pays, weights = _cells(self.placed), _pays(self.wounds), _weights(self.placed, self.wounds)
        total, gain = sum(weights), sum(weight for weight in weights if weight > 0)
        return {
            "cards": CARDS,
            "regions": REGIONS,
            "hits": HITS,
            "deadly": BOX_DEADLY_WOUNDS,
            "in_hand": self.in_hand,
            "missed_hits": HITS.get(self.missed, 0),
            "all_cells": CELLS,
            "cells": cells,
            "pays": pays,
            "weights": weights,
            "gain": gain,
            "loss": gain - total,
            "total": total,
            "mean": Fraction(total, CELLS),
            "likeliest": pays[cells.index(max(cells))],
            "unweighted": sum(pays),
            "only_gain": Fraction(gain, CELLS),
            "unwounded": Fraction(sum(_weights(self.placed, 0)), CELLS),
            "wrong_sign": Fraction(-total, CELLS),
        }


PICTURE = DuckPicture
