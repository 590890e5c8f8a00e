"""Reads a deck from a table with a row for each card. docs/deck.md describes it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from typing import Any, Literal, NamedTuple, TypeVar

from karzar_widgets.games.karzar.cards import Helper, HelperKind, Side
from karzar_widgets.games.karzar.dealer import KarzarDealer
from karzar_widgets.games.karzar.deck import (
    COPIES_OF_A_HELPER,
    MOST_COPIES,
    MOST_HEROES,
    PLAYER_COUNTS,
    TWO_PLAYERS,
    Deck,
    DeckEntry,
    make_hero,
    stand_in_helpers,
)
from karzar_widgets.games.karzar_two.dealer import KarzarTwo
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs import deck_words as words
from karzar_widgets.logs.deck_words import HELPER, Column, column_of, text_of
from karzar_widgets.logs.tables import LOST_LETTER, Row, Worksheet
from karzar_widgets.persian.typed import whole_number, word

T = TypeVar("T")
# So many different helpers in a column that is not read are a list, not remarks.
LIST_OF_HELPERS = 3
MOST_ENTRIES = 3 * MOST_HEROES


class Cell(NamedTuple):
    sheet: str
    # From 1, as a spreadsheet shows it.
    row: int
    heading: str


class PassedOver(NamedTuple):
    kind: Literal["sheet", "row", "advanced", "column", "unheaded"]
    # A sheet's name, a heading, or the cell by which a row or a column without a heading is known.
    text: str
    sheet: str = ""
    row: int = 0


class Line(NamedTuple):
    """A filled row."""

    number: int
    texts: list[str]

    @property
    def filled(self) -> list[str]:
        return [text for text in self.texts if text]


class Header(NamedTuple):
    headings: list[str]
    columns: dict[Column, int]

    def cells(self, line: Line) -> dict[Column, str]:
        return {
            column: line.texts[place] for column, place in self.columns.items() if place < len(line.texts)
        }

    def others(self, line: Line) -> dict[int, str]:
        """The filled cells that are not read, by place."""
        read = set(self.columns.values())
        return {place: text for place, text in enumerate(line.texts) if text and place not in read}


class DeckReading(NamedTuple):
    deck: Deck
    # All that is filled in and was not read.
    passed_over: tuple[PassedOver, ...]
    # If not, the deck has ours.
    lists_helpers: bool


def faults(deck: Deck) -> dict[int, Refusal]:
    """For each number of players that cannot finish a game with it, the reason."""
    found = {}
    for players in PLAYER_COUNTS:
        try:
            (KarzarTwo if players == TWO_PLAYERS else KarzarDealer).checked_deck(deck, players)
        except Refusal as refusal:
            found[players] = refusal
    return found


def playable(deck: Deck) -> Deck:
    """A deck may be too small for a full table, but some table of three to eight must manage with it."""
    found = faults(deck)
    if all(players in found for players in KarzarDealer.player_counts):
        used = (players for players in KarzarDealer.player_counts if deck.cards(players).heroes)
        raise found[next(used, KarzarDealer.player_counts[0])]
    return deck


def is_header(row: Row) -> bool:
    columns = {column_of(text) for text in map(text_of, row) if text} - {None}
    return len(columns) > 1 and bool(columns & {"side", "name", "power"})


def read_table(sheets: Sequence[Worksheet]) -> DeckReading:
    """Every filled sheet, row and column is either read or named in `passed_over`."""
    reader = Reader()
    # A sheet without a header goes on with the table before it, or else with the book's first.
    waiting: list[tuple[str, list[Line]]] = []
    for sheet in sheets:
        lines = [Line(number, list(map(text_of, row))) for number, row in enumerate(sheet.rows, 1)]
        if not (lines := [line for line in lines if any(line.texts)]):
            continue
        if sheet.is_hidden:
            reader.pass_over("sheet", sheet.name)
        elif starts := [place for place, line in enumerate(lines) if is_header(line.texts)]:
            reader.read_sheet(sheet.name, lines, starts)
        else:
            waiting.append((sheet.name, lines))
        while waiting and reader.header.columns:
            reader.read_headless(*waiting.pop(0))
    if not reader.header.columns:
        raise Refusal("deck_no_header")
    helpers = [] if reader.lists_helpers else stand_in_helpers()
    deck = playable(Deck.of([*reader.entries, *helpers]))
    return DeckReading(deck, tuple(reader.passed_over), reader.lists_helpers)


class Reader:
    def __init__(self) -> None:
        self.where = Cell("", 0, "")
        self.header = Header([], {})
        # For a table that has no column of sides.
        self.titled_side: Side | None = None
        self.cells: dict[Column, str] = {}
        self.passed_over: dict[PassedOver, None] = {}
        # The columns of this table that have no heading and were named already.
        self.unheaded: set[int] = set()
        self.entries: list[DeckEntry] = []
        self.lists_helpers = False
        # Mobeds whose stars are not given take ours in turn.
        self.stars = cycle(range(1, COPIES_OF_A_HELPER + 1))

    @property
    def columns(self) -> dict[Column, int]:
        return self.header.columns

    def pass_over(self, *passed: Any) -> None:
        self.passed_over[PassedOver(*passed)] = None

    def read_sheet(self, name: str, lines: list[Line], starts: list[int]) -> None:
        """Each header begins a table, and a lone cell above it is the table's title."""
        titles = {start - 1 for start in starts if start and _is_title(lines[start - 1])}
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
            self.where = Cell(name, lines[start].number, "")
            self._read_header(lines[start].texts)
            title = lines[start - 1] if start - 1 in titles else None
            side = words.side_in(title.filled[0]) if title else None
            self.titled_side = side or words.side_in(name)
            body = lines[start + 1 : end - (end - 1 in titles)]
            self._refuse_list_beside(body)
            if start == starts[0]:
                # A sort may have carried the header down among the cards.
                self._read_cards_among(lines[: start - bool(title)])
            if title and not side:
                self._pass_over_row(title)
            for line in body:
                self._read_row(line)

    def read_headless(self, name: str, lines: list[Line]) -> None:
        self.where, self.titled_side, self.unheaded = Cell(name, 0, ""), words.side_in(name), set()
        if any(map(self._is_card, lines)):
            self._read_cards_among(lines)
        else:
            self.pass_over("sheet", name)

    def _read_header(self, headings: list[str]) -> None:
        if headings == self.header.headings:
            return
        self.header, self.unheaded = Header(headings, {}), set()
        for place, heading in enumerate(headings):
            number = whole_number(heading)
            if column := number if number in PLAYER_COUNTS else column_of(heading):
                if column in self.columns:
                    with self._blaming(heading):
                        raise Refusal("deck_column_twice", given=headings[self.columns[column]])
                self.columns[column] = place
        for heading in self.header.others(Line(0, headings)).values():
            with self._blaming(heading):
                if LOST_LETTER.search(heading):
                    raise Refusal("deck_lost_letters", given=heading)
                if words.resembled_column(heading) not in (None, *self.columns):
                    known = [each for spellings in words.HEADINGS.values() for each in spellings]
                    raise Refusal("deck_unknown_column", given=heading, known=known)
            self.pass_over("column", heading)

    def _refuse_list_beside(self, body: list[Line]) -> None:
        heroes = (line for line in body if self.header.cells(line).get("power"))
        beside = {text for line in heroes for text in self.header.others(line).values()}
        if sum(map(words.names_helper, beside)) >= LIST_OF_HELPERS:
            with self._blaming(""):
                raise Refusal("deck_lists_beside")

    def _read_cards_among(self, lines: list[Line]) -> None:
        """These stand under no header, so one that is no card is no mistake."""
        for line in lines:
            if self._is_card(line):
                self._read_row(line)
            else:
                self._pass_over_row(line)

    def _is_card(self, line: Line) -> bool:
        cells = self.header.cells(line)
        side, name, kind, power = (cells.get(column, "") for column in ("side", "name", "type", "power"))
        has_side = words.names_group(side) if "side" in self.columns else self.titled_side is not None
        if power:
            return has_side and whole_number(power) is not None
        return words.names_helper(name) or words.names_helper(kind) or (has_side and bool(side and name))

    def _pass_over_row(self, line: Line) -> None:
        self.pass_over("row", " ".join(line.filled[:3]), self.where.sheet, line.number)

    def _read_row(self, line: Line) -> None:
        self.where, self.cells = self.where._replace(row=line.number), self.header.cells(line)
        first = line.filled[0]
        is_remark = first.startswith("#") and not self.cells.get("side")
        if is_remark or word(first).rstrip(":") in words.TOTALS or not any(self.cells.values()):
            self._pass_over_row(line)
            return
        for place, text in self.header.others(line).items():
            if not any(self.header.headings[place : place + 1]) and place not in self.unheaded:
                self.unheaded.add(place)
                self.pass_over("unheaded", text, self.where.sheet, line.number)
        if self._is_advanced():
            self.pass_over("advanced", self.cells.get("name") or first)
        elif isinstance(group := self._group(), Side):
            self._add_hero(group)
        else:
            self._add_helper()
        if len(self.entries) > MOST_ENTRIES:
            raise Refusal("deck_too_many_heroes", most=MOST_HEROES)

    def _is_advanced(self) -> bool:
        """One who has a power is a hero, whatever the name."""
        has_power = any(map(str.isdigit, self.cells.get("power", "")))
        return not has_power and any(
            words.names_advanced(self.cells.get(column, "")) for column in ("name", "type", "side")
        )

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
            self.entries += _singly(DeckEntry(hero, copies)) or [DeckEntry(hero, copies)]
            if hero.champion:
                Deck.of(self.entries)

    def _add_helper(self) -> None:
        self.lists_helpers = True
        named_by = "type" if words.names_helper(self.cells.get("type", "")) else "name"
        kind, written_stars = self._read(named_by, words.read_helper)
        self.cells["stars"] = self.cells.get("stars") or written_stars
        stars = (
            self._read("stars", lambda text: words.read_number(text, words.STARS), 0)
            if kind is HelperKind.MOBED
            else 0
        )
        entry = DeckEntry(Helper(kind, 0, stars), (0, *self._copies()[1:]))
        if kind is HelperKind.MOBED and not stars:
            self.entries += [each._replace(card=Helper(kind, 0, next(self.stars))) for each in _singly(entry)]
        else:
            self.entries.append(entry)

    def _copies(self) -> tuple[int, ...]:
        copies = self._read("count", lambda text: words.read_number(text, range(MOST_COPIES + 1)), 1)
        least = self._read("min_players", lambda text: words.read_number(text, PLAYER_COUNTS), TWO_PLAYERS)
        used = self._read("players", words.read_players, set(PLAYER_COUNTS))
        # A row that was added without its marks is meant for the usual game.
        is_unmarked = self.columns.keys() >= set(KarzarDealer.player_counts) and not any(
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
            try:
                return read(text)
            except Refusal:
                if "?" in text and text != "?":
                    raise Refusal("deck_lost_letters", given=text) from None
                raise

    def _heading(self, column: Column) -> str:
        return self.header.headings[self.columns[column]] if column in self.columns else ""

    @contextmanager
    def _blaming(self, heading: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            refusal.facts["cell"] = self.where._replace(heading=heading)
            raise


def _is_title(line: Line) -> bool:
    return len(line.filled) == 1 and not words.names_helper(line.filled[0])


def _singly(entry: DeckEntry) -> list[DeckEntry]:
    """One entry for each copy."""
    return [
        DeckEntry(entry.card, tuple(int(copies > nth) for copies in entry.copies))
        for nth in range(max(entry.copies))
    ]
