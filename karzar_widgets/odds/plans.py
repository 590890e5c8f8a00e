"""The game of plans: each player orders the powers 1 to 6, or 8, and each pair fights one battle."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, permutations
from math import lcm
from typing import NamedTuple

from karzar_widgets.odds.solver import solve

Plan = tuple[int, ...]
Sums = tuple[int, ...]

SIZES = range(6, 9, 2)


class Reply(NamedTuple):
    plan: Plan
    result: Fraction


def pairs(plan: Plan) -> list[tuple[int, int]]:
    return list(zip(plan[::2], plan[1::2], strict=True))


def sums(plan: Plan) -> Sums:
    return tuple(map(sum, pairs(plan)))


def result(mine: Sums, theirs: Sums) -> int:
    """+1 for taking more battles, -1 for fewer."""
    lead = sum((own > other) - (own < other) for own, other in zip(mine, theirs, strict=True))
    return (lead > 0) - (lead < 0)


@cache
def every_plan(cards: int) -> tuple[Plan, ...]:
    """The order inside a pair changes nothing, which leaves 90 plans of six cards and 2,520 of eight."""

    def from_hand(hand: Plan) -> Iterator[Plan]:
        if not hand:
            yield ()
        for pair in combinations(hand, 2):
            yield from (pair + rest for rest in from_hand(tuple(card for card in hand if card not in pair)))

    return tuple(from_hand(tuple(range(1, cards + 1))))


@lru_cache(maxsize=64)
def tally_against_random(plan: Plan) -> Counter[int]:
    """How many plans this one beats (1), draws with (0) and loses to (-1)."""
    mine = sums(plan)
    return Counter(result(mine, theirs) for theirs in _every_sums(len(plan)))


def against_random(plan: Plan) -> Fraction:
    tally = tally_against_random(plan)
    return Fraction(tally[1] - tally[-1], tally.total())


@lru_cache(maxsize=64)
def reply_to(plan: Plan, shuffle: int) -> Reply:
    """Of the best replies, one that wins its battles most narrowly."""
    theirs = sums(plan)
    orders = list(permutations(theirs)) if shuffle else [theirs]

    @cache
    def wins(mine: Sums) -> int:
        return sum(result(mine, order) for order in orders)

    def merit(mine: Sums) -> tuple[int, int]:
        surplus = sum(own - other for own, other in zip(mine, theirs, strict=True) if own > other)
        # Against every order at once, the order of the reply's own pairs makes no difference.
        return wins(tuple(sorted(mine)) if shuffle else mine), -surplus

    merits = list(map(merit, _every_sums(len(plan))))
    best = max(merits)
    return Reply(every_plan(len(plan))[merits.index(best)], Fraction(best[0], len(orders)))


def best_result(plan: Plan, shuffle: int) -> Fraction:
    return reply_to(plan, shuffle).result


def best_result_against(mix: Mapping[Plan, Fraction]) -> Fraction:
    """The best reply's expected result against a mix of plans."""
    scale = lcm(*(weight.denominator for weight in mix.values()))
    weights = [(sums(plan), int(weight * scale)) for plan, weight in mix.items()]
    replies = _every_sums(len(next(iter(mix))))
    return Fraction(
        max(sum(weight * result(mine, theirs) for theirs, weight in weights) for mine in replies), scale
    )


def payoffs(cards: int) -> list[list[int]]:
    return [[result(mine, theirs) for theirs in _every_sums(cards)] for mine in _every_sums(cards)]


@cache
def equilibrium_mix() -> dict[Plan, Fraction]:
    """One unbeatable mix of the 90 plans of six cards.

    The battles are interchangeable, so some best mix gives every order of the same pairs one weight.
    That leaves a game between 15 pairings to solve, which takes a moment.
    """
    pairings: dict[frozenset[Plan], list[Plan]] = {}
    for plan in every_plan(SIZES[0]):
        pairings.setdefault(frozenset(pairs(plan)), []).append(plan)
    groups = list(pairings.values())
    game = [
        [sum(result(sums(mine[0]), sums(plan)) for plan in theirs) for theirs in groups] for mine in groups
    ]
    weighted = zip(groups, solve(game).rows, strict=True)
    return {plan: weight / len(group) for group, weight in weighted if weight for plan in group}


@cache
def _every_sums(cards: int) -> tuple[Sums, ...]:
    return tuple(map(sums, every_plan(cards)))
