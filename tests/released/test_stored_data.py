"""The samples were written by the first release. If one stops opening, mend the app and leave the sample."""

import json

import pytest

from karzar_widgets import Referee, ScoreSheet, Stepper, referee
from tests.support.released import SAMPLES, Screen

LOGS = sorted((SAMPLES / "logs").glob("*.json"))
KARZAR_SHEET = "/score/fa280698"
# A sample, a link, and what the screen then shows.
SHOWN = [
    ("saved-game-1", "/play", "آرزو 2 توران 21 6 4 توران 18 9 5 ایران 10 رستم کاموس مهرنوش نستوه زرسپ شیده"),
    ("saved-game-1", "/play?step=100", "ایران 18 16 ایران 15 توران 8.5 آرزو 4 بهنام 9 پگاه 9"),
    ("saved-game-1-two", "/play", "آرزو ایران 19 18 توران 28 27 کشواد ویسه رستم اسفندیار قارن زرسپ"),
    ("saved-game-1-sheriff", "/play", "آرزو 1 3 بهنام 5 0 پگاه 3 13 تورج 0 10"),
    ("saved-game-1-sheriff", "/play/replay?step=12", "84 1 3 2 5 آرزو بهنام پگاه تورج"),
    # The first of two people has chosen, so the device goes to the second.
    ("saved-game-1-box", "/play", "بهنام"),
    ("saved-game-2", "/play", "آرزو ایران 82 ایران 42 توران 87 72 توران 77 60 64 یل 13 89 سهراب 53 سوار 18"),
    ("deck-1", "/deck", "60 25 90 88 86 84 82 32"),
    ("deck-1", "/deck", "یل 1 یل 2 یل 3 یل 4 یل 29"),
    ("deck-1", "/deck?tab=turan", "89 87 85 31"),
    ("deck-1", "/deck?tab=helpers", "اکوان 3 جادو 3 اژدها 3 زال 4"),
    ("score-sheet-1", "/score", "آرزو بهنام پگاه تورج"),
    ("score-sheet-1", KARZAR_SHEET, "آرزو بهنام پگاه 17 12 12 13 3 3 4 9 9"),
    ("score-sheet-1", "/score/add688f8", "آرزو بهنام 5 3 1 0 1 2 1 0 3 0 1 8 1 0"),
    ("score-sheet-1", "/score/d610ce62", "آرزو بهنام پگاه تورج 0 21 0 17 10 8 5 4"),
    ("score-sheet-1", "/score/7b9cfdf0", "آرزو بهنام پگاه تورج 155 101 132 173 24 15 110 36 34"),
    ("lesson-record-1", "/lessons/guns?step=reveal-1", "55 75.6"),
    ("lesson-record-1", "/lessons/plans?step=build", "6 2 8 3 4 7 5 1 6"),
    ("lesson-record-1", "/lessons/bluff?step=reader", "دور 3 0 بنگ 5 کلیک"),
    ("referee-1", "/referee", "80 اول 7 دوم 5 سوم 3 چهارم 1"),
    ("referee-1", "/referee?game=karzar", "ایران 12 11.5 توران 4 ایران 21 20 رستم موبد اژدها"),
    ("referee-1", "/referee?game=karzar&why=1", "ایران 12 11.5 جادو رستم 21 3"),
    ("referee-1", "/referee?game=karzar-two", "ایران 12 5 توران 27 7"),
    ("referee-1", "/referee?game=naro-box", "تابلو 5 5 5 5 5 5 5 اول 10 دوم 9 سوم 10 چهارم 10"),
    # The first place holds a table that was cut short.
    ("referee-1-second-place", "/referee", "4 ایران 17 8 5 17 8 ایران 17 8"),
]


@pytest.mark.parametrize(("name", "route", "words"), SHOWN, ids=[f"{name} {at}" for name, at, _ in SHOWN])
def test_what_was_stored_is_shown(name, route, words):
    assert Screen(route, name).shows(words)
    assert not Screen(route).shows(words)


@pytest.mark.parametrize("path", LOGS, ids=lambda path: path.stem)
def test_a_table_log_is_judged_as_it_was_wherever_it_is_opened(path):
    log, result = json.loads(path.read_text(encoding="utf-8")).values()
    for judged in (referee(log), Stepper(log=log).result, ScoreSheet(log=log).result):
        assert result.items() <= judged.items()
    assert Referee(log=log).game == path.stem


@pytest.mark.parametrize("name", ["saved-game-1", "saved-game-2"])
def test_a_saved_game_asks_the_question_at_which_it_was_left(name):
    zal, nothing = Screen("/play", name).values("[data-action=move]")
    assert "zal" in zal and "nothing" in nothing


def test_a_sheet_keeps_its_undo_and_redo():
    screen = Screen(KARZAR_SHEET, "score-sheet-1")
    assert screen.root.select("[data-action=undo]:enabled") and screen.root.select(
        "[data-action=redo]:enabled"
    )


def test_a_half_typed_form_comes_back_from_its_link():
    screen = Screen(f"{KARZAR_SHEET}?v=1&edit=next&mark=05549c&iran=6&turan=1&side0=turan", "score-sheet-1")
    assert screen.values("input[inputmode]", "value") == ["۶", "۱"]
    assert screen.values("[aria-pressed=true]") == ['["side0","turan"]']


def test_the_referee_opens_at_its_battle_and_steps_from_a_link():
    assert Screen("/referee?game=karzar", "referee-1").shows("3 ایران 21 20", "[data-result]")
    assert Screen("/referee?game=karzar-two", "referee-1").shows("2 توران 27 7", "[data-result]")
    assert Screen("/referee?game=karzar&step=1", "referee-1").shows("14 12", "[data-narration]")


def test_progress_keeps_the_bookmark_the_solved_chapters_and_the_quiz():
    assert "#/learn/naro/money?at=2" in Screen("/", "progress-1").values("[data-action=continue]", "href")
    karzar, naro = (Screen(f"/learn/{book}", "progress-1") for book in ("karzar", "naro"))
    assert karzar.values("[data-chapter]:has(.tick)", "data-chapter") == ["ties"]
    assert naro.values("[data-chapter]:has(.tick)", "data-chapter") == ["aim"]
    assert karzar.values("[data-chapter]:has(.weak)", "data-chapter") == ["witch-dragon"]
    assert karzar.shows("4 1 2", "[data-chapter=side]")


def test_a_lesson_keeps_the_option_that_was_picked():
    screen = Screen("/lessons/guns?step=check-1", "lesson-record-1")
    assert screen.values("[data-action=pick][aria-pressed=true]") == ["0"]
