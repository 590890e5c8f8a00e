"""Karzar's secret sides: reading them from the heroes played, and choosing one."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod

from karzar_widgets.games.karzar.rules import BATTLES
from karzar_widgets.games.karzar.scoring import earnings
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.odds.draws import binomial, binomial_mean

HALVINGS = 20


@lru_cache(maxsize=16)
def iranian_cards(others: int, iranians: int, loyal: Fraction) -> Sequence[Fraction]:
    """The chance of each count of Iranian heroes in a battle, when so many of the players are Iranian."""
    chances = [Fraction()] * (others + 1)
    disguised = binomial(others - iranians, 1 - loyal)
    for own, own_chance in enumerate(binomial(iranians, loyal)):
        for feigned, feigned_chance in enumerate(disguised):
            chances[own + feigned] += own_chance * feigned_chance
    return chances


def posteriors(others: int, prior: Fraction, loyal: Fraction, seen: Sequence[int]) -> list[list[Fraction]]:
    """The chance of each number of Iranian players: before any battle, and then after each."""
    likelihoods = [iranian_cards(others, iranians, loyal) for iranians in range(others + 1)]
    beliefs = [binomial(others, prior)]
    for battle, count in enumerate(seen):
        joint = [belief * cards[count] for belief, cards in zip(beliefs[-1], likelihoods, strict=True)]
        evidence = sum(joint)
        if not evidence:
            raise Refusal("odds_impossible_evidence", "seen", battle=battle + 1, count=count)
        beliefs.append([chance / evidence for chance in joint])
    return beliefs


def chance_of_seeing(others: int, prior: Fraction, loyal: Fraction, seen: Sequence[int]) -> Fraction:
    """The share of all tables whose battles show these counts."""
    fits = (prod(iranian_cards(others, each, loyal)[count] for count in seen) for each in range(others + 1))
    return sum((chance * fit for chance, fit in zip(binomial(others, prior), fits, strict=True)), Fraction())


def share_of_iranians(belief: Sequence[Fraction]) -> Fraction:
    return sum((iranians * chance for iranians, chance in enumerate(belief)), Fraction()) / (len(belief) - 1)


def neighbour_is_iranian(others: int, prior: Fraction, loyal: Fraction, seen: Sequence[int]) -> Fraction:
    return share_of_iranians(posteriors(others, prior, loyal, seen)[-1])


def score(players: int, size: int, wins: int) -> int:
    return sum(earnings(size, players - size, wins, BATTLES - wins).values())


def expected_score(players: int, size: int, p: Fraction) -> Fraction:
    return binomial_mean(BATTLES, p, lambda wins: score(players, size, wins))


def score_after_switching(players: int, size: int, p: Fraction) -> Fraction:
    return expected_score(players, players - size + 1, 1 - p)


def crossing(players: int, size: int) -> Fraction:
    """The `p` above which staying beats switching, within a millionth: it is seldom a fraction."""
    low, high = Fraction(0), Fraction(1)
    for _ in range(HALVINGS):
        middle = (low + high) / 2
        if expected_score(players, size, middle) < score_after_switching(players, size, middle):
            low = middle
        else:
            high = middle
    return high
