"""Reads a number that a learner has typed, and says how it stands to the one that was asked for."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from karzar_widgets.persian.typed import plain

LONGEST_TYPED = 30
SPELLINGS = str.maketrans("٫,،⁄÷٪", "...//%", " ٬")
FRACTION = re.compile(r"-?[0-9]+/0*[1-9][0-9]*")
DECIMAL = re.compile(r"-?(?=\.?[0-9])[0-9]*(?:\.([0-9]*))?")


class TypedNumber(NamedTuple):
    value: Fraction
    # What a one in its last digit is worth. It is 0 for a fraction or a whole number, which is not rounded.
    last_digit: Fraction = Fraction(0)

    def is_rounding_of(self, exact: Fraction) -> bool:
        """Rounded or cut short, at its own last digit."""
        cut = abs(exact) - abs(self.value)
        return self.value * exact > 0 and -self.last_digit / 2 <= cut < self.last_digit

    def stands_for(self, exact: Fraction) -> bool:
        """A rounding needs two digits: 0.5 must not pass for 40/81."""
        return self.value == exact or (self.is_rounding_of(exact) and abs(self.value) >= 10 * self.last_digit)


def folded(text: str) -> str:
    """With Latin digits and marks, and no spaces."""
    return re.sub("از|روی", "/", plain(text)).replace("درصد", "%").translate(SPELLINGS)


def read_number(text: str) -> TypedNumber | None:
    """«۳۹/۶۴», «۳۹ از ۶۴», «0.61» or «۶۱٪», in any digits."""
    text = folded(text)
    number = text.removeprefix("%") if text.startswith("%") else text.removesuffix("%")
    is_percent = number != text
    if len(text) > LONGEST_TYPED:
        return None
    # Persian also writes its decimal point as a slash: «۰/۶۱», «۷۵/۶٪».
    if is_percent or number.lstrip("-").startswith("0/"):
        number = number.replace("/", ".")
    if FRACTION.fullmatch(number):
        return TypedNumber(Fraction(number))
    if not (found := DECIMAL.fullmatch(number)):
        return None
    scale, places = Fraction(1, 100 if is_percent else 1), len(found[1] or "")
    return TypedNumber(Fraction(number) * scale, scale / 10**places if places or is_percent else Fraction(0))


class Judgement(NamedTuple):
    """`kind` is "right", "mistake", or a key of `[replies]` in `content/lessons/common.toml`."""

    kind: str
    mistake: str = ""


class WantedNumber(NamedTuple):
    answer: Fraction
    # The usual wrong answers, by name.
    mistakes: Mapping[str, Fraction]
    # "chance" or "number".
    unit: str

    def judge(self, text: str) -> Judgement:
        if (typed := read_number(text)) is None:
            return Judgement("unreadable")
        named = [(Judgement("right"), self.answer)]
        named += [(Judgement("mistake", name), value) for name, value in self.mistakes.items()]
        exact = [judgement for judgement, value in named if typed.value == value]
        if found := exact or [judgement for judgement, value in named if typed.stands_for(value)]:
            return found[0]
        if self.unit == "chance" and not 0 <= typed.value <= 1:
            return Judgement("no_chance")
        if typed.is_rounding_of(self.answer):
            return Judgement("rough")
        return Judgement("high" if typed.value > self.answer else "low")
