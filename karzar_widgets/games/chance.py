"""Random streams that give the same cards in every release and Python version."""

import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Stream:
    """Built on `Random.random()` alone: Python promises the sequence of no other method."""

    def __init__(self, *name: object) -> None:
        source = random.Random(0)
        source.seed("/".join(map(str, name)), version=2)
        self.fraction = source.random

    def below(self, limit: int) -> int:
        return int(self.fraction() * limit)

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.fraction() * len(options))]

    def shuffled(self, cards: Sequence[T]) -> list[T]:
        pile = list(cards)
        for last in range(len(pile) - 1, 0, -1):
            other = int(self.fraction() * (last + 1))
            pile[last], pile[other] = pile[other], pile[last]
        return pile
