"""Pupils' names, and the teacher's report."""

import re
import time

import pytest
from markupsafe import Markup, escape

from karzar_widgets.content.rulebook import find_book
from karzar_widgets.lessons.catalogue import find_lesson
from karzar_widgets.rooms.database import shared_database
from karzar_widgets.rooms.expiry import erase_expired
from karzar_widgets.rooms.poll import Poll
from karzar_widgets.rooms.room import Room
from tests.support.room_tabs import Tab, add_question, open_from, open_quiz, report_of

CHOICE = {"ask": "کدام؟", "options": ["الف", "ب", "پ"], "answer": 2, "explain": "چون دومی است."}


@pytest.fixture(autouse=True)
def serving(monkeypatch, tmp_path):
    monkeypatch.setenv("KARZAR_SERVE", "1")
    monkeypatch.setenv("KARZAR_DATA_DIR", str(tmp_path))


def name_them(teacher, phones, names):
    teacher.tap("names", True)
    for phone, name in zip(phones, names, strict=True):
        phone.type("name", name).tap("give-name", True)


def ask(teacher, phones, *askings, action="answer"):
    """Each asking has a character for each phone, and «-» for one that is silent."""
    for nth, answers in enumerate(askings):
        if nth:
            teacher.tap("ask-again")
        for phone, answer in zip(phones, answers, strict=True):
            if answer != "-":
                phone.tap(action, answer)
    teacher.tap("next").tap("next")


def section(report, name):
    return Markup(re.search(rf"<section data-{name}=.*?</section>", report.html, re.S)[0]).striptags()


def grid(report):
    rows = re.findall(r'<tr><th scope="row">(.*?)</tr>', report.html, re.S)
    return [
        [Markup(cell).striptags() for cell in row.split("<td")[:1] + re.findall("<td.*?</td>", row)]
        for row in rows
    ]


@pytest.fixture
def taught():
    teacher, *phones = open_quiz([CHOICE | {"ask": f"سؤال {nth}"} for nth in "یدس"], phones=5)
    name_them(teacher, phones, ["یاسمن", "پویا", "بابک", "تارا", "گلی"])
    teacher.tap("next")
    ask(teacher, phones, "2222-")
    ask(teacher, phones, "1123-", "2113-")
    ask(teacher, phones, "2321-")
    return teacher


def test_the_report_begins_with_what_to_reteach(taught):
    text = section(report_of(taught), "reteach")
    assert re.findall("سؤال .", text) == ["سؤال د", "سؤال س"]
    assert "۳ نفر از ۴ نفر" in text and "«الف» (۳ نفر، در بار اول یا دوم)" in text and "چون دومی است." in text


def test_the_grid_has_both_answers_of_each_pupil_in_the_order_of_the_alphabet(taught):
    report = report_of(taught)
    assert grid(report) == [
        ["بابک", "✓", "✓✗", "✓", "۲ از ۳"],
        ["پویا", "✓", "✗✗", "✗", "۱ از ۳"],
        ["تارا", "✓", "✗✗", "✗", "۱ از ۳"],
        ["گلی", "–", "–", "–", "–"],
        ["یاسمن", "✓", "✗✓", "✓", "۳ از ۳"],
    ]
    assert "۱ نفر از نادرست به درست رسیدند؛ ۱ نفر از درست به نادرست رفتند" in report.html


def test_the_stuck_are_those_who_keep_missing_and_those_who_never_answer(taught):
    text = section(report_of(taught), "stuck")
    assert re.findall("یاسمن|پویا|بابک|تارا|گلی", text) == ["پویا", "تارا", "گلی"]
    assert "۲ جواب نادرست از ۳ پرسش" in text and "به هیچ پرسشی" in text


def test_the_csv_has_a_row_for_each_pupil_and_the_old_one_no_name(taught):
    rows = report_of(taught).tap("open", "csv").download()
    row = rows[-1]
    assert len(rows) == 5 and list(row.values())[:6] == ["1", "یاسمن", "3", "2", "3", ""]
    assert (row["پرسش ۲، بار اول: سؤال د"], row["پرسش ۲، بار دوم"]) == ("الف", "ب")
    assert row["پرسش ۲، نتیجه (جواب درست: ب)"] == "نادرست، بعد درست"
    results = taught.results()
    assert list(results[0]) == ["گام", "گوشی", "بار", "مقدار", "مقدار دقیق", "شرح"]
    assert "یاسمن" not in str(results)


def test_the_order_of_answering_changes_nothing():
    def report(order):
        teacher, *phones = open_quiz([CHOICE])
        teacher.tap("next")
        for at in order:
            phones[at].tap("answer", "13"[at])
        made = report_of(teacher)
        return grid(made), section(made, "reteach"), made.tap("open", "csv").download()

    assert report([0, 1]) == report([1, 0])


def test_a_lessons_wrong_option_is_explained_and_its_guesses_count_against_nobody():
    teacher, *phones = open_from("/lessons/guns", phones=3)
    teacher.go_to("predict-1")
    for phone, guess in zip(phones, (90, 100, 5), strict=True):
        phone.type("guess", guess)
    report = report_of(teacher)
    assert report.data("reteach") == report.data("stuck") == "0"
    assert "بیشتر از جواب»</b> (۲ نفر)" in report.html and "با هم جمع می‌کنند" in report.html
    teacher.go_to("check-1")
    ask(teacher, phones, "001", action="pick")
    assert find_lesson("guns").text["checks"][0]["options"][0][1] in section(report, "reteach")
    assert [row[-1] for row in grid(report)] == ["۰ از ۱", "۰ از ۱", "۱ از ۱"]


def test_a_wrong_answer_on_a_table_is_explained_by_its_rule():
    teacher, phone = open_quiz([{"task": "winner", "position": "iran:12 turan:14 simorgh"}], phones=1)
    teacher.tap("next")
    phone.tap("answer", "turan")
    teacher.tap("next")
    shown = phone.page.shown.live.solo if phone.html else None
    text = section(report_of(teacher), "reteach")
    assert "«توران» (۱ نفر)" in text and shown.rule.title in text and shown.sentence.striptags() in text


def test_a_chapters_question_is_explained_by_the_rule_that_it_tests_and_not_by_the_result():
    teacher, phone = open_from("/learn/karzar/ties", phones=1)
    teacher.go_to("question-1")
    phone.tap("answer", "turan")
    teacher.tap("next")
    text = section(report_of(teacher), "reteach")
    assert f"قانون «{find_book('karzar').entries['karzar-tie'].title}»" in text and "موقت" not in text


def test_at_their_own_pace_it_says_where_each_is_and_who_missed_twice():
    teacher, one, _ = open_quiz([CHOICE, CHOICE])
    teacher.tap("pace", True).tap("next")
    one.tap("answer", "1").tap("answer", "3").tap("next")
    report = report_of(teacher)
    assert [row[:2] for row in grid(report)] == [["گوشی ۱پرسش (۲)", "✗✗"], ["گوشی ۲پرسش (۱)", "–"]]
    assert report.data("stuck") == "1" and "هر دو بار" in report.html


def test_only_the_teachers_browser_opens_it_and_only_on_purpose(taught):
    route, pupil = f"{taught.route}/report", Tab(taught.route)
    for stranger in (Tab(route), Tab(route, pupil.storage)):
        assert "فقط برای معلم" in stranger.html and "یاسمن" not in stranger.send(action="uncover").html
    assert taught.data("joined") == "6"
    report = report_of(taught)
    assert "یاسمن" in report.html
    for covered in (report.reloaded(), report.tap("cover")):
        assert "روی پرده نینداز" in covered.html and "یاسمن" not in covered.html


def test_no_name_is_asked_for_unless_the_teacher_asks_and_a_pupil_may_withhold_it():
    teacher, shy, long = open_quiz([CHOICE])
    assert not shy.offers("name")
    teacher.tap("next").visit_dialog("menu").tap("names", True)
    assert "نامت را بنویس" in shy.tap("give-name", True).html
    assert shy.tap("give-name", False).reloaded().offers("answer")
    assert "۳۰ حرف" in long.type("name", "ن" * 999).tap("give-name", True).html
    long.type("name", " سا\u202eرا\n\x00 نیک ").tap("give-name", True)
    assert [row[0] for row in grid(report_of(teacher))] == ["سارا نیک", "گوشی ۱"]


@pytest.mark.parametrize("own_pace", [False, True])
def test_no_name_ever_reaches_the_projector_or_another_phone(own_pace):
    teacher, named, other = open_quiz([CHOICE])
    name_them(teacher, [named, other], ["یاسمن", "پویا"])
    seen = [teacher.html, teacher.tap("pace", own_pace).tap("next").html]
    named.tap("answer", "2")
    add_question(teacher, "کدام؟", ["الف", "ب"], "1")
    named.tap("answer", "2")
    while teacher.offers("next"):
        seen += [teacher.tap("next").html, other.html]
    seen += [teacher.visit_dialog(name).html for name in ("join", "menu")]
    assert not any("یاسمن" in html for html in [*seen, str(teacher.results())])


def test_the_teacher_changes_or_removes_a_name_and_the_pupil_cannot_put_it_back():
    teacher, phone = open_quiz([CHOICE], phones=1)
    teacher.tap("names", True)
    second_tab = phone.reloaded().type("name", "بی‌ادب")
    again = second_tab.aim("give-name", True)
    phone.type("name", "بی‌ادب").tap("give-name", True)
    report = report_of(teacher).tap("pupil").type("name", "سارا").tap("rename")
    assert grid(report) == [["سارا"]]
    report.tap("pupil").tap("remove-name")
    second_tab.send(**again)
    assert grid(report) == [["گوشی ۱"]] and not phone.reloaded().offers("name")


@pytest.mark.parametrize(
    "name", ["<img src=x onerror=alert(1)>", "{{ 7 * 7 }}\"'", "=1+1", "@SUM(A1)", "تفنگ"]
)
def test_a_name_is_text_on_the_page_and_in_the_csv(name):
    teacher, phone = open_from("/lessons/guns?balloons=1", phones=1)
    teacher.tap("names", True)
    assert phone.type("name", name).controls("name")[0].attributes["value"] == name
    phone.tap("give-name", True)
    report = report_of(teacher).tap("pupil")
    assert f"<bdi>{escape(name)}</bdi>" in report.html and "<img" not in report.html
    assert report.controls("name")[0].attributes["value"] == name
    [row] = report.visit_dialog("csv").download()
    assert row["نام"] == ("'" + name if name[0] in "=@" else name)


@pytest.mark.parametrize("way", ["deleted", "expired", "removed"])
def test_a_name_leaves_no_trace_in_the_files(way, tmp_path, monkeypatch):
    def is_on_disk():
        return any("یاسمن".encode() in file.read_bytes() for file in tmp_path.glob("rooms.sqlite3*"))

    teacher, *phones = open_quiz([CHOICE])
    name_them(teacher, phones, ["یاسمن نیک‌نام", "پویا"])
    report = report_of(teacher)
    assert is_on_disk()
    if way == "deleted":
        teacher.tap("open", "menu").tap("open", "delete").tap("delete")
        assert "بسته شد" in report.html
    elif way == "expired":
        later = time.time() + 25 * 3600
        monkeypatch.setattr(time, "time", lambda: later)
        erase_expired()
    else:
        report.tap("pupil", report.offers("pupil")[-1]).tap("remove-name")
    assert not is_on_disk()


def test_a_report_of_300_pupils_and_many_questions_is_split_to_fit_the_paper():
    teacher, *_ = open_quiz([CHOICE] * 14, phones=0)
    room = Room(shared_database(), teacher.data("room"))
    with room.database.writing():
        for at in range(300):
            member = room.join(str(at))
            for question in range(1, 15):
                Poll(room, question).guess(member, 1, "2" if at % 3 else "3")
    report = report_of(teacher)
    assert [len(row) for row in grid(report)] == [13] * 300 + [4] * 300
    assert (report.data("reteach"), report.data("stuck")) == ("3", "100")
    assert len(report.tap("open", "csv").download()) == 300


def test_balloons_retell_the_lessons_words_and_not_the_teachers():
    teacher, phone = open_from("/lessons/guns?balloons=1", phones=1)
    teacher.go_to("check-1")
    phone.tap("pick")
    report = report_of(teacher)
    assert "تفنگ" not in report.html + str(teacher.results())
    add_question(teacher, "چند تفنگ؟", ["یک", "دو"], "1")
    phone.tap("answer")
    assert "چند تفنگ؟" in report.html and teacher.results()[-1]["شرح"] == "چند تفنگ؟"
