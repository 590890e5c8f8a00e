"""From a file's bytes to JSON data, within the stated limits."""

import json
import re
from pathlib import Path
from typing import Any

from karzar_widgets.games.checks import MAX_DEPTH
from karzar_widgets.games.refusal import Refusal

MAX_BYTES = 1_000_000
# Twice what the longest possible log holds. It keeps a megabyte of commas from holding a kernel.
MAX_VALUES = 20_000
# A string may be unclosed, so that the scan never has to go back.
STRING_OR_MARK = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{},]', re.DOTALL)
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1256"]
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")


def read_file(path: Path) -> Any:
    return read_bytes(file_bytes(path))


def file_bytes(path: Path) -> bytes:
    """At most one byte past the limit."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise Refusal("no_file") from None
    except OSError:
        raise Refusal("unreadable_file") from None
    return data


def decoded(data: bytes) -> str | None:
    """`None` if it is not text."""
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0).best()
    if match is None or CONTROL.search(text := str(match).strip("\ufeff\0\x1a")):
        return None
    # Windows-1256 has only the Arabic form of this letter.
    return text.replace("ي", "ی") if match.encoding == "cp1256" else text


def read_bytes(data: bytes) -> Any:
    if len(data) > MAX_BYTES:
        raise Refusal("too_large")
    text = decoded(data)
    if text is None:
        raise Refusal("not_text")
    return read_text(text)


def read_text(text: str) -> Any:
    if len(text) > MAX_BYTES:
        raise Refusal("too_large")
    if not text.strip():
        raise Refusal("empty_file")
    _check_size(text)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_int=_whole_number)
    except json.JSONDecodeError as error:
        raise Refusal("not_json", line=error.lineno, column=error.colno) from None


def _check_size(text: str) -> None:
    depth = values = 0
    for token in STRING_OR_MARK.finditer(text):
        values += token.group() == ","
        if values >= MAX_VALUES:
            raise Refusal("too_many_values", most=MAX_VALUES)
        depth += {"[": 1, "{": 1, "]": -1, "}": -1}.get(token.group(), 0)
        if depth > MAX_DEPTH:
            raise Refusal("too_deep", most=MAX_DEPTH)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Plain `json` would silently keep the last of two equal keys."""
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise Refusal("key_twice", given=key)
        entries[key] = value
    return entries


def _whole_number(digits: str) -> int:
    if len(digits) > 18:
        raise Refusal("huge_number")
    return int(digits)
