"""Solves a zero-sum game exactly, by the simplex method on whole numbers."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

Matrix = Sequence[Sequence[int | Fraction]]


class Solution(NamedTuple):
    """The value for the maximising row player, and a best mix for each player."""

    value: Fraction
    rows: list[Fraction]
    columns: list[Fraction]


def solve(payoffs: Matrix) -> Solution:
    """With every payoff made positive, maximises sum(y) under payoffs·y ≤ 1. That sum is 1/value."""
    height, width = len(payoffs), len(payoffs[0])
    scale = lcm(*(cell.denominator for row in payoffs for cell in row))
    shift = 1 - min(map(min, payoffs))
    tableau = [[int((cell + shift) * scale) for cell in row] + [1] for row in payoffs]
    tableau.append([-1] * width + [0])
    # Variables are numbered: first the columns' weights, then the rows' slacks.
    outside, basis = list(range(width)), list(range(width, width + height))
    divisor = 1
    while improving := [column for column in range(width) if tableau[-1][column] < 0]:
        # Bland's rule, the lowest number at each choice, cannot cycle.
        column = min(improving, key=outside.__getitem__)
        *_, row = min(
            (Fraction(line[-1], line[column]), basis[at], at)
            for at, line in enumerate(tableau[:-1])
            if line[column] > 0
        )
        divisor = _pivot(tableau, row, column, divisor)
        outside[column], basis[row] = basis[row], outside[column]
    total = tableau[-1][-1]
    prices = dict(zip(outside, tableau[-1], strict=False))
    weights = dict(zip(basis, (line[-1] for line in tableau), strict=False))
    return Solution(
        Fraction(divisor, total * scale) - shift,
        [Fraction(prices.get(width + row, 0), total) for row in range(height)],
        [Fraction(weights.get(column, 0), total) for column in range(width)],
    )


def _pivot(tableau: list[list[int]], row: int, column: int, divisor: int) -> int:
    """Every entry stands for itself over `divisor`, and each division here is exact. Returns the next one."""
    chosen = tableau[row]
    pivot = chosen[column]
    for at, line in enumerate(tableau):
        if at != row:
            factor = line[column]
            tableau[at] = [
                (own * pivot - factor * its) // divisor for own, its in zip(line, chosen, strict=True)
            ]
            tableau[at][column] = -factor
    chosen[column] = divisor
    return pivot
