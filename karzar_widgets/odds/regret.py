"""Two players who learn a zero-sum game by regret matching. In floats: exact steps double in length."""

from collections.abc import Iterator, Sequence
from itertools import count, islice
from operator import mul
from typing import NamedTuple

from karzar_widgets.odds.solver import Matrix

Mix = list[float]


class RegretStep(NamedTuple):
    """The mixes played at a step, their averages over the steps so far, and the regrets after it."""

    rows: Mix
    columns: Mix
    average_rows: Mix
    average_columns: Mix
    row_regrets: list[float]
    column_regrets: list[float]


class Learner:
    def __init__(self, gains: Sequence[Sequence[float]]) -> None:
        """`gains` has a row for each of this player's actions, and a column for each of the other's."""
        self.gains = gains
        self.regrets = [0.0] * len(gains)
        self.played = [0.0] * len(gains)

    def mix(self) -> Mix:
        positive = [regret if regret > 0 else 0.0 for regret in self.regrets]
        total = sum(positive)
        return [regret / total for regret in positive] if total else [1 / len(positive)] * len(positive)

    def learn(self, own: Mix, other: Mix) -> None:
        worths = [sum(map(mul, row, other)) for row in self.gains]
        got = sum(map(mul, own, worths))
        for action, worth in enumerate(worths):
            self.regrets[action] += worth - got
            self.played[action] += own[action]


def regret_matching(payoffs: Matrix) -> Iterator[RegretStep]:
    """Goes on for ever. Only the averages are sure to near an equilibrium."""
    row = Learner([[float(cell) for cell in line] for line in payoffs])
    column = Learner([[-float(cell) for cell in line] for line in zip(*payoffs, strict=True)])
    for steps in count(1):
        rows, columns = row.mix(), column.mix()
        row.learn(rows, columns)
        column.learn(columns, rows)
        average_rows = [times / steps for times in row.played]
        average_columns = [times / steps for times in column.played]
        yield RegretStep(rows, columns, average_rows, average_columns, row.regrets[:], column.regrets[:])


class RegretHistory:
    """Works each step out once, when it is first asked for."""

    def __init__(self, payoffs: Matrix) -> None:
        self._coming = regret_matching(payoffs)
        self._steps: list[RegretStep] = []

    def at(self, step: int) -> RegretStep:
        """Counts from 1."""
        self._steps += islice(self._coming, max(step - len(self._steps), 0))
        return self._steps[step - 1]
