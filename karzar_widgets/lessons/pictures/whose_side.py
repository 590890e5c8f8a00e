"""A hundred neighbours, split by side and then by the card that they play. A card seen removes some."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from karzar_widgets.games.karzar.cards import IRAN, TURAN
from karzar_widgets.lessons.picture import Dial, MarkedPicture
from karzar_widgets.odds.questions import QUESTIONS

SIDES = {"i": IRAN, "t": TURAN}
# The crowd is a square with this many to a column.
DEPTH = 10
CROWD = DEPTH**2
PRIOR, LOYAL = (QUESTIONS["whose-side"].defaults()[key] for key in ("prior", "loyal"))
PRIOR_DIAL = Dial(1, DEPTH - 1, int(PRIOR * DEPTH), Fraction(1, DEPTH))
# A group has a letter for its side and one for its card. The card seen is Iranian.
MISFITS = ("it", "tt")


def _split(iranians: int, turanians: int) -> dict[str, int]:
    return {
        side + card: int(people * (LOYAL if side == card else 1 - LOYAL))
        for side, people in zip(SIDES, (iranians, turanians), strict=True)
        for card in SIDES
    }


def _crowd(prior: Fraction) -> dict[str, int]:
    return _split(int(CROWD * prior), int(CROWD * (1 - prior)))


class WhoseSidePicture(MarkedPicture):
    id = "whose-side"

    def dials(self) -> Mapping[str, Dial]:
        return {"prior": PRIOR_DIAL} if self.task == "prior" else {}

    def parts(self) -> Sequence[str]:
        return list(self.groups) if self.task in ("first", "second") else []

    def solution(self) -> Sequence[str]:
        if self.task == "prior":
            return [f"prior={(1 - LOYAL) / PRIOR_DIAL.step}"]
        return MISFITS if self.parts() else ()

    def why_not(self, part: str) -> str:
        return "feigning" if part == "ti" else "other"

    @property
    def is_done(self) -> bool:
        return self.groups["ii"] == self.groups["ti"] if self.task == "prior" else super().is_done

    @property
    def groups(self) -> dict[str, int]:
        if self.task == "prior":
            return _crowd(self.dialled("prior"))
        groups = _crowd(PRIOR_DIAL.step if self.task == "rare" else PRIOR)
        return _split(groups["ii"], groups["ti"]) if self.task == "second" else groups

    def facts(self) -> dict[str, Any]:
        groups = self.groups
        removed = self.marked if self.parts() else set(MISFITS)
        people = {side: groups[side + "i"] + groups[side + "t"] for side in SIDES}
        staying = {
            side: people[side] - sum(groups[each] for each in removed if each[0] == side) for side in SIDES
        }
        everyone, fitting = sum(people.values()), groups["ii"] + groups["ti"]
        return {
            "sides": SIDES,
            "depth": DEPTH,
            "groups": groups,
            "removed": removed,
            "people": people,
            "staying": staying,
            "everyone": everyone,
            "fitting": fitting,
            "honest": groups["ii"],
            "feigning": groups["ti"],
            "prior": Fraction(people["i"], everyone),
            "loyal": Fraction(groups["ii"], people["i"]),
            "posterior": Fraction(groups["ii"], fitting),
            "joint": Fraction(groups["ii"], everyone),
            "of_crowd": Fraction(groups["ii"], CROWD),
            "certain": Fraction(groups["ii"], groups["ii"]),
        }


PICTURE = WhoseSidePicture
