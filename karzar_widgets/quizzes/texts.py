"""An author's words. They are only ever escaped and shown: they never reach a template's source."""

import re
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Any

from markupsafe import Markup

from karzar_widgets.content.problems import printable
from karzar_widgets.games.refusal import Refusal, inside
from karzar_widgets.persian.numbers import digits
from karzar_widgets.persian.typed import plain

LONGEST = {"title": 60, "ask": 400, "explain": 400, "options": 100, "blank": 100, "position": 1000}
FEWEST_OPTIONS, MOST_OPTIONS = 2, 6
# In a draft, several options may still be waiting for their words.
UNWRITTEN = ("…", "...")
# What a word processor adds to steer the direction, which `shown` decides.
DIRECTION_MARKS = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")


def read_text(key: str, given: object) -> str:
    """On one line."""
    if not isinstance(given, str):
        raise Refusal("wrong_type", key, given=given, wanted="text")
    text = " ".join(DIRECTION_MARKS.sub("", given).split())
    if not text:
        raise Refusal("quiz_blank_text", key, key=key)
    if len(text) > LONGEST[key]:
        raise Refusal("quiz_long_text", key, key=key, most=LONGEST[key], length=len(text))
    return printable(text)


def read_name(given: object) -> str:
    """Of a task or of a question of `odds`, in any case. It is empty if `given` is no text."""
    return plain(given).replace("_", "-") if isinstance(given, str) else ""


def read_options(given: object) -> list[str]:
    """A number becomes its Persian digits."""
    if not isinstance(given, list):
        raise Refusal("wrong_type", "options", given=given, wanted="list")
    with inside("options"):
        if not FEWEST_OPTIONS <= len(given) <= MOST_OPTIONS:
            raise Refusal("quiz_option_count", given=len(given), low=FEWEST_OPTIONS, high=MOST_OPTIONS)
    texts = [
        read_text("options", digits(each) if type(each) in (int, float, Fraction) else each) for each in given
    ]
    if twice := next((text for text in texts if texts.count(text) > 1 and text not in UNWRITTEN), None):
        raise Refusal("quiz_option_twice", "options", given=twice)
    return texts


def check_keys(data: Mapping[Any, object], needed: Collection[str], optional: Collection[str]) -> None:
    known = [*needed, *optional]
    for key in data:
        if key not in known:
            raise Refusal("quiz_unknown_key", printable(str(key))[:40], given=key, known=known)
    for key in needed:
        if key not in data:
            raise Refusal("missing_key", key, given=key)


def shown(text: str) -> Markup:
    """A Persian sentence may begin with a formula, so its first letter cannot decide its direction."""
    direction = "rtl" if re.search("[ء-يپچژکگی]", text) else "ltr"
    return Markup('<bdi dir="{}">{}</bdi>').format(direction, text)
