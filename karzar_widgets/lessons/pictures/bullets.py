"""Every order of a hand. A card shown rules some of them out, and one that goes unseen rules out none."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any

from karzar_widgets.lessons.picture import Picture
from karzar_widgets.odds.shots import BANGS, HAND

# An order has a letter for each card: a Bang or a Click.
ORDERS = [
    "".join("b" if place in bangs else "c" for place in range(HAND))
    for bangs in reversed(list(combinations(range(HAND), BANGS)))
]
SHOWN = "ccc"
DISCARDS = 3


class BulletsPicture(Picture):
    """A part is the whole hand, or the place of one card in it."""

    id = "bullets"

    def __init__(self, task: str) -> None:
        super().__init__(task)
        self.shown = "" if task == "show" else SHOWN
        self.gone = 0
        self.is_found = task != "next"

    @property
    def next_place(self) -> int:
        return len(self.shown) + self.gone

    def parts(self) -> Sequence[str]:
        places = [str(place) for place in range(len(SHOWN), HAND)]
        return {"show": ["hand"], "next": places, "discard": places}.get(self.task, [])

    def solution(self) -> Sequence[str]:
        taps = {"show": len(SHOWN), "next": 1, "discard": DISCARDS}.get(self.task, 0)
        return ["hand"] * taps if self.task == "show" else self.parts()[:taps]

    def tap(self, part: str) -> None:
        if self.is_done or (part != "hand" and int(part) < self.next_place):
            return
        if part == "hand":
            self.shown = SHOWN[: len(self.shown) + 1]
        elif int(part) > self.next_place:
            self.missed, self.stray = part, "other"
        elif self.task == "next":
            self.is_found = True
        else:
            self.gone += 1

    @property
    def is_done(self) -> bool:
        return self.shown == SHOWN and self.is_found and (self.task != "discard" or self.gone == DISCARDS)

    def facts(self) -> dict[str, Any]:
        fitting = [order for order in ORDERS if order.startswith(self.shown)]
        by_place = [sum(order[place] == "b" for order in fitting) for place in range(HAND)]
        bangs, at_first = by_place[self.next_place], sum(order[len(SHOWN)] == "b" for order in ORDERS)
        return {
            "hand": HAND,
            "orders": ORDERS,
            "fitting": fitting,
            "total": len(ORDERS),
            "left": len(fitting),
            "shown": len(self.shown),
            "gone": self.gone,
            "by_place": by_place,
            "bangs": bangs,
            "bangs_at_first": at_first,
            "chance": Fraction(bangs, len(fitting)),
            "unchanged": Fraction(at_first, len(ORDERS)),
            "click": 1 - Fraction(bangs, len(fitting)),
            "of_all": Fraction(bangs, len(ORDERS)),
            "even": Fraction(1, len(set(ORDERS[0]))),
            "all_held": Fraction(BANGS, HAND - self.next_place),
        }


PICTURE = BulletsPicture
