"""Every filled row, column or sheet of a deck is either read or named."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from karzar_widgets.cli.simulate import simulate
from karzar_widgets.content.deck_notes import deck_notes
from karzar_widgets.content.problems import explain
from karzar_widgets.games.karzar.deck import stand_in_deck
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs import deck_words
from karzar_widgets.logs.deck_file import deck_csv, load_deck, read_deck
from tests.support.decks import as_text, as_xlsx, deck, rows

CASES = Path(__file__).parents[1] / "cases" / "decks"
HEADER, *CARDS = ROWS = rows()


def case(name):
    return (CASES / name).read_bytes()


def csv(table):
    return as_text(table).encode()


def beside(heading):
    return case("helpers-beside.csv").replace("کارت کمکی".encode(), heading.encode())


def hide_second(sheet):
    sheet.sheet_state = "hidden" if sheet.title == "Sheet1" else "visible"


@pytest.mark.parametrize(
    ("name", "passed_over"),
    [
        ("sorted-with-header-fa.csv", []),
        ("second-sheet-no-header.xlsx", []),
        ("serial-column.csv", ["شماره"]),
    ],
)
def test_our_deck_as_an_owner_saved_it_is_read_whole(name, passed_over):
    reading = read_deck(case(name))
    # The owner renamed one hero.
    assert (
        reading.deck
        == read_deck(deck_csv(stand_in_deck()).replace('"سام"'.encode(), "پهلوان تازه".encode())).deck
    )
    assert [each.text for each in reading.passed_over] == passed_over


def test_helpers_on_a_sheet_of_their_own_are_read():
    reading = read_deck(case("helper-sheet-skipped.xlsx"))
    assert (len(reading.deck.heroes), len(reading.deck.helpers), deck_notes(reading)) == (82, 16, [])


@pytest.mark.parametrize("place", [1, 30, 61, len(CARDS)])
def test_a_header_or_a_break_between_sheets_may_fall_anywhere(place):
    before, after = CARDS[:place], CARDS[place:]
    for data in (
        csv([*before, HEADER, *after]),
        as_xlsx([HEADER, *before], after),
        as_xlsx(before, [HEADER, *after]),
    ):
        assert read_deck(data) == (deck(), (), True)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (case("helpers-beside.csv"), "زیر دیگری"),
        (beside("چیزهای دیگر"), "زیر دیگری"),
        (beside(""), "زیر دیگری"),
        (case("excel-ansi-of-template.csv"), "CSV UTF-8"),
        (case("excel-ansi-of-template.csv").decode("cp1256").encode(), "CSV UTF-8"),
        (case("1256-lost-yeh.csv"), "CSV UTF-8"),
        (case("1256-lost-yeh.csv").decode("cp1256").encode(), "CSV UTF-8"),
        (as_text(ROWS).encode("cp1256", "replace"), "CSV UTF-8"),
        (deck_csv(deck()).decode("utf-8-sig").encode("cp1252", "replace"), "CSV UTF-8"),
    ],
    ids=range(9),
)
def test_a_file_that_would_lose_cards_is_refused_with_the_remedy(data, words):
    with pytest.raises(Refusal) as caught:
        read_deck(data)
    assert words in explain(caught.value)


def test_the_template_survives_windows_1256():
    saved = deck_csv(stand_in_deck()).decode("utf-8-sig").replace("ی", "ي").encode("cp1256")
    assert read_deck(saved) == (stand_in_deck(), (), True)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (csv([*ROWS, ["helper", "تهمینه", None, 1]]), ["پیشرفته", "تهمینه"]),
        (csv([*ROWS, ["توران", "نوش‌دارو"]]), ["پیشرفته", "نوش‌دارو"]),
        (csv([["irn", "گیو", 7], *ROWS]), ["سطر ۱", "گیو"]),
        (csv([*ROWS, ["جمع", None, 900]]), ["سطر ۷۰", "جمع"]),
        (csv([*ROWS[:-1], [*ROWS[-1], "زال"]]), ["عنوان نداشت", "زال", "سطر ۶۹"]),
        (csv([*[["یادداشت", n] for n in range(10)], *ROWS]), ["سطر ۶", "۴ تای دیگر"]),
        (as_xlsx(ROWS, [["گیو", 7, "iran"]]), ["کاربرگ‌ها", "Sheet1"]),
        (as_xlsx(ROWS, ROWS, prepare=hide_second), ["کاربرگ‌ها", "Sheet1"]),
        (as_xlsx(ROWS[:60], [*ROWS[60:], ["irn", "گیو", 7]]), ["گیو", "سطر ۱۰", "Sheet1"]),
    ],
    ids=range(9),
)
def test_what_is_not_read_is_named(data, words):
    reading = read_deck(data)
    [note] = deck_notes(reading)
    assert reading.deck == deck()
    assert [word for word in words if word not in note] == []


def test_an_empty_cell_of_pandas_is_no_name():
    empty, missing = ([*ROWS, ["iran", name, 7]] for name in (None, float("nan")))
    assert load_deck(missing) == load_deck(empty)


def test_a_repeated_header_is_studied_once():
    deck_words.resembled_column.cache_clear()
    header = [*HEADER, *(f"یادداشت {n}" for n in range(20))]
    assert read_deck(csv([*[header] * 1900, *CARDS])).deck == deck()
    studied = deck_words.resembled_column.cache_info()
    assert studied.hits + studied.misses == 20


def test_the_command_prints_the_notes():
    run = CliRunner().invoke(simulate, ["karzar", "--games", "1", "--deck", str(CASES / "serial-column.csv")])
    assert (run.exit_code, "شماره" in run.stderr) == (0, True)
