import io
import zipfile
from datetime import date

import pytest

from karzar_widgets.content.problems import explain
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar.cards import HelperKind
from karzar_widgets.games.karzar.deck import stand_in_deck
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.deck_file import deck_csv, deck_of_text, deck_text, fingerprint, load_deck, read_deck
from karzar_widgets.logs.deck_table import PassedOver, faults
from karzar_widgets.persian.names import NAMES
from karzar_widgets.persian.numbers import digits
from tests.support.decks import as_text, as_xlsx, deck, odd_deck, rows

HEADER, *CARDS = ROWS = rows()
WORDS = NAMES | {"helper": "کمکی", "yes": "بله", "no": "خیر"}
PERSIAN = [["جبهه", "نام", "قدرت", "تعداد", "دو نفره"], *([WORDS.get(c, c) for c in row] for row in CARDS)]
PERSIAN_DIGITS = [[digits(cell) if isinstance(cell, int) else cell for cell in row] for row in PERSIAN]
UNTIDY = [["کارت‌های ما"], [], *([None, *row[::-1], None] for row in ROWS[:9]), [None] * 7]
UNTIDY += [[None, *row[::-1]] for row in ROWS[9:]]
HELPERS = [["کمکی", "تعداد"], *([row[1], row[3]] for row in CARDS[60:])]
BY_SIDE = [[HEADER[1:], *(row[1:] for row in cards)] for cards in (CARDS[:30], CARDS[30:60])]
TITLES = iter(["پهلوانان ایران", "Turan", "کمکی‌ها"])
FILES = {
    "utf-8": as_text(ROWS).encode(),
    "utf-8 with a mark": as_text(PERSIAN_DIGITS).encode("utf-8-sig"),
    "utf-16 with tabs": as_text(PERSIAN_DIGITS, "\t").encode("utf-16"),
    "utf-16 without a mark": as_text(PERSIAN).encode("utf-16-be"),
    "windows-1256": as_text(PERSIAN, ";").replace("ی", "ي").encode("cp1256"),
    "sep line": ("sep=;\r\n" + as_text(ROWS, ";")).encode(),
    "scientific numbers": as_text(ROWS).replace(",90,", ",9.00E+01,").encode(),
    "old Mac lines": as_text(ROWS).replace("\r\n", "\r").encode(),
    "title, gaps and another order": as_text(UNTIDY).encode(),
    "rows in another order": as_text([HEADER, *CARDS[::-1]], ", ").encode(),
    "endless empty rows": (as_text(ROWS) + ",,,,\r\n" * 5000).encode(),
    "two tables": as_text([*ROWS[:61], [], ["کمکی‌ها"], *HELPERS]).encode(),
    "xlsx": as_xlsx(PERSIAN),
    "untidy xlsx": as_xlsx([["یادداشت"]], UNTIDY),
    "xlsx of two sheets": as_xlsx(ROWS[:61], HELPERS),
    "a sheet for each side": as_xlsx(*BY_SIDE, HELPERS, prepare=lambda s: setattr(s, "title", next(TITLES))),
    "a title for each side": as_text(
        [["ایرانی‌ها"], *BY_SIDE[0], [], ["سپاه توران"], *BY_SIDE[1], *HELPERS]
    ).encode(),
    "merged sides": as_xlsx(
        ROWS, prepare=lambda s: [s.merge_cells(cells) for cells in ("A2:A31", "A32:A61")]
    ),
    "the witch's longer name": as_text(PERSIAN).replace("زن جادو", "زن جادوگر").encode(),
    "xlsx with a far, empty cell": as_xlsx(ROWS, prepare=lambda s: setattr(s["ZZ9000"], "style", "Good")),
}
TITLES_PASSED = {
    "title, gaps and another order": ["کارت‌های ما"],
    "two tables": ["کمکی‌ها"],
    "untidy xlsx": ["کارت‌های ما", "Sheet"],
}


def refusal_of(data):
    with pytest.raises(Refusal) as caught:
        read_deck(data)
    return caught.value


def with_cell(row, column, value):
    table = [list(each) for each in ROWS]
    table[row - 1][column] = value
    return table


def repacked(data, change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "sheet1" in name else old.read(name))
    return file.getvalue()


@pytest.mark.parametrize("form", FILES)
def test_a_deck_is_the_same_however_it_was_saved(form):
    reading = read_deck(FILES[form])
    assert (reading.deck, reading.lists_helpers) == (deck(), True)
    assert [each.text for each in reading.passed_over] == TITLES_PASSED.get(form, [])


def test_a_name_is_the_same_with_its_marks_stored_apart():
    whole, apart = (load_deck(with_cell(4, 1, name)) for name in ("آبتین", "ا\u0653بتین"))
    assert whole == apart


def test_the_table_means_what_it_says():
    heroes, helpers = deck().cards(5)
    assert [str(hero) for hero in heroes[:2] + heroes[30:32]] == [
        "rostam:90",
        "iran:88",
        "sohrab:89",
        "turan:87",
    ]
    assert (len(heroes), len(deck().two_player), len(helpers)) == (60, 42, 25)
    assert [card.stars for card in helpers if card.kind is HelperKind.MOBED] == [1, 2, 3]
    # Links hold it.
    assert fingerprint(deck()) == "00e8969be0"


@pytest.mark.parametrize(
    ("headings", "cells", "copies"),
    [
        (["players"], ["۵ تا ۷"], [0, 0, 1, 1, 1, 0]),
        (["players"], ["3 6+"], [1, 0, 0, 1, 1, 1]),
        (["حداقل بازیکن"], [7], [0, 0, 0, 0, 1, 1]),
        (["۳ نفر", "4 players", 5], ["x", None, 2], [1, 0, 2, 1, 1, 1]),
        ([3, 4, 5, 6, 7, 8], [], [1, 1, 1, 1, 1, 1]),
    ],
)
def test_a_card_may_be_for_some_player_counts(headings, cells, copies):
    own = load_deck([*ROWS, ["side", "name", "power", *headings], ["iran", "نو", 7, *cells]])
    assert [sum(hero.power == 7 for hero in own.cards(n).heroes) for n in range(3, 9)] == copies


def test_our_template_is_our_deck_and_a_roster_gets_our_helpers():
    assert read_deck(deck_csv(stand_in_deck())).deck == stand_in_deck()
    reading = read_deck(as_text([[*HEADER, "یادداشت"], *CARDS[:60]]).encode())
    assert (reading.deck.helpers, *reading[1:]) == (
        stand_in_deck().helpers,
        (PassedOver("column", "یادداشت"),),
        False,
    )


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (with_cell(5, 0, "irn"), ["سطر ۵", "side", "شاید منظورت «\u2068iran"]),
        (with_cell(1, 2, "powr"), ["سطر ۱", "شاید منظورت «\u2068power"]),
        (with_cell(1, 3, "قدرت"), ["سطر ۱", "تکرار"]),
        (with_cell(1, 2, "price"), ["سطر ۲", "«قدرت»"]),
        (with_cell(3, 2, 12.5), ["سطر ۳", "power", "12.5"]),
        (with_cell(3, 2, 100), ["سطر ۳", "۹۹"]),
        (with_cell(3, 2, date(2026, 3, 8)), ["سطر ۳", "power"]),
        (with_cell(4, 2, None), ["سطر ۴", "خالی"]),
        (with_cell(4, 4, "yse"), ["سطر ۴", "two_player", "yes"]),
        (with_cell(6, 1, "رستم"), ["سطر ۶", "دو بار"]),
        (with_cell(40, 1, "Rostam"), ["سطر ۴۰", "پهلوان ایران است"]),
        (with_cell(7, 1, "????"), ["سطر ۷", "UTF-8"]),
        (with_cell(7, 1, "x" * 25), ["سطر ۷", "۲۴"]),
        (with_cell(62, 1, "سیمورغ"), ["سطر ۶۲", "شاید منظورت «\u2068سیمرغ"]),
        (CARDS, ["عنوان ستون‌ها"]),
        (rows(12), ["۲۵ پهلوان", "۲۴ تا"]),
        ([*ROWS[:35], *ROWS[61:]], ["۵ پهلوان تورانی", "۴ تا"]),
        (ROWS[:63], ["۹ کمکی", "۶ تا"]),
        ([*ROWS, *CARDS[1:30] * 5], ["۲۰۰ پهلوان"]),
    ],
)
@pytest.mark.parametrize("save", [as_xlsx, lambda table: as_text(table).encode()], ids=["xlsx", "csv"])
def test_a_refusal_names_the_place_and_the_cause(table, words, save):
    message = explain(refusal_of(save(table)))
    assert [word for word in words if word not in message] == []


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: b" " * 1_000_001, "too_large"),
        (lambda: b"\xef\xbb\xbf\r\n", "empty_file"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "table_old_excel"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06", "table_not_text"),
        (lambda: as_text(with_cell(4, 1, '"x')).encode(), "table_open_quote"),
        (lambda: as_text([*ROWS, *CARDS * 40]).encode(), "table_too_big"),
        (lambda: FILES["xlsx"][:3000], "table_not_xlsx"),
        (lambda: repacked(FILES["xlsx"], lambda xml: xml + b" " * 4_000_000), "table_unpacks_large"),
        (lambda: repacked(FILES["xlsx"], lambda xml: xml.replace(b'"C9"', b'"XFD1048576"')), "table_too_big"),
        (lambda: as_xlsx(with_cell(4, 1, "x" * 3000)), "table_long_cell"),
        (lambda: as_xlsx(*[[["x"]]] * 11), "table_many_sheets"),
    ],
)
def test_a_file_past_a_limit_or_of_another_kind_is_refused(make, code):
    refusal = refusal_of(make())
    assert refusal.code == code
    assert explain(refusal)


def test_any_bytes_give_a_deck_or_a_worded_refusal():
    chance, outcomes = Stream("damage"), set()
    scraps = [
        b"",
        b'"',
        b",",
        b"\n",
        b"\0",
        b"\xff",
        b"-1",
        b"1e9",
        b"9" * 5000,
        b"<",
        b"[",
        b"null",
        "²".encode(),
    ]

    def damaged(data):
        for _ in range(1 + chance.below(3)):
            at = chance.below(len(data))
            data = (
                data[:at] + chance.pick([*scraps, bytes([chance.below(256)])]) + data[at + chance.below(6) :]
            )
        return data

    samples = [*FILES.values(), deck_csv(deck()), deck_text(deck()).encode()]
    files = [damaged(chance.pick(samples)) for _ in range(400)]
    files += [repacked(FILES["xlsx"], damaged) for _ in range(80)]
    files += [bytes(chance.below(256) for _ in range(length)) for length in range(100)]
    for data in files:
        try:
            outcomes.add(bool(read_deck(data).deck.heroes))
        except Refusal as refusal:
            assert explain(refusal)
            outcomes.add(refusal.code)
    assert True in outcomes
    assert len(outcomes) > 10


def test_writing_then_reading_gives_the_same_deck():
    decks = [each for each in map(odd_deck, range(80)) if 3 not in faults(each)]
    assert len(decks) > 20
    for each in decks:
        assert read_deck(deck_csv(each)).deck == each
        assert deck_of_text(deck_text(each)) == each
