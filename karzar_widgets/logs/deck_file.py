"""A deck to and from a spreadsheet's file, and the plain data in which it is stored or passed."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Any

from karzar_widgets.games.checks import plain_data
from karzar_widgets.games.karzar.cards import Hero
from karzar_widgets.games.karzar.deck import PLAYER_COUNTS, Deck, DeckEntry, unless_ours
from karzar_widgets.games.refusal import Refusal, inside
from karzar_widgets.logs.deck_table import DeckReading, is_header, read_table
from karzar_widgets.logs.deck_words import GROUPS, HEADINGS, HELPER, KINDS, Column
from karzar_widgets.logs.reading import file_bytes, read_bytes, read_text
from karzar_widgets.logs.spreadsheet import csv_bytes
from karzar_widgets.logs.tables import MOST_COLUMNS, MOST_ROWS, Worksheet, read_sheets
from karzar_widgets.persian.names import HEROES

FORMAT = 1
WRITTEN: tuple[Column, ...] = ("side", "name", "power", "stars", *PLAYER_COUNTS)


def read_deck(data: bytes) -> DeckReading:
    """From a CSV, an xlsx, or the JSON that the browser keeps."""
    if data.startswith(b'{"'):
        return _read_data(read_bytes(data))
    return read_table(read_sheets(data, is_header))


def read_deck_file(path: Path) -> DeckReading:
    return read_deck(file_bytes(path))


def read_deck_source(source: object) -> DeckReading:
    """From a path or plain data."""
    with inside("deck"):
        if isinstance(source, str | PathLike):
            return read_deck_file(Path(source))
        return _read_data(plain_data(source))


def load_deck(source: object) -> Deck | None:
    return None if source is None else unless_ours(read_deck_source(source).deck)


def deck_csv(deck: Deck) -> bytes:
    return csv_bytes(_rows(deck, in_persian=True))


@lru_cache(maxsize=4)
def deck_text(deck: Deck) -> str:
    return json.dumps(deck_data(deck), ensure_ascii=False, separators=(",", ":"))


def deck_data(deck: Deck) -> dict[str, Any]:
    return {"format": FORMAT, "cards": _rows(deck, in_persian=False)}


@lru_cache(maxsize=4)
def deck_of_text(text: str) -> Deck:
    return _read_data(read_text(text)).deck


def fingerprint(deck: Deck) -> str:
    """Names the deck in a link, so it must never change."""
    return sha256(deck_text(deck).encode()).hexdigest()[:10]


def _read_data(data: object) -> DeckReading:
    if isinstance(data, Mapping):
        version = data.get("format", FORMAT)
        if version != FORMAT:
            raise Refusal("deck_format", given=version)
        data = data.get("cards")
    if not isinstance(data, list | tuple):
        raise Refusal("deck_not_rows")
    rows: Sequence[Any] = data
    if all(isinstance(row, Mapping) for row in rows):
        keys = list(dict.fromkeys(key for row in rows for key in row))[: MOST_COLUMNS + 1]
        rows = [keys, *([row.get(key) for key in keys] for row in rows)]
    if not all(isinstance(row, list | tuple) for row in rows):
        raise Refusal("deck_not_rows")
    if len(rows) > MOST_ROWS or any(len(row) > MOST_COLUMNS for row in rows):
        raise Refusal("table_too_big", rows=MOST_ROWS, columns=MOST_COLUMNS)
    return read_table([Worksheet("", rows)])


def _rows(deck: Deck, in_persian: bool) -> list[list[object]]:
    header: list[object] = [HEADINGS[column][in_persian] for column in WRITTEN]
    return [header, *(_row(entry, in_persian) for entry in deck.entries)]


def _row(entry: DeckEntry, in_persian: bool) -> list[object]:
    card = entry.card
    if isinstance(card, Hero):
        name = HEROES.get(card.name, card.name) if in_persian else card.name
        return [GROUPS[card.side][in_persian], name, card.power, "", *entry.copies]
    return [GROUPS[HELPER][in_persian], KINDS[card.kind][in_persian], "", card.stars or "", *entry.copies]
