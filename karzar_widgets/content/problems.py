"""Puts a refusal into words."""

import json
import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from karzar_widgets.content.wording import FOLDER, fill, text_file
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.persian.names import in_persian_words
from karzar_widgets.persian.numbers import digits, ordinal, own_direction
from karzar_widgets.persian.typed import plain

LONGEST_QUOTE = 40
CLOSE_ENOUGH = 55


def explain(refusal: Refusal) -> str:
    """The cause, as plain text."""
    facts = dict(refusal.facts)
    if "given" in facts:
        facts["quoted"] = quote(facts["given"])
    known = facts.get("known")
    if isinstance(known, Sequence):
        # A number that merely looks like another is no misspelling of it.
        given = facts["given"]
        facts["nearest"] = nearest(given, list(map(_written, known))) if isinstance(given, str) else None
        facts["options"] = "، ".join(map(quote, known))
    texts = text_file("problems")
    cause = fill(_causes()[refusal.code], **facts)
    if "cell" in facts:
        cause = fill(text_file("problems-deck")["cell"], quote=quote, **facts) + " " + cause
    hint = fill(texts["hint"], **facts) if facts.get("nearest") else ""
    return (cause + " " + hint).unescape().strip()


def by_name(cause: str, names: Sequence[str]) -> str:
    """The engine knows seats only by their place; a table knows them by name."""
    places = {f"بازیکن {ordinal(seat + 1)}": name for seat, name in enumerate(names)}
    return re.sub("|".join(places), lambda found: own_direction(places[found[0]]), cause) if places else cause


@cache
def _causes() -> dict[str, str]:
    """A screen may keep its own in `problems-SCREEN.toml`."""
    names = [file.stem for file in sorted(FOLDER.glob("problems*.toml"))]
    return {code: text for name in names for code, text in text_file(name)["cause"].items()}


def locate(refusal: Refusal) -> str:
    """The place in words, such as «کارزار ۱، رزم ۳، پهلوان ۲»."""
    nouns, path = text_file("problems")["place"], refusal.path
    return "، ".join(
        f"{nouns[key]} {digits(index + 1)}"
        for key, index in pairwise(path)
        if isinstance(index, int) and key in nouns
    )


def quote(value: object) -> str:
    text = _written(value)
    text = text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"
    return f"«{own_direction(printable(text))}»"


def printable(text: str) -> str:
    """Users' text without the control characters that would drive a terminal."""
    return "".join(char if char.isprintable() or char in "\u200c\u200d\u00a0" else "\ufffd" for char in text)


def nearest(given: str, known: Sequence[str]) -> str | None:
    from rapidfuzz import fuzz, process

    # The suggestion comes in the alphabet that was typed.
    spellings = [*known, *map(in_persian_words, known)]
    match = process.extractOne(
        given[:200], spellings, scorer=fuzz.ratio, processor=plain, score_cutoff=CLOSE_ENOUGH
    )
    return quote(match[0]) if match else None


def _written(value: object) -> str:
    if isinstance(value, list | tuple | dict):
        return "{…}" if isinstance(value, dict) else "[…]"
    return value if isinstance(value, str) else json.dumps(value, default=str)
