"""Two cards of four, as a grid of every ordered pair and then as a tree."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from karzar_widgets.games.karzar.cards import IRAN, TURAN, Hero
from karzar_widgets.lessons.picture import MarkedPicture
from karzar_widgets.lessons.pictures.tree import tree
from karzar_widgets.lessons.topics.heroes import pile

DECK = pile(2, 2)
SIDES = {"i": IRAN, "t": TURAN}


class CardPair(NamedTuple):
    first: Hero
    second: Hero

    @property
    def is_possible(self) -> bool:
        return self.first != self.second

    @property
    def is_iranian(self) -> bool:
        return self.first.side is self.second.side is IRAN


PAIRS = {
    f"{row}{column}": CardPair(DECK[row], DECK[column]) for row, column in product(range(len(DECK)), repeat=2)
}
WANTED = [name for name, pair in PAIRS.items() if pair.is_possible and pair.is_iranian]


def _left_after(path: str) -> list[Hero]:
    left = list(DECK)
    for letter in path:
        left.remove(next(hero for hero in left if hero.side is SIDES[letter]))
    return left


def _ways(path: str) -> tuple[int, int]:
    left = _left_after(path[:-1])
    return sum(hero.side is SIDES[path[-1]] for hero in left), len(left)


TREE = tree("".join(SIDES), 2, _ways)


class DealPicture(MarkedPicture):
    id = "deal"
    left_after = staticmethod(_left_after)

    def solution(self) -> Sequence[str]:
        return {"pairs": WANTED, "branch": ["i"]}.get(self.task, [])

    def parts(self) -> Sequence[str]:
        return {"pairs": list(PAIRS), "branch": list(SIDES)}.get(self.task, [])

    def why_not(self, part: str) -> str:
        return "same" if part in PAIRS and not PAIRS[part].is_possible else "other"

    def facts(self) -> dict[str, Any]:
        possible = sum(pair.is_possible for pair in PAIRS.values())
        with_repeats = sum(pair.is_iranian for pair in PAIRS.values())
        first, second = TREE["i"], TREE["ii"]
        return {
            "deck": DECK,
            "sides": SIDES,
            "pairs": PAIRS,
            "tree": TREE,
            "first": first,
            "second": second,
            "found": len(self.marked),
            "wanted": len(WANTED),
            "possible": possible,
            "with_repeats": with_repeats,
            "both": Fraction(len(WANTED), possible),
            "coins": Fraction(with_repeats, len(PAIRS)),
            "all_cells": Fraction(len(WANTED), len(PAIRS)),
            "next": Fraction(second.ways, second.out_of),
            "unchanged": first.chance,
            "same_deck": Fraction(second.ways, first.out_of),
            "same_iranians": Fraction(first.ways, second.out_of),
        }


PICTURE = DealPicture
