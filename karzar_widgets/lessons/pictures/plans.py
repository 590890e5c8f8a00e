"""A ring of plans, each of which beats the one before. A plan is drawn as its three sums."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from karzar_widgets.charts.strategy import sums_written
from karzar_widgets.lessons.picture import Picture
from karzar_widgets.odds.plans import Sums, result

RING: tuple[Sums, ...] = ((7, 7, 7), (8, 8, 5), (9, 9, 3), (11, 5, 5))
# What is offered against each plan of the ring. Only the ring's next plan beats it.
OFFERS: tuple[tuple[Sums, ...], ...] = (
    ((11, 5, 5), (8, 8, 5), (3, 7, 11)),
    ((7, 7, 7), (11, 5, 5), (9, 9, 3)),
    ((11, 5, 5), (8, 8, 5), (11, 7, 3)),
    ((9, 9, 3), (11, 7, 3), (7, 7, 7)),
)
MINE = RING[2]
RESULTS = [result(MINE, theirs) for theirs in RING]


def _name(plan: Sums) -> str:
    return "-".join(map(str, plan))


class PlansPicture(Picture):
    id = "plans"

    def __init__(self, task: str) -> None:
        super().__init__(task)
        # How many plans of the ring have been beaten, and the offer that has just failed to.
        self.beaten = 0 if task == "ring" else len(RING)
        self.failed: Sums = ()
        self.fought: set[str] = set()

    def offers(self) -> dict[str, Sums]:
        plans = RING if self.task == "lottery" else () if self.is_done else OFFERS[self.beaten]
        return {_name(plan): plan for plan in plans}

    def parts(self) -> Sequence[str]:
        return list(self.offers())

    def tap(self, part: str) -> None:
        if self.task == "lottery":
            self.fought.add(part)
        elif (outcome := result(self.offers()[part], RING[self.beaten])) > 0:
            self.beaten, self.failed = self.beaten + 1, ()
        else:
            self.failed, self.stray = self.offers()[part], "lost" if outcome else "drawn"

    @property
    def is_done(self) -> bool:
        return (len(self.fought) if self.task == "lottery" else self.beaten) == len(RING)

    def solution(self) -> Sequence[str]:
        return [] if self.task == "rule" else [_name(plan) for plan in (*RING[1:], RING[0])]

    def facts(self) -> dict[str, Any]:
        wins, lead, plans = RESULTS.count(1), sum(RESULTS), len(RING)
        return {
            "ring": RING,
            "plans": plans,
            "written": [sums_written(plan) for plan in RING],
            "beaten": self.beaten,
            "mine": MINE,
            "my_sums": sums_written(MINE),
            "results": RESULTS,
            "wins": wins,
            "losses": RESULTS.count(-1),
            "lead": lead,
            "mean": Fraction(lead, plans),
            "only_wins": Fraction(wins, plans),
            "without_draws": Fraction(lead, plans - RESULTS.count(0)),
        }


PICTURE = PlansPicture
