"""What an author writes, and what they are told when it is wrong."""

import random
import tomllib
from fractions import Fraction

import pandas as pd
import pytest

from karzar_widgets import Quiz, odds
from karzar_widgets.content.wording import text_file
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.odds.questions import QUESTIONS
from karzar_widgets.quizzes.paper import read_paper, read_toml
from tests.support.quizzes import BOX, CHOICE, GUNS, HOLE, KEYS, THREE, WINNER
from tests.support.thumb import Thumb

ALL = [question for question, _ in KEYS]


@pytest.mark.parametrize(("question", "key"), KEYS)
def test_the_key_is_what_the_rules_give(question, key):
    assert repr(Quiz([question]).key) == repr([key])


def test_every_task_of_the_courses_can_be_asked():
    assert {each["task"].lower() for each in ALL if "task" in each} == set(
        text_file("courses/tasks")["tasks"]
    )


@pytest.mark.parametrize("name", QUESTIONS)
def test_every_question_of_odds_words_itself(name):
    values = QUESTIONS[name].defaults()
    quiz = Quiz([{"odds": name, **values}])
    assert quiz.key == [getattr(odds, name.replace("-", "_"))(**values)]
    assert Thumb.on(quiz).page.sentence.endswith("؟")


def test_a_written_file_reads_back_the_same():
    paper = read_paper({"title": 'a "b" \\ c', "questions": [*ALL, GUNS | {"p": Fraction(1, 3)}]})
    assert tomllib.loads(paper.toml())["format"] == 1
    assert read_toml(paper.toml().encode()).data() == paper.data()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1256"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_saved_on_windows_is_read(tmp_path, encoding, newline):
    text = read_paper([WINNER, GUNS, CHOICE | {"options": ["سبز", "زرد"]}]).toml().replace("\n", newline)
    (path := tmp_path / "quiz.toml").write_bytes(text.encode(encoding))
    assert Quiz(path).key == Quiz(str(path)).key == ["iran", Fraction(781, 1024), 2]


def test_a_data_frame_is_a_list_of_questions():
    assert Quiz(pd.DataFrame(THREE)).key == Quiz(THREE).key


@pytest.mark.parametrize(
    ("question", "key", "words"),
    [
        ({}, "", "یکی از این سه"),
        ("winner", "", "شیء"),
        (WINNER | GUNS, "", "یکی از این سه"),
        (WINNER | {"task": "winer"}, ".task", "منظورت.*winner"),
        (WINNER | {"answer": "iran"}, ".answer", "خود برنامه"),
        (WINNER | {"read": "1"}, ".read", "کلیدی به نام"),
        (WINNER | {"because": "{{ 1 }}"}, ".because", "کلیدی به نام"),
        (WINNER | {"position": "iran:12 simorg"}, ".position", "منظورت.*simorgh"),
        (WINNER | {"position": "rostam rostam"}, ".position", "دو بار"),
        (WINNER | {"position": "won 999999999 1"}, ".position", "۰ تا ۸"),
        (WINNER | {"position": "{{ 7 * 7 }}"}, ".position", "کارتی به نام"),
        (WINNER | {"position": "/lab/naro"}, ".game", "karzar"),
        (WINNER | {"rulings": {"tie": "coin"}}, ".rulings.tie", "all_equal"),
        (WINNER | {"task": "burned"}, ".position", "پیش نمی‌آید"),
        (WINNER | {"task": "order"}, ".position", "دو تا پنج"),
        (WINNER | {"task": "lead", "side": "rome"}, ".side", "turan"),
        ({"task": "earlier-winner", "position": "iran:7 | turan:6 zal", "battle": 2}, ".position", "پیش نمی"),
        ({"task": "wounds", "position": "aim 2 1 1 1"}, ".position", "منظورت.*aims"),
        ({"task": "wounds", "position": "aims 0 1 1 1"}, ".position", "۱ تا ۴"),
        ({"task": "wounds", "position": "times 999999999"}, ".position", "۱ تا ۸"),
        ({"task": "wounds", "position": BOX, "seat": 5}, ".seat", "۱ تا ۴"),
        ({"task": "wounds", "position": BOX, "options": [5, 6]}, ".options", "هیچ‌کدام"),
        ({"task": "two-winner", "position": "18 2"}, ".position", "نتوانستیم بخوانیم"),
        (HOLE | {"goal": "rome"}, ".options", "هیچ‌کدام"),
        (HOLE | {"goal": "most"}, ".goal", "عدد"),
        (HOLE | {"ask": None}, ".position", "ask"),
        (HOLE | {"options": ["zal", "iran:3"]}, ".options", "هم‌جنس"),
        (GUNS | {"odds": "gun"}, ".odds", "guns"),
        (GUNS | {"k": 9}, ".k", "k.*۰ تا ۷"),
        (GUNS | {"hits": None}, ".hits", "لازم است"),
        (CHOICE | {"answer": 0}, ".answer", "۱ تا ۲"),
        (CHOICE | {"answer": True}, ".answer", "۱ تا ۲"),
        (CHOICE | {"options": ["این", " این"]}, ".options", "دو بار"),
        (CHOICE | {"options": list("1234567")}, ".options", "۲ تا ۶"),
        (CHOICE | {"ask": "ب" * 401}, ".ask", "۴۰۰"),
        (CHOICE | {"ask": " "}, ".ask", "خالی"),
    ],
)
def test_a_mistake_names_the_question_and_the_cause(question, key, words):
    with pytest.raises(ValueError, match=f"^پرسش ۲: .*{words}") as caught:
        Quiz([CHOICE, question])
    assert caught.value.where == f"questions[1]{key}"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"format = 2\nnew = 1", "قالب تازه‌تری"),
        (b"", "هیچ پرسشی"),
        (b"[[question]]", "منظورت.*questions"),
        (b"[[questions]]\ntask = winner", "سطر ۲، ستون ۸"),
        (b"[[questions]]\n" * 51, "حداکثر ۵۰"),
        (b"#" * 1_000_001, "مگابایت"),
        (b"a = " + b"[" * 100_000, "تودرتو"),
        (b"title = 2026-01-01\n[[questions]]", "متن"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_in_words(tmp_path, content, words):
    (path := tmp_path / "quiz.toml").write_bytes(content)
    with pytest.raises(ValueError, match=words):
        Quiz(path)


WORDS = sorted(
    {word for each in ALL for word in each.get("position", "").split()} | {";", "|", "boss", "order"}
)
VALUES = [None, 0, 2, -1, 1.5, True, "", "x", "iran", [], [1, 2], [[]], {}, {"a": 1, "b": []}]


def slipped(question, chance):
    words = question.get("position", "").split()
    if not words or chance.random() < 0.3:
        return question | {chance.choice([*question, "game", "rulings"]): chance.choice(VALUES)}
    at = chance.randint(0, len(words))
    words[at : at + chance.randint(0, 1)] = chance.sample(WORDS + words * 9, chance.randint(0, 1))
    return question | {"position": " ".join(words)}


@pytest.mark.parametrize("at", range(len(ALL)))
def test_a_slip_is_refused_or_can_be_played_to_the_end(at):
    chance = random.Random(at)
    for _ in range(12):
        check_refused_or_playable(slipped(ALL[at], chance))


def check_refused_or_playable(question):
    try:
        paper = read_paper([question])
    except Refusal as refusal:
        assert refusal.code == "quiz_question"
        return
    assert read_toml(paper.toml().encode()).data() == paper.data()
    thumb = Thumb.on(Quiz([question]))
    while thumb.controls("answer"):
        thumb.tap("answer")
    while thumb.page.question:
        thumb.tap("next")
    assert "پاسخ‌نامه" in thumb.tap("sheet").html


def test_a_draft_may_leave_its_options_unwritten():
    assert Quiz([{"ask": "…", "options": ["…", "…"], "answer": 2}]).key == [2]
