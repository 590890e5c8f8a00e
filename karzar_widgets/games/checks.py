"""Checks of the values that come from links, controls and callers."""

import math
from collections.abc import Mapping
from numbers import Rational, Real
from typing import Any

from karzar_widgets.games.refusal import Refusal

MAX_DEPTH = 20
# From here on a float may be a neighbour of the number that was meant.
INEXACT = 2**53
PLAIN_TYPES = (str, int, bool, type(None))


def whole_number(key: str, value: object, low: int, high: int) -> int:
    """Takes a number, or its digits in any script."""
    number = as_whole(value)
    if number is None or not low <= number <= high:
        raise Refusal("bad_number", key, key=key, given=value, low=low, high=high)
    return number


def yes_or_no(key: str, value: object) -> bool:
    if not isinstance(value, int) or value not in (0, 1):
        raise Refusal("not_yes_or_no", key, given=value)
    return bool(value)


def as_whole(value: object) -> int | None:
    if type(value) is int:
        return value
    value = int(value) if isinstance(value, str) and value.isdecimal() and len(value) < 30 else _scalar(value)
    return value if isinstance(value, int) and not isinstance(value, bool) else None


def plain_data(value: Any, depth: int = 0) -> Any:
    """A copy in Python's own types of what may hold numpy's or pandas's, which we never import.

    Arrays and columns become lists, a data frame a list of dicts, and an empty cell `None`.
    """
    if depth > MAX_DEPTH:
        raise Refusal("too_deep", most=MAX_DEPTH)
    if type(value) in PLAIN_TYPES:
        return value
    if hasattr(value, "columns") and hasattr(value, "to_dict"):
        value = value.to_dict("records")
    if isinstance(value, Mapping):
        return {_scalar(key): plain_data(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple) or getattr(value, "ndim", None):
        return [plain_data(item, depth + 1) for item in value]
    value = _scalar(value)
    is_empty = (
        math.isnan(value) if isinstance(value, float) else type(value).__name__ in ("NAType", "NaTType")
    )
    if is_empty:
        # A whole argument that is empty must be refused, and not be taken for the default.
        return None if depth else math.nan
    return value


def _scalar(value: Any) -> Any:
    if isinstance(value, Real) and not isinstance(value, Rational):
        # By way of its digits, a float32's 0.1 stays 0.1. One empty cell turns a whole column into floats.
        number = float(value) if isinstance(value, float) else float(str(value))
        return int(number) if number.is_integer() and abs(number) < INEXACT else number
    return _scalar(value.item()) if getattr(value, "ndim", None) == 0 else value
