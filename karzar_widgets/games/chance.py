"""Random streams that give the same cards in every release and Python version."""

import random
from collections.abc import Sequence
from math import floor
from typing import TypeVar

T = TypeVar("T")


class Stream:
    """Built on `Random.random()` alone: Python promises the sequence of no other method."""

    def __init__(self, *name: object) -> None:
        # Seeding is most of a stream's cost, and `Random()` would do it once more.
        source = random.Random.__new__(random.Random)
        source.seed("/".join(map(str, name)), version=2)
        self.fraction = source.random

    def below(self, limit: int) -> int:
        return int(self.fraction() * limit)

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.fraction() * len(options))]

    def draw(self, pile: list[T]) -> T:
        """Takes the card that would end `shuffled(pile)`, so that a short game need not shuffle them all."""
        other = self.below(len(pile))
        pile[-1], pile[other] = pile[other], pile[-1]
        return pile.pop()

    def shuffled(self, cards: Sequence[T]) -> list[T]:
        pile, fraction = list(cards), self.fraction
        for last in range(len(pile) - 1, 0, -1):
            other = floor(fraction() * (last + 1))
            pile[last], pile[other] = pile[other], pile[last]
        return pile
