"""Taking a quiz in a notebook, and putting one together in the app."""

import json
import re
import subprocess
from base64 import b64decode
from fractions import Fraction
from pathlib import Path

import pytest

import karzar_widgets
from karzar_widgets import Quiz
from karzar_widgets.export.embed import embed
from karzar_widgets.export.recording import record
from karzar_widgets.pages.quiz.recorded import RecordedQuiz
from karzar_widgets.quizzes.paper import read_paper, read_question, read_toml
from karzar_widgets.quizzes.spellings import spellings
from karzar_widgets.session.session import Session
from karzar_widgets.ui.storage import Storage
from tests.support.quizzes import CHOICE, GUNS, HOLE, KEYS, THREE, WINNER
from tests.support.thumb import Thumb

TOML = read_paper({"title": "هفتهٔ سوم", "questions": THREE}).toml().encode()


def verdict(thumb):
    found = re.search(r'data-verdict="(\w+)"', thumb.html)
    return found and found[1]


def downloaded(thumb):
    return read_toml(b64decode(re.search(r'href="data:application/toml;base64,([^"]*)"', thumb.html)[1]))


def test_a_wrong_answer_is_played_out_and_only_the_first_counts():
    quiz, heard = Quiz(THREE), []
    quiz.observe(lambda change: heard.append(change["new"]), "answer")
    thumb = Thumb.on(quiz).double_tap("answer", "turan")
    told = [thumb.page.sentence]
    while not thumb.controls("retry"):
        told.append(thumb.tap("next").page.sentence)
    assert len(told) > 1 and "سیمرغ" in "".join(told) and "جواب درست «ایران»" in thumb.html
    thumb.tap("retry").tap("answer", "iran").tap("next").type("type", "۷۶٪").tap("check")
    assert [(each["question"], each["correct"]) for each in heard] == [(1, False), (1, True), (2, True)]
    assert quiz.results == [
        {"question": 1, "answer": "turan", "correct": False},
        {"question": 2, "answer": Fraction(76, 100), "correct": True},
        {"question": 3, "answer": None, "correct": None},
    ]
    assert 'data-score="1"' in thumb.tap("jump").html
    thumb.tap("restart")
    assert [row["correct"] for row in quiz.results] == [None] * 3


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        *((text, "right") for text in ("781/1024", "۱۵۶۲/۲۰۴۸", "٠٫٧٦٣", "0.76", "76.3%", "۷۶ درصد")),
        *((text, "wrong") for text in ("5/4", "0.75", "3/4", "243/1024")),
        *((text, None) for text in ("", "نمی‌دانم", "1/0", "0.8", "76", "1e9", "9" * 99)),
    ],
)
def test_a_typed_answer_gets_a_mark_or_a_hint(typed, wanted):
    quiz = Quiz([GUNS])
    thumb = Thumb.on(quiz).type("type", typed).tap("check")
    assert (verdict(thumb), 'class="hint"' in thumb.html, quiz.answer is None) == (wanted, *[not wanted] * 2)


def test_an_authors_text_is_never_markup_or_a_template():
    text = '<img src=x> {{ 7 * 7 }} {% if %} "\ue000'
    own = {"ask": text, "explain": text}
    labelled = HOLE | own | {"options": {"bazur": text, "dragon": text + "."}}
    questions = [WINNER | own, GUNS | own, CHOICE | own | {"options": [text, "b"]}, labelled]
    paper = read_paper({"title": text, "questions": questions})
    recording = record([], lambda: Session(RecordedQuiz(paper, Storage())))
    screens = [state.frame["html"] for state in recording.states]
    screens.append(Thumb("/quiz").upload("load", paper.toml().encode()).html)
    assert [html for html in screens if "<img" in html or "&gt; {{ 7 * 7 }} {% if %}" not in html] == []
    assert "<img" not in Quiz(paper.data()).to_html()


def test_a_recording_grows_with_the_questions_and_not_with_their_answers():
    def states(copies):
        paper = read_paper(THREE * copies)
        return len(record([], lambda: Session(RecordedQuiz(paper, Storage()))).states)

    assert states(3) - states(2) == states(2) - states(1) < 40


def test_the_sheet_holds_every_question_and_then_the_key():
    quiz = Quiz([question for question, _ in KEYS])
    sheet, key = Thumb.on(quiz).tap("jump").tap("sheet").html.split('class="paper sheet key"')
    assert 'data-action="print"' in sheet and sheet.count('class="view"') == len(KEYS) - 2
    assert "۷۸۱" in key and "۷۸۱" not in sheet and key.count("<li>") == len(KEYS)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        (WINNER | {"position": "/lab/karzar?battles=i5.t5&tie=all_equal"}, "همهٔ هم‌قدرت‌ها"),
        (
            {"task": "game-over", "position": "money 1 2 3 4", "rulings": {"target": 4000}},
            "کلانتر؛ .* ۴ هزار",
        ),
    ],
)
def test_a_learner_is_told_the_rules_that_decide_the_answer(question, words):
    thumb = Thumb.on(Quiz([question]))
    assert re.search(f'class="terms">[^<]*{words}', thumb.html)
    assert re.search(f'class="terms">[^<]*{words}', thumb.tap("jump").tap("sheet").html)


def test_an_export_leaves_the_widget_as_it_was():
    quiz = Quiz(THREE)
    thumb = Thumb.on(quiz).tap("answer", "iran").tap("next")
    before = quiz.results
    assert 'data-question="2"' in embed(thumb.page)["html"]
    assert thumb.refresh().page.at == 1 and quiz.results == before


def test_the_files_lookup_agrees_with_python():
    asked = [
        GUNS,
        GUNS | {"k": 0},
        GUNS | {"p": 1},
        GUNS | {"k": 1, "p": "1/2"},
        {"odds": "mornings", "iran": 2, "turan": 2, "battles": 1},
        {"odds": "bluff", "n": 8, "b": 7, "prize": 1, "wound": 2},
        {"odds": "matrix", "rows": 2, "cells": [-1, 0, 0, -2]},
        {"odds": "band", "n": 500, "p": "1/3", "eps": "1/100"},
    ]
    cases = []
    for question in map(read_question, asked):
        top, bottom = question.exact.as_integer_ratio()
        value = float(question.exact)
        texts = ["", "x", "1/0", "0/8", "0/1", ".", "%", "-", "1e3", "0.5.", "5%%", f"{top * 7}/{bottom * 7}"]
        texts += [f"{top} از {bottom}", f"{top + 1}/{bottom}", f"0{value:.3f}"]
        for places in range(5):
            for near in (value + step / 10**places for step in (-1, -0.4, 0, 1)):
                decimal, percent = f"{near:.{places}f}", f"{near * 100:.{places}f}"
                texts += [decimal, decimal.replace(".", "/"), decimal.lstrip("0"), percent, f"%{percent}"]
                texts += [f"{percent.replace('.', '/')} درصد"]
        texts += [text.translate(str.maketrans("0123456789.%-", "۰۱۲۳٤٥٦۷۸۹٫٪−")) for text in texts]
        cases.append((question, texts))
    source = (Path(karzar_widgets.__file__).parent / "export/typed.js").read_text(encoding="utf-8")
    data = json.dumps([[spellings(question), texts] for question, texts in cases])
    script = (
        f"{source};console.log(JSON.stringify({data}.map(([s, all]) => all.map((t) => recordedText(t, s)))))"
    )
    done = subprocess.run(
        ["node", "--input-type=module"], input=script, capture_output=True, encoding="utf-8", check=True
    )
    assert [
        (question.exact, text, found)
        for (question, texts), founds in zip(cases, json.loads(done.stdout), strict=True)
        for text, found in zip(texts, founds, strict=True)
        if question.verdict(text) != question.verdict(found)
    ] == []


def test_a_teacher_loads_a_quiz_and_a_reload_keeps_it_and_its_marks():
    assert 'href="#/quiz"' in Thumb("/").html
    thumb = Thumb("/quiz").upload("load", TOML, "quiz.toml").reloaded()
    assert downloaded(thumb).toml().encode() == TOML
    thumb.open("/quiz/take?at=2").tap("answer", "2").tap("next")
    assert re.findall(r'data-mark="(\w+)"', thumb.reloaded().html) == ["none", "none", "right"]


def test_a_bad_file_loses_nothing_and_any_change_can_be_undone():
    thumb = Thumb("/quiz").upload("load", TOML).upload("load", TOML.replace(b"hits = 1", b"hits = 9"))
    assert "پرسش ۲: کلید hits" in thumb.html
    thumb.double_tap("remove", 0).tap("move-up", 1)
    assert [question.key for question in downloaded(thumb).questions] == [2, Fraction(781, 1024)]
    thumb = thumb.tap("clear").tap("example").reloaded()
    for _ in range(4):
        thumb.tap("undo")
    assert downloaded(thumb).toml().encode() == TOML


@pytest.mark.parametrize(
    ("route", "key"),
    [
        ("/lab/karzar?v=1&battles=i12.t14.simorgh", "iran"),
        ("/lab/karzar?v=1&battles=i12.t14_i9.t3&at=1", "turan"),
        ("/lab/naro?v=1&rules=sheriff&money=1.3.5.7.8&aims=5.0.0.0.0&wounds=0.0.0.0.1", 2),
        ("/lab/naro?v=1&rules=box", 2),
    ],
)
def test_one_tap_in_the_lab_makes_a_question(route, key):
    thumb = Thumb(route).double_tap("make-question")
    assert 'href="#/quiz"' in thumb.html
    assert [question.key for question in downloaded(thumb.open("/quiz")).questions] == [key]
    thumb.tap("change")
    for nth in range(len(thumb.page.others)):
        asked = thumb.page.others[nth].data
        assert downloaded(thumb.tap("ask", nth)).data()["questions"] == [asked]
        Thumb("/quiz/take", thumb.storage).tap("answer")
        thumb.tap("change")


def test_a_stored_quiz_of_a_newer_release_is_kept():
    storage, newer = Storage(), '{"format":2}'
    storage.set("quiz", newer)
    assert "خوانده نمی‌شود" in Thumb("/quiz/take", storage).html
    Thumb("/lab/karzar", storage).tap("make-question")
    assert storage.get("quiz") == newer and len(Thumb("/quiz", storage).page.paper.questions) == 1
