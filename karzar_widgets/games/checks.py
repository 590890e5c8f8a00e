"""Checks of the values that come from links, controls and callers."""

from karzar_widgets.games.refusal import Refusal


def whole_number(key: str, value: object, low: int, high: int) -> int:
    """Takes a number, or its digits in any script."""
    number = int(value) if isinstance(value, str) and value.isdecimal() and len(value) < 30 else value
    if isinstance(number, bool) or not isinstance(number, int) or not low <= number <= high:
        raise Refusal("bad_number", key, key=key, given=value, low=low, high=high)
    return number
