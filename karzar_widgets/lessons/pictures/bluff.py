"""One round of the duel: the target's table, and what standing and ducking pay against each Bang chance."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from karzar_widgets.lessons.picture import Dial, MarkedPicture
from karzar_widgets.odds.bluffing import bang_chance, payoff
from karzar_widgets.odds.shots import BANGS, HAND

PRIZE, WOUND, WORSE_WOUND = 1, 2, 3
CHANCE = Dial(0, 12, 1, Fraction(1, 12))
MOVES, CARDS = {"stand": True, "duck": False}, {"click": False, "bang": True}


class BluffPicture(MarkedPicture):
    id = "bluff"

    @property
    def wound(self) -> int:
        return WORSE_WOUND if self.task == "worse" else WOUND

    @property
    def level(self) -> Fraction:
        return bang_chance(2, 1, PRIZE, self.wound)

    def gain(self, move: str, q: Fraction | int) -> Fraction:
        """The target's mean when a Bang has the chance `q`."""
        click, bang = (payoff(card, MOVES[move], PRIZE, self.wound) for card in CARDS.values())
        return Fraction(q * bang + (1 - q) * click)

    def best_moves(self, q: Fraction | int) -> list[str]:
        gains = {move: self.gain(move, q) for move in MOVES}
        return [move for move, gain in gains.items() if gain == max(gains.values())]

    def dials(self) -> Mapping[str, Dial]:
        return {"q": CHANCE} if self.task == "level" else {}

    def parts(self) -> Sequence[str]:
        return [f"{move}-{card}" for move in MOVES for card in CARDS] if self.task == "table" else []

    def why_not(self, part: str) -> str:
        return part.partition("-")[0]

    def solution(self) -> Sequence[str]:
        if self.task == "table":
            return [f"{self.best_moves(q)[0]}-{card}" for card, q in CARDS.items()]
        return [f"q={self.level / CHANCE.step}"] if self.task == "level" else []

    @property
    def is_done(self) -> bool:
        return self.dialled("q") == self.level if self.task == "level" else super().is_done

    def facts(self) -> dict[str, Any]:
        level = self.level
        q = self.dialled("q") if self.task == "level" else level
        return {
            "prize": PRIZE,
            "wound": self.wound,
            "q": q,
            "level": level,
            "standing": self.gain("stand", q),
            "share": Fraction(BANGS, HAND),
            "as_before": bang_chance(2, 1, PRIZE, WOUND),
            "swapped": 1 - level,
            "half": Fraction(1, 2),
        }


PICTURE = BluffPicture
