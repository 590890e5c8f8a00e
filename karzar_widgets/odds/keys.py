"""The kinds of value that a question takes, each read from Python or from typed text."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from numbers import Integral, Rational
from typing import Any

from karzar_widgets.games.refusal import Refusal

Values = Mapping[str, Any]
# A bound may depend on the keys that come before its own.
Bound = int | Callable[[Values], int]

FINEST = 1000
SLIDER_STEPS = 120
LONGEST_TEXT = 400
FLOAT_NOISE = 1e-12
TO_LATIN = str.maketrans("۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩٫،−⁄", "01234567890123456789.,-/", "\u200e\u200f\u2066\u2069")
WHOLE = re.compile(r"[-+]?[0-9]+")
# No exponent: `Fraction` would work out every digit of 1e999999999.
FRACTION = re.compile(r"[-+]?([0-9]+/0*[1-9][0-9]*|[0-9]+\.?[0-9]*|\.[0-9]+)")


@dataclass(frozen=True)
class Whole:
    name: str
    low: Bound
    high: Bound

    def span(self, earlier: Values) -> range:
        low, high = (bound(earlier) if callable(bound) else bound for bound in (self.low, self.high))
        return range(low, high + 1)

    def read(self, given: object, earlier: Values) -> int:
        span = self.span(earlier)
        number = int(text) if WHOLE.fullmatch(text := _latin(given)) else given
        if isinstance(number, Integral) and not isinstance(number, bool) and int(number) in span:
            return int(number)
        tied = callable(self.low) or callable(self.high)
        raise Refusal("odds_whole", self.name, given=_shown(given), low=span[0], high=span[-1], tied=tied)


@dataclass(frozen=True)
class Chance:
    name: str

    def read(self, given: object, earlier: Values) -> Fraction:
        chance = _fraction(given)
        if chance is None or not 0 <= chance <= 1:
            raise Refusal("odds_chance", self.name, given=_shown(given))
        if chance.denominator > FINEST:
            raise Refusal("odds_too_fine", self.name, given=_shown(given), finest=FINEST)
        return chance


@dataclass(frozen=True)
class Several:
    """A list of whole numbers."""

    each: Whole
    lengths: Callable[[Values], range]

    @property
    def name(self) -> str:
        return self.each.name

    def read(self, given: object, earlier: Values) -> tuple[int, ...]:
        lengths = self.lengths(earlier)
        listed = _latin(given).split(",") if isinstance(given, str) else given
        if isinstance(listed, Iterable) and not isinstance(listed, Mapping | Set | bytes):
            items = list(islice(listed, lengths[-1] + 1))
            if len(items) in lengths:
                return tuple(self.each.read(item, earlier) for item in items)
        raise Refusal("odds_list", self.name, lengths=list(lengths))


@dataclass(frozen=True)
class Ordering:
    """The numbers from 1 up, once each."""

    name: str
    sizes: range

    def read(self, given: object, earlier: Values) -> tuple[int, ...]:
        order = Several(Whole(self.name, 1, self.sizes[-1]), lambda _: self.sizes).read(given, earlier)
        if sorted(order) != list(range(1, len(order) + 1)):
            raise Refusal("odds_ordering", self.name, size=len(order))
        return order


Key = Whole | Chance | Several | Ordering


def _latin(given: object) -> str:
    return given.translate(TO_LATIN).strip() if isinstance(given, str) and len(given) <= LONGEST_TEXT else ""


def _fraction(given: object) -> Fraction | None:
    if isinstance(given, Rational) and not isinstance(given, bool):
        return Fraction(int(given.numerator), int(given.denominator))
    if isinstance(given, float) and math.isfinite(given):
        # Python's 1/3, and a slider's 0.30000000000000004, mean the fraction beside them.
        near = Fraction(given).limit_denominator(FINEST)
        return near if math.isclose(near, given, rel_tol=FLOAT_NOISE) else Fraction(given)
    return Fraction(text) if FRACTION.fullmatch(text := _latin(given)) else None


def _shown(given: object) -> str:
    try:
        return str(given)
    except ValueError:  # Python will not write out a number of thousands of digits.
        return "…"
