import pytest

from karzar_widgets.content.rulebook import find_book
from karzar_widgets.content.wording import text_file
from karzar_widgets.persian.folding import fold
from tests.support.questions import (
    BATCHES,
    found,
    found_from_the_wrong_book,
    found_in_the_app,
    misses,
    questions,
)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("كمكي", "کمکی"),
        ("مي كشد", "می‌کشد"),
        ("کارت ها", "کارت‌ها"),
        ("بـــازور؟!", "بازور"),
        ("بُر", "بر"),
        ("رئيس", "رییس"),
        ("٢۵امتیاز", "25 امتیاز"),
        ("چیییی", "چی"),
        ("ZAL", "zal"),
    ],
)
def test_spellings_fold_together(typed, clean):
    assert fold(typed) == fold(clean) != ""


@pytest.mark.parametrize("batch", BATCHES)
def test_nine_questions_in_ten_are_answered_in_three_hits(batch):
    assert len(misses(batch)) <= len(questions(batch)) // 10 > 0


@pytest.mark.parametrize("batch", BATCHES)
def test_the_other_book_seldom_crowds_out_the_answer_and_often_has_it(batch):
    asked = len(questions(batch))
    assert len(misses(batch, found_in_the_app)) <= asked // 10
    assert len(misses(batch, found_from_the_wrong_book)) <= asked // 3


@pytest.mark.parametrize(
    ("book", "typed", "meant"),
    [
        ("karzar", "sdlvy", "سیمرغ"),
        ("karzar", "Sdlvy ]d;hv ld;ki", "سیمرغ چیکار میکنه"),
        ("karzar", "hCnih", "اژدها"),
        ("karzar", "zal ,  vhla'v", "زال و رامشگر"),
        ("naro", "چند col", "چند زخم"),
    ],
)
def test_a_word_typed_on_the_english_layout_is_understood(book, typed, meant):
    assert found(book, typed) == found(book, meant) != []


def test_no_test_question_is_among_the_samples():
    samples = {fold(sample) for text in text_file("search/questions").values() for sample in text.split("؟")}
    assert not samples & {fold(row["question"]) for batch in BATCHES for row in questions(batch)}


@pytest.mark.parametrize("name", ["karzar", "naro"])
def test_a_cards_name_finds_its_main_entry(name):
    for emblem, _, entry in find_book(name).cards:
        if emblem not in ("bullet", "wound", "bill"):
            assert entry.id in found(name, emblem)[: 1 if name == "karzar" else 2]


def test_a_naro_question_is_answered_under_both_rule_sets_unless_it_names_one():
    assert set(found("naro", "کی زودتر پول برمیداره")[:2]) == {"sheriff-pick", "box-share"}
    assert found("naro", "با چند بنگ میمیرم")[0] == "box-death"
    assert "sheriff-death" not in found("naro", "با چند بنگ میمیرم")[:2]


@pytest.mark.parametrize("question", ["", "؟؟", "چی میشه", "qqqqzz", "\x00\u202e", "ب" * 5000])
def test_a_question_about_nothing_finds_nothing(question):
    assert found("karzar", question) == []


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("میشه دشت مردگانو نگاه کرد کارت انتخاب کرد", "karzar-mobed-hero"),
        ("کی باید پهلوان بکشیم از لشکرگاه", "karzar-draw"),
    ],
)
def test_table_talk_finds_what_the_book_words_differently(question, rule):
    assert rule in found("karzar", question)[:3]
