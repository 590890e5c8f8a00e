"""Decks to test with, and the files that spreadsheets make of them."""

import io
from base64 import b64encode

from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar.cards import PRIORITY, SIDES, Helper, HelperKind
from karzar_widgets.games.karzar.deck import PLAYER_COUNTS, Deck, DeckEntry, everywhere, make_hero
from karzar_widgets.logs.deck_file import deck_text, load_deck
from karzar_widgets.logs.deck_words import read_name
from karzar_widgets.ui.storage import Storage

NAMES = (
    "",
    "",
    "گیو",
    "یکی",
    "<b>x</b>",
    "=1+1",
    "-",
    "a,b;c",
    'q"q',
    "۱۲",
    "a+b|c:d",
    "{{ 7*7 }}",
    "#",
    "جمع",
)


def rows(a_side=30):
    """Powers that our deck lacks. With 30 a side it serves every number of players."""
    heroes = [
        [
            side,
            champion if nth == 0 else f"{word} {nth}",
            90 - 2 * nth - (side == "turan"),
            None,
            "yes" if nth < 21 else "no",
        ]
        for side, champion, word in (("iran", "رستم", "یل"), ("turan", "سهراب", "سوار"))
        for nth in range(a_side)
    ]
    helpers = [["helper", kind.value, None, 4 if kind is HelperKind.ZAL else 3, None] for kind in PRIORITY]
    return [["side", "name", "power", "count", "two_player"], *heroes, *helpers]


def deck(a_side=30):
    return load_deck(rows(a_side))


def storage_with(deck):
    storage = Storage()
    storage.mirror({"deck": deck_text(deck)})
    return storage


def as_text(table, delimiter=","):
    return "".join(delimiter.join("" if c is None else str(c) for c in row) + "\r\n" for row in table)


def as_xlsx(*tables, prepare=lambda sheet: None):
    from openpyxl import Workbook

    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for table in tables:
        sheet = book.create_sheet()
        for row in table:
            sheet.append(row)
        prepare(sheet)
    book.save(file)
    return file.getvalue()


def uploaded(data):
    return b64encode(data).decode() + ":deck.csv"


def odd_deck(seed):
    """Often thin, lopsided, full of twins or of one helper, and with or without its champions."""
    chance = Stream("odd deck", seed)
    top, entries = chance.pick([1, 3, 21, 99]), []
    for side, champion in zip(SIDES, ("Rostam", "Sohrab"), strict=True):
        for nth in range(chance.pick([5, 9, 13, 14, 21, 21, 26, 60])):
            name = champion if nth == 0 and chance.below(4) else read_name(chance.pick(NAMES))
            copies = [int(nth < 21), *(int(chance.below(12) > 0) for _ in PLAYER_COUNTS[1:])]
            entries.append(DeckEntry(make_hero(side, name, 1 + chance.below(top)), tuple(copies)))
    for kind in chance.shuffled(list(PRIORITY))[: chance.pick([1, 2, 4, 8])]:
        stars = 1 + chance.below(5) if kind is HelperKind.MOBED else 0
        entries.append(DeckEntry(Helper(kind, 0, stars), everywhere(chance.pick([3, 9, 20]))))
    return Deck.of(entries)
