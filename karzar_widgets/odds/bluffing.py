"""Best play when a shooter spends `n` cards, `b` of them Bangs, on a target who stands or ducks."""

from fractions import Fraction
from functools import lru_cache


def payoff(bang: bool, stands: bool, prize: int, wound: int) -> int:
    """What the target gains in a round, and the shooter loses."""
    return (-wound if bang else prize) if stands else 0


@lru_cache(maxsize=4096)
def value(n: int, b: int, prize: int, wound: int) -> Fraction:
    """The target's total."""
    if b in (0, n):
        return Fraction((n - b) * prize)
    after_bang, after_click = value(n - 1, b - 1, prize, wound), value(n - 1, b, prize, wound)
    return (prize * after_bang + wound * after_click) / (prize + wound)


def bang_chance(n: int, b: int, prize: int, wound: int) -> Fraction:
    return Fraction(b, n) if b in (0, n) else Fraction(prize, prize + wound)


@lru_cache(maxsize=4096)
def stand_chance(n: int, b: int, prize: int, wound: int) -> Fraction:
    if b in (0, n):
        return Fraction(n - b, n)
    return (value(n - 1, b - 1, prize, wound) - value(n - 1, b, prize, wound)) / (prize + wound)


def first_round(n: int, b: int, prize: int, wound: int) -> list[list[Fraction]]:
    """The target's totals while both kinds remain. Rows: stand, duck. Columns: Bang, Click."""
    return [
        [payoff(bang, stands, prize, wound) + value(n - 1, b - bang, prize, wound) for bang in (True, False)]
        for stands in (True, False)
    ]
