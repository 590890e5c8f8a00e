"""Rooms that run a chapter, a path or a quiz; at the pupils' own pace; and a question added in mid-class."""

import re

import pytest

from karzar_widgets.content.wording import text_file
from karzar_widgets.courses.syllabus import BOOKS, chapters
from karzar_widgets.lessons.catalogue import ORDER
from karzar_widgets.quizzes.paper import read_paper
from karzar_widgets.quizzes.stored import paper_slot
from karzar_widgets.rooms.database import shared_database
from tests.support.room_tabs import Tab, add_question, open_from, open_quiz, report_of

CHOICE = {"ask": "کدام؟", "options": ["الف", "ب", "پ"], "answer": 2, "explain": "چون دومی است."}
NUMBER = {"odds": "guns", "k": 2, "p": "1/2", "hits": 1}
TABLE = {"task": "winner", "position": "iran:12 turan:14 simorgh"}
ORDERING = {"task": "order", "position": "iran:12 turan:14 simorgh dragon witch"}
WALKS = [
    *(f"/learn/{book.id}/{path}" for book in BOOKS.values() for path in book.paths),
    *(chapter.route for book in BOOKS for chapter in chapters(book).values()),
]


@pytest.fixture(autouse=True)
def serving(monkeypatch, tmp_path):
    monkeypatch.setenv("KARZAR_SERVE", "1")
    monkeypatch.setenv("KARZAR_DATA_DIR", str(tmp_path))


def each(subjects, quick):
    return [pytest.param(one, marks=() if one in quick else pytest.mark.slow) for one in subjects]


def answer_somehow(phone):
    for action in ("guess", "pick", "answer"):
        if phone.offers(action):
            phone.tap(action)
    # An ordering takes a tap for each of its parts.
    while phone.offers("retry"):
        phone.tap("answer")


@pytest.mark.parametrize("route", each(WALKS, quick=["/learn/karzar/ties", "/learn/naro/quick/box"]))
def test_a_class_walks_a_chapter_or_a_path(route):
    teacher, phone = open_from(route, phones=1)
    asked = []
    while teacher.offers("next"):
        assert phone.data("step") == teacher.data("step") and not teacher.offers("answer")
        if phone.offers("answer"):
            asked.append(phone.data("step"))
            answer_somehow(phone)
            assert teacher.data("answered") == "1" and not phone.data("verdict")
            teacher.tap("next")
            assert phone.data("verdict") and not phone.offers("answer")
        teacher.tap("next")
    assert phone.data("step") == "end" and f'href="#{route}' in phone.html
    assert asked and [row["گام"] for row in teacher.results()] == asked
    assert report_of(teacher).html.count("data-question=") == len(asked)


def test_a_paths_end_leads_to_its_checklist():
    teacher, phone = open_from("/learn/karzar/quick", phones=1)
    teacher.visit_dialog("steps").tap("jump", teacher.offers("jump")[-1])
    link = phone.html.split('class="btn" href="#')[1].split('"')[0]
    assert Tab(link).offers("tick-off")


def test_a_wrong_answer_on_a_table_is_played_out_after_the_reveal():
    teacher, right, wrong, silent = open_quiz([TABLE], phones=3)
    teacher.tap("next")
    right.tap("answer", "turan").tap("answer", "iran")
    wrong.tap("answer", "turan")
    teacher.tap("next")
    assert [tab.data("verdict") for tab in (right, wrong, silent)] == ["right", "wrong", None]
    assert "جواب درست: ایران" in silent.html
    last = wrong.html
    assert wrong.tap("replay").html != last == wrong.reloaded().html
    teacher.tap("ask-again")
    assert wrong.offers("answer") and not wrong.data("verdict")


def test_nothing_of_a_quizs_key_reaches_a_phone_or_the_projector_before_the_reveal():
    def frames(question):
        teacher, phone = open_quiz([question], phones=1)
        code, seen = teacher.data("room"), []
        teacher.tap("next")
        phone.tap("answer", "1")
        for _ in range(2):
            for tab in (teacher, phone):
                assert tab.html and tab.page.likely_action is None
                seen.append((tab.html, tab.page.context, tab.frame["store"]))
            teacher.tap("next")
        persian = code.translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹"))
        assert not phone.storage.keys("quiz")
        return [repr(frame).replace(code, "").replace(persian, "") for frame in seen]

    one, other = frames(CHOICE), frames(CHOICE | {"answer": 1, "explain": "چون اولی است."})
    assert one[:2] == other[:2] and one[2] != other[2] and one[3] != other[3]


def test_a_room_keeps_its_own_copy_of_the_quiz():
    teacher, phone = open_quiz([CHOICE], phones=1)
    room = teacher.route
    teacher.tap("next")
    assert teacher.open("/room/new/quiz").route == room
    paper_slot(teacher.storage).save(read_paper([NUMBER]))
    assert "کدام؟" in phone.reloaded().html
    assert 'href="#/room/new/quiz?fresh=1"' in teacher.open("/room/new/quiz").html
    assert teacher.open("/room/new/quiz?fresh=1").tap("next").route != room and "تفنگ" in teacher.html


def test_typed_numbers_are_counted_by_value_and_a_hint_is_no_answer():
    teacher, *phones = open_quiz([NUMBER], phones=5)
    teacher.tap("next")
    for phone, typed in zip(phones, ("۳/۴", "75%", "1/4", "0.25", "<b>"), strict=True):
        phone.type("type", typed).tap("check")
    assert teacher.data("answered") == "4" and 'class="hint"' in phones[-1].html
    teacher.tap("next")
    assert [(share.is_right, share.counts) for share in teacher.page.shown.live.summary.shares()] == [
        (True, [2]),
        (False, [2]),
    ]
    assert "متمم" in report_of(teacher).html


def test_an_ordering_is_handed_in_only_when_it_is_whole():
    teacher, phone = open_quiz([ORDERING], phones=1)
    teacher.tap("next")
    *first, last = read_paper([ORDERING]).questions[0].right_options()
    for option in first:
        phone.tap("answer", option.value)
    assert teacher.data("answered") == "0"
    phone.tap("answer", last.value)
    teacher.tap("next")
    assert phone.data("verdict") == "right"


def test_an_answer_that_comes_after_the_reveal_is_not_filed():
    teacher, quick, late = open_quiz([CHOICE, CHOICE])
    teacher.tap("next")
    quick.tap("answer")
    on_its_way = late.aim("answer")
    teacher.tap("next").tap("next")
    assert "ثبت نشد" in late.send(**on_its_way).html and len(teacher.results()) == 1


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        ("quiz", "آزمونی نیست"),
        ("learn/karzar/nope", "nope"),
        ("learn/chess/ties", "chess"),
        ("learn/naro/quick", "quick"),
    ],
)
def test_what_cannot_be_run_is_refused_by_name(route, cause):
    assert cause in Tab(f"/room/new/{route}").html
    assert not shared_database().rows("SELECT * FROM rooms")


# At their own pace.


def at_own_pace(teacher, *phones):
    teacher.tap("pace", True)
    assert all(phone.data("step") == "lobby" and not phone.offers("next") for phone in phones)
    teacher.tap("next")
    return teacher, *phones


@pytest.mark.parametrize(
    "route", each([*(f"/lessons/{id}" for id in ORDER), WALKS[0]], quick=["/lessons/bluff", WALKS[0]])
)
def test_a_pupil_walks_to_the_end_alone_and_back(route):
    teacher, quick, slow = at_own_pace(*open_from(route))
    first, seen = slow.data("step"), set()
    while quick.data("step") != "end":
        seen.add(quick.data("step"))
        answer_somehow(quick)
        if quick.offers("next"):
            quick.tap("next")
    assert "match" not in seen and slow.data("step") == first
    assert teacher.data("step") == "progress" and teacher.data("finished") == "1"
    while quick.offers("back"):
        assert not quick.tap("back").controls("guess", "pick", "answer")
    assert quick.data("step") == first


def test_a_wrong_first_answer_gets_a_second_try_before_the_key_is_shown():
    teacher, one, other = at_own_pace(*open_quiz([CHOICE, NUMBER]))
    assert not one.offers("next")
    one.double_tap("answer", "1")
    assert one.data("verdict") == "wrong" and not one.offers("next") and not one.notice
    assert "چون دومی" not in one.html and 'class="right"' not in one.html
    one = one.reloaded().tap("answer", "2")
    assert one.data("verdict") == "right" and "چون دومی" in one.html
    assert "چون دومی" not in other.html + teacher.html
    assert one.tap("next").reloaded().data("step") == "question-2"
    assert [(row["بار"], row["مقدار"]) for row in teacher.results()] == [("1", "الف"), ("2", "ب")]


def test_of_two_options_there_is_no_second_try():
    _, phone = at_own_pace(*open_quiz([CHOICE | {"options": ["الف", "ب"]}], phones=1))
    assert phone.tap("answer", "1").offers("next") and not phone.offers("answer")


def test_one_pupils_move_wakes_no_other_phone():
    _, one, other = at_own_pace(*open_quiz([CHOICE]))
    assert other.offers("answer")
    one.tap("answer", "2").tap("next")
    assert other.session.look() is None


def test_switching_the_pace_loses_no_answer_and_reopens_none():
    teacher, ahead, behind = at_own_pace(*open_quiz([CHOICE] * 4))
    for _ in range(3):
        ahead.tap("answer", "2").tap("next")
    behind.tap("answer", "2").tap("next").tap("back")
    teacher.tap("pace", False)
    assert ahead.data("step") == "question-1" and not ahead.offers("next") + ahead.offers("answer")
    teacher.tap("next").tap("next")
    assert behind.offers("answer") and not ahead.offers("answer") and teacher.data("answered") == "1"
    teacher.visit_dialog("menu").tap("pace", True)
    assert (ahead.data("step"), behind.data("step")) == ("question-4", "question-2")


def test_a_class_that_is_let_go_in_the_match_goes_on_after_it():
    teacher, phone = open_from("/lessons/bluff", phones=1)
    teacher.go_to("match")
    teacher.visit_dialog("menu").tap("pace", True)
    assert phone.data("step") == "pool" and 'data-crowd="1"' in teacher.html


def test_the_board_of_a_class_at_its_own_pace_names_each_idea_but_no_questions_rule():
    teacher, _ = open_from("/learn/karzar/ties", phones=1)
    teacher.tap("next").visit_dialog("menu").tap("pace", True)
    names = re.findall(r'data-crowd="\d+"><span>([^<]*)', teacher.html)
    assert names[:4] == ["تساوی پهلوانان ۱", "تساوی پهلوانان ۲", "تساوی چندنفره", "پرسش (۱)"]


# The teacher's own question.


@pytest.mark.parametrize("own_pace", [False, True])
def test_an_added_question_interrupts_everyone_and_returns_them_to_their_place(own_pace):
    teacher, one, other = open_from("/lessons/guns")
    teacher.tap("pace", own_pace).tap("next")
    (one if own_pace else teacher).tap("next")
    before = [tab.data("step") for tab in (teacher, one, other)]
    steps_done = one.html.count('<i class="past">')
    add_question(teacher, "<i>{{ 7 * 7 }}</i>", ["آری", "نه"], "۲")
    assert one.html.count('<i class="past">') == steps_done == 2
    assert "&lt;i&gt;{{ 7 * 7 }}" in one.reloaded().html and not one.offers("next")
    one.tap("answer", "2")
    other.tap("answer", "1")
    teacher = teacher.reloaded().tap("next")
    assert (one.data("verdict"), other.data("verdict")) == ("right", "wrong")
    teacher.tap("next")
    assert [tab.data("step") for tab in (teacher, one, other)] == before
    add_question(teacher, "باز هم؟", ["آری", "نه"], "1")
    assert teacher.data("answered") == "0"
    assert [(row["گام"], row["مقدار"]) for row in teacher.results()] == [
        ("added-1", "نه"),
        ("added-1", "آری"),
    ]


@pytest.mark.parametrize(
    ("ask", "options", "right", "cause"),
    [
        (" ", ["الف", "ب"], "1", "خالی است"),
        ("؟" * 500, ["الف", "ب"], "1", "۴۰۰"),
        ("کدام؟", ["الف"], "1", "از ۲ تا ۶ گزینه"),
        ("کدام؟", ["الف", "الف"], "1", "دو بار"),
        ("کدام؟", ["الف", "ب"], "3", "شمارهٔ گزینهٔ درست را بنویس"),
        ("کدام؟", ["الف", "ب"], "", "شمارهٔ گزینهٔ درست را بنویس"),
    ],
)
def test_a_faulty_question_is_refused_and_stays_in_its_form(ask, options, right, cause):
    teacher, phone = open_quiz([CHOICE], phones=1)
    add_question(teacher, ask, options, right)
    assert cause in teacher.html and phone.data("step") == "lobby"
    assert teacher.controls("write-option")[0].attributes["value"] == "الف"


def test_an_emptied_option_is_dropped_and_the_key_stays_with_its_text():
    teacher, phone = open_from("/lessons/guns?balloons=1", phones=1)
    add_question(teacher, "کدام؟", ["الف", "ب", "تفنگ"], "")
    assert teacher.controls("write-option")[2].attributes["value"] == "تفنگ"
    teacher.type("write-option", 0, "").type("write-right", "3").tap("put-question")
    phone.tap("answer", "2")
    teacher.tap("next")
    assert phone.data("verdict") == "right" and "تفنگ" in phone.html


def test_a_pupil_finds_the_way_to_the_teachers_next_room():
    _, phone = open_from("/lessons/guns", phones=1)
    teacher, *_ = open_from("/lessons/bluff", phones=0)
    link = re.search(r'href="#([^"]*)" data-action="other-room"', phone.visit_dialog("role").html)[1]
    assert phone.open(link).type("code", teacher.data("room")).data("room") == teacher.data("room")


def test_the_question_form_says_that_the_class_can_read_the_explanation():
    teacher, *_ = open_from("/lessons/guns", phones=0)
    form = teacher.visit_dialog("menu").tap("open", "ask").html
    assert text_file("room")["projector"]["explanation_shows"] in form


def test_a_room_takes_only_so_many_added_questions(monkeypatch):
    monkeypatch.setattr("karzar_widgets.rooms.interludes.MOST_INTERLUDES", 1)
    teacher, *_ = open_quiz(text_file("quiz-example"), phones=0)
    add_question(teacher, "یک", ["الف", "ب"], "1").tap("back")
    assert "حداکثر ۱ بار" in add_question(teacher, "دو", ["الف", "ب"], "1").html
