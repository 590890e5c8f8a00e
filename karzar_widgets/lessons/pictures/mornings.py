"""One battle from four cards. Each order is a path on a lattice, and then a tower of the cards it turned."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import permutations
from typing import Any

from karzar_widgets.games.karzar.cards import IRAN, TURAN
from karzar_widgets.lessons.picture import MarkedPicture

SIDES = {"i": IRAN, "t": TURAN}
DECK = "iitt"


def _turned(order: str) -> str:
    """The cards up to the one with which both sides have appeared."""
    return order[: 1 + max(order.index(side) for side in SIDES)]


PATHS = {order: _turned(order) for order in sorted(map("".join, set(permutations(DECK))))}
LENGTHS = [len(path) for path in PATHS.values()]
LEAST, MOST = min(LENGTHS), max(LENGTHS)
# A long deal and then a short one, and so on through every order.
DEALS = [*PATHS][::3] + [*PATHS][2::3] + [*PATHS][1::3]
DEALS_TO_SEE = 2


class MorningsPicture(MarkedPicture):
    id = "mornings"

    def __init__(self, task: str) -> None:
        super().__init__(task)
        self.order, self.path = DEALS[0], ""
        self.waits: list[int] = []

    @property
    def is_filled(self) -> bool:
        return self.path == PATHS[self.order]

    def parts(self) -> Sequence[str]:
        return {"turn": ["turn"], "orders": list(PATHS)}.get(self.task, [])

    def solution(self) -> Sequence[str]:
        if self.task == "turn":
            cards = sum(len(PATHS[order]) for order in DEALS[:DEALS_TO_SEE])
            return ["turn"] * (cards + DEALS_TO_SEE - 1)
        return [order for order in self.parts() if len(PATHS[order]) > LEAST]

    def tap(self, part: str) -> None:
        if part != "turn":
            super().tap(part)
        elif self.is_filled:
            self.order, self.path = DEALS[len(self.waits) % len(DEALS)], ""
        else:
            self.path = self.order[: len(self.path) + 1]
            if self.is_filled:
                self.waits.append(len(self.path))

    @property
    def is_done(self) -> bool:
        return len(self.waits) >= DEALS_TO_SEE if self.task == "turn" else super().is_done

    def facts(self) -> dict[str, Any]:
        orders, short, long = len(PATHS), LENGTHS.count(LEAST), LENGTHS.count(MOST)
        return {
            "sides": SIDES,
            "paths": PATHS,
            "towers": sorted(PATHS.values(), key=len),
            "path": self.path,
            "is_filled": self.is_filled,
            "found": len(self.marked),
            "orders": orders,
            "least": LEAST,
            "most": MOST,
            "short": short,
            "long": long,
            "quick": Fraction(short, orders),
            "slow": Fraction(long, orders),
            "even": Fraction(1, len(set(LENGTHS))),
            "cards": sum(LENGTHS),
            "mean": Fraction(sum(LENGTHS), orders),
            "midway": Fraction(LEAST + MOST, 2),
        }


PICTURE = MorningsPicture
