"""What a single file needs to judge a typed number by looking it up. `export/typed.js` does the looking."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import ceil, floor
from typing import TypedDict

from karzar_widgets.lessons.judging import DECIMAL, FRACTION, LONGEST_TYPED, folded
from karzar_widgets.quizzes.question import NumberQuestion

# Whatever a keyboard may put in a number that `folded` changes.
TYPED = (
    *"۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩٫,،⁄÷٪−٬ ـ\u200c\u200d\u200e\u200f\u061c\u202a\u202b\u202c\u2066\u2067\u2068\u2069",
    *("از", "روی", "روي", "درصد"),
)
SLASHED = DECIMAL.pattern.replace(r"\.", "[./]")


class Spellings(TypedDict):
    # Replacements to make first, in order.
    folds: list[tuple[str, str]]
    # By verdict, the texts that get it, with fractions in their lowest terms. The first stands for them all.
    known: list[list[str]]
    # Any other text that matches `number` stands for `wrong`, and the rest for `unreadable`.
    number: str
    wrong: str
    unreadable: str


@lru_cache(maxsize=50)
def spellings(question: NumberQuestion) -> Spellings:
    """The question itself judges every text that could be anything but wrong."""
    known: dict[str, list[str]] = {}
    for text in dict.fromkeys(_near(question.exact)):
        if len(text) <= LONGEST_TYPED and (verdict := question.verdict(text)) not in ("wrong", "unreadable"):
            known.setdefault(verdict, []).append(text)
    forms = (FRACTION.pattern, DECIMAL.pattern, f"%{SLASHED}", f"{SLASHED}%", "-?0/[0-9]*")
    return Spellings(
        folds=[(text, folded(text)) for text in TYPED],
        known=list(known.values()),
        number=f"^(?=.{{1,{LONGEST_TYPED}}}$)(?:{'|'.join(forms)})$",
        wrong=str(-(abs(floor(question.exact)) + 10**6)),
        unreadable="?",
    )


def _near(exact: Fraction) -> Iterator[str]:
    if len(lowest := f"{exact.numerator}/{exact.denominator}") <= LONGEST_TYPED:
        yield lowest
    for value, places, rounding in product((exact, 100 * exact), range(LONGEST_TYPED), (floor, ceil)):
        whole, part = divmod(rounding(abs(value) * 10**places), 10**places)
        written = f"{whole}.{part:0{places}}" if places else str(whole)
        bare = (written, re.sub(r"^0\.", ".", written), written.replace(".", "/"), f"{written}.")
        for sign, number, form in product(("", "-"), bare, ("{}", "{}%", "%{}")):
            yield form.format(sign + number)
