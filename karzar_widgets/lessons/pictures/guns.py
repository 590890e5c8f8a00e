"""Two guns as a square of all their pairs of cards, and three as a tree."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from karzar_widgets.lessons.picture import MarkedPicture
from karzar_widgets.lessons.pictures.tree import tree
from karzar_widgets.odds.shots import BANGS, CLICKS, HAND

# A region of the square, or a path in the tree, has a letter for each gun: a Bang or a Click.
CARDS = {"b": BANGS, "c": CLICKS}
REGIONS = {first + second: CARDS[first] * CARDS[second] for first in CARDS for second in CARDS}
GUNS = 3
TREE = tree("".join(CARDS), GUNS, lambda path: (CARDS[path[-1]], HAND))
SAFE = "c" * GUNS
TO_FIND = {
    "first": ("bb", "bc"),
    "second": ("bb", "cb"),
    "twice": ("bb",),
    "tree": tuple(SAFE[:length] for length in range(1, GUNS + 1)),
}


class GunsPicture(MarkedPicture):
    id = "guns"

    def solution(self) -> Sequence[str]:
        return TO_FIND.get(self.task, ())

    def parts(self) -> Sequence[str]:
        if self.task == "tree":
            return [path for path in TREE if path[:-1] in ("", *self.marked)]
        return list(REGIONS) if self.task in TO_FIND else []

    def why_not(self, part: str) -> str:
        return "safe" if part == "cc" and self.task == "twice" else "other"

    def is_shaded(self, region: str, gun: int) -> bool:
        """Each gun's Bangs are shaded in a task of their own, and stay so in the later ones."""
        if self.task == ("first", "second")[gun]:
            return region in self.marked
        return region[gun] == "b" and self.task != "first"

    def facts(self) -> dict[str, Any]:
        cells, both, safe = sum(REGIONS.values()), REGIONS["bb"], REGIONS["cc"]
        one_gun, p = both + REGIONS["bc"], Fraction(BANGS, HAND)
        return {
            "cards": CARDS,
            "regions": REGIONS,
            "tree": TREE,
            "hand": HAND,
            "p": p,
            "q": 1 - p,
            "cells": cells,
            "one_gun": one_gun,
            "both": both,
            "safe": safe,
            "hit": cells - safe,
            "shaded": sum(REGIONS.get(region, 0) for region in self.marked),
            "walked": len(self.marked),
            "risk_of_two": Fraction(cells - safe, cells),
            "added_two": Fraction(2 * one_gun, cells),
            "only_both": Fraction(both, cells),
            "only_one": Fraction(cells - safe - both, cells),
            "safe_of_two": Fraction(safe, cells),
            "deals": HAND**GUNS,
            "risk_of_three": 1 - TREE[SAFE].chance,
            "added_three": GUNS * p,
            "safe_of_three": TREE[SAFE].chance,
            "all_three": TREE["b" * GUNS].chance,
        }


PICTURE = GunsPicture
