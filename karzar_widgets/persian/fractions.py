"""Fractions, decimals and percentages as a Persian reader expects them."""

from fractions import Fraction

from markupsafe import Markup

from karzar_widgets.persian.numbers import digits, left_to_right

Real = Fraction | float
# A numerator or denominator this long would not fit a phone, and is shown rounded.
TOO_LONG: int = 10**22


def decimal(value: Real, places: int = 2) -> str:
    """Takes more places where `places` would round a small value to nothing."""
    return _divided(*value.as_integer_ratio(), places)


def _divided(top: int, bottom: int, places: int) -> str:
    """In whole numbers: a chart writes hundreds of these at each move of a slider."""
    while not (scaled := _rounded(abs(top), bottom, places)) and top and places < 6:
        places += 1
    whole, part = divmod(scaled, 10**places)
    written = digits(f"{whole:,}.{part:0{places}}".rstrip("0").rstrip("."))
    return left_to_right(f"−{written}") if top < 0 and scaled else written


def _rounded(top: int, bottom: int, places: int) -> int:
    return int((2 * top * 10**places + bottom) // (2 * bottom))


def percent(chance: Real, places: int = 1) -> str:
    """Never rounds a chance to impossible or to certain."""
    top, bottom = (100 * chance).as_integer_ratio()
    short_of_all = 100 * bottom - top
    if 0 < 100 * top < bottom:
        return "نزدیک ۰٪"
    if 0 < 100 * short_of_all < bottom:
        return "نزدیک ۱۰۰٪"
    while short_of_all > 0 and _rounded(top, bottom, places) == 100 * 10**places:
        places += 1
    return left_to_right(f"{_divided(top, bottom, places)}٪")


def fits(value: Fraction) -> bool:
    return max(abs(value.numerator), value.denominator) < TOO_LONG


def spelled(value: Fraction, between: str = "از") -> str:
    """For plain text, such as a chart's label. With a slash, a Persian reader would take 3/14 for 3.14."""
    if value.denominator == 1 or not fits(value):
        return decimal(value, 4)
    return f"{decimal(value.numerator)} {between} {decimal(value.denominator)}"


def over(top: object, bottom: object, sign: str = "") -> Markup:
    """A stacked fraction, as given: not reduced. A screen reader hears «۳ روی ۸»."""
    top, bottom = (digits(part) if isinstance(part, int) else part for part in (top, bottom))
    return Markup(
        '<span class="ratio" dir="ltr">{}<span class="stack"><span>{}</span>'
        '<span class="unseen"> روی </span><span>{}</span></span></span>'
    ).format(sign, top, bottom)


def rounded(value: Fraction, places: int = 2) -> Markup:
    """A value too small for decimals takes a power of ten."""
    if not value or abs(value) >= Fraction(1, 100_000):
        return Markup.escape(decimal(value, places))
    mantissa, exponent = f"{float(value):.1e}".split("e")
    return Markup('<span class="ratio" dir="ltr">{} × ۱۰<sup>{}</sup></span>').format(
        digits(mantissa), digits(int(exponent))
    )


def stacked(value: Fraction | int) -> Markup:
    value = Fraction(value)
    if value.denominator == 1 or not fits(value):
        return rounded(value, 4)
    return over(abs(value.numerator), value.denominator, "−" if value < 0 else "")
