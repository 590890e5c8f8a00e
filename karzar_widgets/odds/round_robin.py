"""Bots of the bluffing duel meet each other in both roles. Every score is an exact mean."""

from collections.abc import Mapping
from enum import Enum
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from karzar_widgets.odds import bluffing


class Chances(NamedTuple):
    """A bot that keeps to these while both kinds of card remain. After that, everyone knows what comes."""

    fires: Fraction
    stands: Fraction


class Thinker(Enum):
    EQUILIBRIUM = "equilibrium"
    # It has watched its opponent long enough to know the chances, and makes the best reply.
    EXPLOITER = "exploiter"


DuelBot = Chances | Thinker
COWARD, DAREDEVIL = Chances(Fraction(0), Fraction(0)), Chances(Fraction(1), Fraction(1))


class Meeting(NamedTuple):
    """`gain` is what the first takes from the second, over one game in each role."""

    first: str
    second: str
    gain: Fraction


@lru_cache(maxsize=256)
def targets_mean(shooter: DuelBot, target: DuelBot, n: int, b: int, prize: int, wound: int) -> Fraction:
    if Thinker.EQUILIBRIUM in (shooter, target) or shooter is target is Thinker.EXPLOITER:
        # The equilibrium leaves its opponent indifferent in every round, so no reply changes the mean.
        return bluffing.value(n, b, prize, wound)

    @cache
    def mean(n: int, b: int) -> Fraction:
        if b in (0, n):
            return bluffing.value(n, b, prize, wound)
        stood = [bluffing.payoff(bang, True, prize, wound) for bang in (True, False)]
        if isinstance(target, Chances):
            stands = target.stands
        else:
            assert isinstance(shooter, Chances)
            stands = Fraction(shooter.fires * stood[0] + (1 - shooter.fires) * stood[1] > 0)
        bang, click = stands * stood[0] + mean(n - 1, b - 1), stands * stood[1] + mean(n - 1, b)
        return click + shooter.fires * (bang - click) if isinstance(shooter, Chances) else min(bang, click)

    return mean(n, b)


def round_robin(bots: Mapping[str, DuelBot], **duel: int) -> list[Meeting]:
    return [
        Meeting(first, second, targets_mean(other, one, **duel) - targets_mean(one, other, **duel))
        for (first, one), (second, other) in combinations(bots.items(), 2)
    ]
