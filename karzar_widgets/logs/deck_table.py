"""Reads a deck from a table with a row for each card. docs/deck.md describes it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from itertools import cycle
from typing import NamedTuple, TypeVar

from karzar_widgets.games.karzar.cards import Helper, Kind, Side
from karzar_widgets.games.karzar.dealer import Karzar
from karzar_widgets.games.karzar.deck import (
    COPIES_OF_A_HELPER,
    MOST_COPIES,
    MOST_HEROES,
    PLAYER_COUNTS,
    TWO_PLAYERS,
    Deck,
    Entry,
    make_hero,
    stand_in_helpers,
)
from karzar_widgets.games.karzar_two.dealer import KarzarTwo
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs import deck_words as words
from karzar_widgets.logs.deck_words import HELPER, Column, column_of, text_of
from karzar_widgets.logs.tables import Row, Sheet
from karzar_widgets.persian.typed import whole_number, word

T = TypeVar("T")
# A heading this like one of ours is a misspelling, not a column of remarks.
MISSPELT = 0.8
MOST_ENTRIES = 3 * MOST_HEROES


class Cell(NamedTuple):
    sheet: str
    # From 1, as a spreadsheet shows it.
    row: int
    heading: str


class Reading(NamedTuple):
    deck: Deck
    # The headings of the columns that were passed over.
    ignored: tuple[str, ...]
    # If not, the deck has ours.
    lists_helpers: bool


def faults(deck: Deck) -> dict[int, Refusal]:
    """For each number of players that cannot finish a game with it, the reason."""
    found = {}
    for players in PLAYER_COUNTS:
        try:
            (KarzarTwo if players == TWO_PLAYERS else Karzar).checked_deck(deck, players)
        except Refusal as refusal:
            found[players] = refusal
    return found


def playable(deck: Deck) -> Deck:
    """A deck may be too small for a full table, but some table of three to eight must manage with it."""
    found = faults(deck)
    if all(players in found for players in Karzar.player_counts):
        used = (players for players in Karzar.player_counts if deck.cards(players).heroes)
        raise found[next(used, Karzar.player_counts[0])]
    return deck


def is_header(row: Row) -> bool:
    columns = {column_of(text) for text in map(text_of, row) if text} - {None}
    return len(columns) > 1 and bool(columns & {"side", "name", "power"})


def read_table(sheets: Sequence[Sheet]) -> Reading:
    """What stands above a header is a title. A later header begins another table, whose cards are added."""
    reader = Reader()
    for sheet in sheets:
        rows = [(number, row) for number, row in enumerate(sheet.rows, 1) if any(map(text_of, row))]
        headers = {place for place, (_, row) in enumerate(rows) if is_header(row)}
        for place in range(min(headers, default=len(rows)), len(rows)):
            number, row = rows[place]
            texts = [text_of(cell) for cell in row]
            first, *rest = filter(None, texts)
            reader.where = Cell(sheet.name, number, "")
            if place in headers:
                above = [text for text in map(text_of, rows[place - 1][1]) if text] if place else []
                title = above[0] if len(above) == 1 else ""
                reader.read_header(texts, words.side_in(title) or words.side_in(sheet.name))
            elif rest or place + 1 not in headers or words.names_helper(first):
                reader.read_row(texts, first)
    if not reader.columns:
        raise Refusal("deck_no_header")
    helpers = [] if reader.lists_helpers else stand_in_helpers()
    deck = playable(Deck.of([*reader.entries, *helpers]))
    return Reading(deck, tuple(reader.ignored), reader.lists_helpers)


class Reader:
    where: Cell

    def __init__(self) -> None:
        self.columns: dict[Column, int] = {}
        self.headings: Sequence[str] = ()
        # For a table that has no column of sides.
        self.titled_side: Side | None = None
        self.cells: dict[Column, str] = {}
        self.ignored: dict[str, None] = {}
        self.entries: list[Entry] = []
        self.lists_helpers = False
        # Mobeds whose stars are not given take ours in turn.
        self.stars = cycle(range(1, COPIES_OF_A_HELPER + 1))

    def read_header(self, headings: Sequence[str], titled_side: Side | None) -> None:
        self.columns, self.headings, self.titled_side = {}, headings, titled_side
        for place, heading in enumerate(headings):
            number = whole_number(heading)
            column = number if number in PLAYER_COUNTS else column_of(heading)
            with self._blaming(heading):
                if column in self.columns:
                    raise Refusal("deck_column_twice", given=headings[self.columns[column]])
                if column:
                    self.columns[column] = place
                elif get_close_matches(word(heading[:80]), words.COLUMNS, 1, MISSPELT):
                    known = [each for spellings in words.HEADINGS.values() for each in spellings]
                    raise Refusal("deck_unknown_column", given=heading, known=known)
                elif heading:
                    self.ignored[heading] = None

    def read_row(self, texts: Sequence[str], first: str) -> None:
        self.cells = {column: texts[place] for column, place in self.columns.items() if place < len(texts)}
        is_remark = first.startswith("#") and not self.cells.get("side")
        if is_remark or word(first).rstrip(":") in words.TOTALS or not any(self.cells.values()):
            return
        group = self._group()
        if isinstance(group, Side):
            self._add_hero(group)
        else:
            self._add_helper()
        if len(self.entries) > MOST_ENTRIES:
            raise Refusal("deck_too_many_heroes", most=MOST_HEROES)

    def _group(self) -> Side | str:
        name, kind = self.cells.get("name", ""), self.cells.get("type", "")
        # Zal is a helper though he favours Iran, unless he has a power.
        if not self.cells.get("power") and (words.names_helper(name) or words.names_helper(kind)):
            return HELPER
        if words.names_group(kind) and not self.cells.get("side"):
            return words.read_group(kind)
        if not {"side", "power"} & self.columns.keys():
            return HELPER
        if self.titled_side and "side" not in self.columns:
            return self.titled_side
        return self._read("side", words.read_group)

    def _add_hero(self, side: Side) -> None:
        name = self._read("name", words.read_name, "") or self._read("latin", words.read_name, "")
        power, copies = self._read("power", words.read_power), self._copies()
        with self._blaming(self._heading("name")):
            hero = make_hero(side, name, power)
            self.entries += _singly(Entry(hero, copies)) or [Entry(hero, copies)]
            if hero.champion:
                Deck.of(self.entries)

    def _add_helper(self) -> None:
        self.lists_helpers = True
        named_by = "type" if words.names_helper(self.cells.get("type", "")) else "name"
        kind, written_stars = self._read(named_by, words.read_helper)
        self.cells["stars"] = self.cells.get("stars") or written_stars
        stars = (
            self._read("stars", lambda text: words.read_number(text, words.STARS), 0)
            if kind is Kind.MOBED
            else 0
        )
        entry = Entry(Helper(kind, 0, stars), (0, *self._copies()[1:]))
        if kind is Kind.MOBED and not stars:
            self.entries += [each._replace(card=Helper(kind, 0, next(self.stars))) for each in _singly(entry)]
        else:
            self.entries.append(entry)

    def _copies(self) -> tuple[int, ...]:
        copies = self._read("count", lambda text: words.read_number(text, range(MOST_COPIES + 1)), 1)
        least = self._read("min_players", lambda text: words.read_number(text, PLAYER_COUNTS), TWO_PLAYERS)
        used = self._read("players", words.read_players, set(PLAYER_COUNTS))
        # A row that was added without its marks is meant for the usual game.
        is_unmarked = self.columns.keys() >= set(Karzar.player_counts) and not any(
            map(self.cells.get, PLAYER_COUNTS)
        )
        return tuple(
            self._read(players, lambda text: words.read_copies(text, copies), 0)
            if players in self.columns and (players == TWO_PLAYERS or not is_unmarked)
            else copies * (players in used and players >= least)
            for players in PLAYER_COUNTS
        )

    def _read(self, column: Column, read: Callable[[str], T], if_empty: T | None = None) -> T:
        text = self.cells.get(column)
        if not text and if_empty is not None:
            return if_empty
        with self._blaming(self._heading(column)):
            if not text:
                code = "deck_empty_cell" if column in self.columns else "deck_no_column"
                raise Refusal(code, spellings=words.HEADINGS[column])
            return read(text)

    def _heading(self, column: Column) -> str:
        return self.headings[self.columns[column]] if column in self.columns else ""

    @contextmanager
    def _blaming(self, heading: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            refusal.facts["cell"] = self.where._replace(heading=heading)
            raise


def _singly(entry: Entry) -> list[Entry]:
    """One entry for each copy."""
    return [
        Entry(entry.card, tuple(int(copies > nth) for copies in entry.copies))
        for nth in range(max(entry.copies))
    ]
