"""Drawing cards and repeating trials. A distribution is a list indexed by the count, unless it says so."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, repeat
from math import comb
from operator import mul

BAND_TAIL = Fraction(1, 40)


def hypergeometric(deck: int, marked: int, hand: int) -> list[Fraction]:
    """The number of marked cards in a hand."""
    hands = comb(deck, hand)
    return [Fraction(comb(marked, got) * comb(deck - marked, hand - got), hands) for got in range(hand + 1)]


def binomial(n: int, p: Fraction) -> list[Fraction]:
    """The number of successes in independent trials."""
    total = p.denominator**n
    return [Fraction(weight, total) for weight in _weights(n, p)]


def binomial_mean(n: int, p: Fraction, worth: Callable[[int], int]) -> Fraction:
    """The expected `worth` of the number of successes."""
    total = sum(weight * worth(count) for count, weight in enumerate(_weights(n, p)))
    return Fraction(total, p.denominator**n)


def chance_of_marked(deck: int, marked: int, hand: int, low: int, high: int) -> Fraction:
    return sum(hypergeometric(deck, marked, hand)[low : high + 1], Fraction())


@lru_cache(maxsize=4)
def waiting_time(iran: int, turan: int, battles: int) -> Mapping[int, Fraction]:
    """The chance of each possible number of cards turned until both sides have appeared `battles` times."""
    deck = iran + turan

    def ends_with(side: int, turned: int) -> Fraction:
        """The last card is this side's final one, so all the surplus is the other side's."""
        before = comb(side, battles - 1) * comb(deck - side, turned - battles)
        return Fraction(before * (side - battles + 1), comb(deck, turned - 1) * (deck - turned + 1))

    counts = range(2 * battles, max(iran, turan) + battles + 1)
    return {turned: ends_with(iran, turned) + ends_with(turan, turned) for turned in counts}


@lru_cache(maxsize=4)
def mean_wait(iran: int, turan: int, battles: int) -> Fraction:
    return sum((turned * chance for turned, chance in waiting_time(iran, turan, battles).items()), Fraction())


def counts_within(n: int, p: Fraction, eps: Fraction) -> range:
    """The counts whose frequency is within `eps` of `p`, boundary included."""
    return range(max(0, -(n * (eps - p) // 1)), min(n, n * (p + eps) // 1) + 1)


def chance_of_count(n: int, p: Fraction, count: int) -> Fraction:
    return comb(n, count) * p**count * (1 - p) ** (n - count)


@lru_cache(maxsize=16)
def within(n: int, p: Fraction, eps: Fraction) -> Fraction:
    weights = _weights(n, p)
    return Fraction(sum(weights[count] for count in counts_within(n, p, eps)), p.denominator**n)


@lru_cache(maxsize=4)
def band_counts(n: int, p: Fraction) -> list[tuple[int, int]]:
    """The binomial's 2.5% and 97.5% quantiles for 1 to `n` trials: the least counts that reach them."""
    return list(zip(_quantiles(n, p, BAND_TAIL), _quantiles(n, p, 1 - BAND_TAIL), strict=True))


def _quantiles(n: int, p: Fraction, level: Fraction) -> list[int]:
    """One more trial raises a quantile by one at most, so each follows from the last in a few products."""
    wins, losses = p.numerator, p.denominator - p.numerator
    counts, count, at_count, up_to_count, total = [], 0, 1, 1, 1
    for trials in range(1, n + 1):
        up_to_count = up_to_count * p.denominator - at_count * wins
        total *= p.denominator
        if up_to_count * level.denominator < level.numerator * total:
            count += 1
            at_count = at_count * wins * trials // count
            up_to_count += at_count
        else:
            at_count = at_count * losses * trials // (trials - count)
        counts.append(count)
    return counts


def _weights(n: int, p: Fraction) -> list[int]:
    """Binomial chances over a common denominator: adding whole numbers is far quicker than fractions."""
    ways = accumulate(range(n), lambda last, count: last * (n - count) // (count + 1), initial=1)
    wins, losses = (
        list(accumulate(repeat(base, n), mul, initial=1))
        for base in (p.numerator, p.denominator - p.numerator)
    )
    return [way * won * lost for way, won, lost in zip(ways, wins, reversed(losses), strict=True)]
