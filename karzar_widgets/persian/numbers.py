"""Numbers as a Persian reader expects them."""

DIGITS = str.maketrans("0123456789.,-", "۰۱۲۳۴۵۶۷۸۹٫٬−")
COUNTS = ("صفر", "یک", "دو", "سه", "چهار", "پنج", "شش", "هفت", "هشت", "نُه", "ده")
ORDINALS = ("اول", "دوم", "سوم", "چهارم", "پنجم", "ششم", "هفتم", "هشتم", "نهم")


def digits(value: object) -> str:
    return str(value).translate(DIGITS)


def number(value: float) -> str:
    written = digits(f"{int(value):,}" if value == int(value) else f"{value:,}")
    return left_to_right(written) if value < 0 else written


def count(things: int) -> str:
    """A small count reads better as a word, and cannot run into a neighbouring number."""
    return COUNTS[things] if 0 <= things < len(COUNTS) else number(things)


def signed(value: float) -> str:
    return left_to_right(f"+{number(value)}") if value > 0 else number(value)


def thousands(amount: int) -> str:
    return number(amount / 1000)


def money(amount: int) -> str:
    return f"{thousands(amount)} هزار" if amount and amount % 1000 == 0 else number(amount)


def ordinal(nth: int) -> str:
    return ORDINALS[nth - 1] if 0 < nth <= len(ORDINALS) else f"{number(nth)}‌ام"


def left_to_right(text: str) -> str:
    """Keeps a sign on the left of its number inside right-to-left text."""
    return f"\u2066{text}\u2069"


def own_direction(text: str) -> str:
    """Keeps a Latin name from pulling the number beside it into its own direction."""
    return f"\u2068{text}\u2069"


def right_to_left(text: str) -> str:
    return f"\u2067{text}\u2069"
