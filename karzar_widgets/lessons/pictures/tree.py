"""A tree of chances, laid out from the top down."""

from collections.abc import Callable
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple


class Branch(NamedTuple):
    """`path` has a letter for each level. `x` and `from_x` run from 0 to 1 across the tree."""

    path: str
    x: float
    from_x: float
    # Its chance, as counted.
    ways: int
    out_of: int
    # The chance of the whole path.
    chance: Fraction


def tree(letters: str, depth: int, count: Callable[[str], tuple[int, int]]) -> dict[str, Branch]:
    """By path. `count` gives the ways of a path's last branch, and what they are out of."""
    branches = {}
    for level in range(1, depth + 1):
        for nth, path in enumerate(map("".join, product(letters, repeat=level))):
            x = (nth + 0.5) / len(letters) ** level
            from_x = (nth // len(letters) + 0.5) / len(letters) ** (level - 1)
            chance = prod((Fraction(*count(path[: end + 1])) for end in range(level)), start=Fraction(1))
            branches[path] = Branch(path, x, from_x, *count(path), chance)
    return branches
