"""Fills in a lesson's text, and retells it with water balloons."""

import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

from jinja2 import Template
from markupsafe import Markup

from karzar_widgets.content.wording import environment, text_file
from karzar_widgets.persian import fractions
from karzar_widgets.persian.numbers import number

MATHS = re.compile(r"\$(.+?)\$", re.DOTALL)
# A fraction over a denominator this large says less than its percentage does.
LARGE = 1000
# A row is read by comparing its cells, which is hard sooner.
LARGE_IN_A_ROW = 100


def written(value: object) -> object:
    """A fraction is stacked and a whole number takes Persian digits, with no filter."""
    if isinstance(value, Fraction):
        return fractions.stacked(value)
    return number(value) if isinstance(value, int) else value


def equals(value: Fraction, unit: str = "number", lead: str = "=") -> Markup:
    """The end of a line of working: the fraction, then its decimal or percentage.

    A large fraction is folded away until it is tapped.
    """
    exact = Markup("{} {}").format(lead, fractions.stacked(value)) if fractions.fits(value) else Markup()
    if value.denominator == 1:
        return exact
    is_chance = unit == "chance" and 0.0001 <= value <= 0.9999
    rounded = fractions.percent(value) if is_chance else fractions.rounded(value)
    sign = "=" if (value * (1000 if is_chance else 100)).denominator == 1 else "≈"
    shown = Markup('<span class="rounded">{} {}</span>').format(sign, rounded)
    if exact and value.denominator >= LARGE:
        return Markup('<span class="folded" tabindex="0"><span>{}</span> {}</span>').format(exact, shown)
    return exact + " " + shown


def unreduced(top: int, bottom: int) -> Markup:
    """A chance as it was counted, then in lowest terms if those differ, then as a percentage."""
    chance = Fraction(top, bottom)
    if chance.denominator == bottom:
        return equals(chance, "chance", "")
    return fractions.over(top, bottom) + " " + equals(chance, "chance")


def power(base: Fraction | int, exponent: int) -> Markup:
    shape = (
        "{}<sup>{}</sup>"
        if Fraction(base).denominator == 1
        else '<span class="raised">({})<sup>{}</sup></span>'
    )
    return Markup(shape).format(fractions.stacked(base), number(exponent))


def choose(things: int, taken: int) -> Markup:
    return Markup(
        '<span class="ratio">(<span class="stack ways"><span>{}</span>'
        '<span class="unseen"> انتخاب </span><span>{}</span></span>)</span>'
    ).format(number(things), number(taken))


def by_count(values: Sequence[Fraction | int]) -> Markup:
    """A little table: the value for a count of 0, of 1, and so on.

    If a fraction in it is large, it shows percentages until it is tapped.
    """
    cell = Markup('<span class="cell"><small>{}</small><span>{}</span></span>')

    def table(write: Callable[[Any], object]) -> Markup:
        return Markup(" ").join(cell.format(number(nth), write(value)) for nth, value in enumerate(values))

    if all(value.denominator < LARGE_IN_A_ROW for value in values):
        return table(written)
    return Markup('<span class="folded" tabindex="0"><span>{}<br></span>{}</span>').format(
        table(written), table(fractions.percent)
    )


def weighed(chances: Iterable[Fraction], values: Iterable[int]) -> Markup:
    """The terms of an expected value."""
    line = Markup()
    for chance, value in zip(chances, values, strict=True):
        sign = "−" if value < 0 else "+" if line else ""
        line += Markup(' <span class="rounded">{} {} × {}</span>').format(
            sign, written(chance), written(abs(value))
        )
    return line


TEXTS = environment(finalize=written)
TEXTS.globals.update(
    {
        helper.__name__: helper
        for helper in (fractions.over, equals, unreduced, power, choose, by_count, weighed)
    }
)


_expression = cache(TEXTS.compile_expression)


@cache
def _compiled(source: str) -> Template:
    return TEXTS.from_string(MATHS.sub(r'<span class="maths" dir="ltr">\1</span>', source))


def tell(source: str, /, **facts: Any) -> Markup:
    """One line of HTML. Whatever stands between two `$` signs is a formula, and reads from the left."""
    return Markup(re.sub(r"[ \n]+", " ", _compiled(source).render(facts)).strip())


def worked_out(expression: str, /, **facts: Any) -> Fraction:
    """The value of an expression in a lesson's text, such as `1 - chances[0]`."""
    value: Any = _expression(expression)(**facts)
    return Fraction(value)


@cache
def _gun_words() -> re.Pattern[str]:
    words = sorted(text_file("lessons/balloons")["words"], key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, words))})(?!\w)")


def with_balloons(text: str) -> str:
    """Swaps whole words and emblems in a finished page or table, so that no gun is left in a corner."""
    swaps = text_file("lessons/balloons")
    text = _gun_words().sub(lambda found: swaps["words"][found[0]], text)
    for emblem, balloon in swaps["art"].items():
        for prefix in ('href="#kz-', 'data-art="'):
            text = text.replace(f'{prefix}{emblem}"', f'{prefix}{balloon}"')
    return text
