import re
import sqlite3
import time
from contextlib import closing
from fractions import Fraction

import pytest

from karzar_widgets.charts import rooms as charts
from karzar_widgets.content.wording import text_file
from karzar_widgets.lessons.catalogue import ORDER, find_lesson
from karzar_widgets.pages.room.key import stored_key
from karzar_widgets.pages.routes import open_route
from karzar_widgets.persian.fractions import percent
from karzar_widgets.rooms.database import shared_database
from karzar_widgets.ui.address import shared_address
from karzar_widgets.ui.storage import Storage
from tests.support.room_tabs import Tab, open_from


@pytest.fixture(autouse=True)
def serving(monkeypatch, tmp_path):
    monkeypatch.setenv("KARZAR_SERVE", "1")
    monkeypatch.setenv("KARZAR_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("KARZAR_JOIN_URL", raising=False)


def open_class(lesson="guns", phones=2):
    return open_from(f"/lessons/{lesson}", phones)


@pytest.mark.parametrize("lesson", ORDER)
def test_a_class_walks_every_lesson(lesson):
    teacher, phone = open_class(lesson, phones=1)
    steps = []
    while teacher.offers("next"):
        steps.append(teacher.data("step"))
        assert phone.data("step") == steps[-1]
        assert "{{" not in teacher.html + phone.html
        for action in ("guess", "pick", "deal", "move"):
            if phone.offers(action):
                phone.tap(action)
        teacher.tap("next")
    assert phone.data("step") == "end"
    asked = {step for step in steps if step.startswith(("predict", "check", "pool", "match"))}
    assert {"predict-1", "pool", "check-2"} <= asked == {row["گام"] for row in teacher.results()}


@pytest.mark.parametrize("lesson", ORDER)
def test_nothing_shown_before_the_reveal_depends_on_the_answer(lesson, monkeypatch):
    teacher, phone = open_class(lesson, phones=1)
    model = find_lesson(lesson)

    def with_another_answer(nth):
        asked = list(model.asked)
        answer, options = asked[nth].answer, asked[nth].options
        other = options[options.index(answer) - 1] if options else answer / 2 + Fraction(1, 97)
        asked[nth] = asked[nth]._replace(answer=other)
        with monkeypatch.context() as patch:
            patch.setitem(vars(model), "asked", asked)
            return teacher.refresh().html, phone.refresh().html

    for nth in range(len(model.asked)):
        while (shown := (teacher.refresh().html, phone.refresh().html)) == with_another_answer(nth):
            assert phone.page.likely_action is None
            if phone.data("step") == f"predict-{nth + 1}":
                assert not any("data-figure" in each for each in shown)
            was_revealing = "نشان بده" in shown[0]
            teacher.tap("next")
        assert was_revealing and phone.data("step") == f"predict-{nth + 1}"


def test_a_closing_question_is_judged_only_at_the_reveal():
    teacher, phone, _ = open_class()
    teacher.go_to("check-1")
    reason = find_lesson("guns").text["checks"][0]["options"][0][1]
    phone.tap("pick")
    assert all(reason not in tab.html and 'class="right"' not in tab.html for tab in (teacher, phone))
    teacher.tap("next")
    assert reason in phone.html and 'class="wrong"' in phone.html


def test_the_projector_shows_only_the_count_and_then_both_askings():
    teacher, one, other = open_class()
    teacher.go_to("predict-1")
    assert one.offers("guess") and other.offers("guess")
    one.type("guess", "10")
    counted = teacher.html
    for guess in ("20", "101", "x", ""):
        one.type("guess", guess)
    assert teacher.html == counted and teacher.data("answered") == "1"
    teacher.tap("next")
    other.send(action="guess", text="76")
    teacher.tap("ask-again")
    assert teacher.data("answered") == "0"
    for phone in (one, other):
        assert phone.offers("guess")
        phone.type("guess", "70")
    teacher.tap("next")
    bars = [{x: y for x, y in zip(each["x"], each["y"], strict=True) if y} for each in teacher.traces()]
    assert bars == [{0.2: 1}, {0.7: 2}]
    assert [(row["بار"], row["مقدار"]) for row in teacher.results()] == [("1", "0.2"), *[("2", "0.7")] * 2]
    assert "چقدر احتمال دارد زخمی شوی؟" in teacher.results()[0]["شرح"]


@pytest.mark.parametrize("scale", [range(101), range(51), range(16, 49), range(-7, 8), range(1001)])
@pytest.mark.parametrize("askings", [1, 2])
def test_a_histogram_counts_every_guess_once(scale, askings):
    words = text_file("room")["guesses"]
    plot = charts.histogram(words, [scale] * askings, scale, Fraction(1, 100), Fraction(1, 5), percent)
    assert [sum(trace["y"]) for trace in plot.figure["data"]] == [len(scale)] * askings


def test_a_phone_cannot_drive_and_is_never_given_the_teachers_key():
    teacher, phone, _ = open_class()
    teacher.go_to("predict-1")
    before = teacher.html
    assert phone.offers("guess")
    for action in ("next", "back", "ask-again", "delete", "pair-off", "hurry", "clicker", "jump", "restart"):
        for value in (None, "3", "reveal-1"):
            phone.send(action=action, value=value)
    assert teacher.html == before and phone.offers("guess")
    key = stored_key(teacher.storage)
    assert key not in teacher.html + teacher.page.route + phone.html
    assert not Tab(teacher.page.route).offers("next")
    assert teacher.reloaded().offers("next")


def test_the_teachers_double_tap_does_not_reveal():
    teacher, phone, _ = open_class()
    teacher.go_to("hook")
    teacher.double_tap("next")
    assert phone.offers("guess")


@pytest.fixture
def press(monkeypatch):
    """Presses a clicker's «next» so many seconds after the last press."""
    now = [time.monotonic()]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])

    def press_after(seconds, teacher):
        now[0] += seconds
        teacher.tap("clicker")

    return press_after


def test_a_clicker_asks_before_revealing_to_a_class_that_is_still_answering(press):
    teacher, quick, slow = open_class()
    teacher.go_to("predict-1")
    quick.tap("guess")
    press(30, teacher)
    press(0.3, teacher)
    assert "هنوز همه جواب نداده‌اند" in teacher.html and slow.offers("guess")
    teacher.tick()
    press(30, teacher)
    assert slow.offers("guess")
    press(2, teacher)
    press(0.3, teacher)
    assert not slow.offers("guess") and teacher.data("step") == "predict-1"


def test_one_press_reveals_once_everyone_has_answered(press):
    teacher, phone = open_class(phones=1)
    teacher.go_to("predict-1")
    phone.tap("guess")
    press(30, teacher)
    assert teacher.traces()


def test_a_question_that_nobody_answered_is_not_revealed_at_once_nor_used_up():
    teacher, phone = open_class(phones=1)
    teacher.go_to("predict-1")
    teacher.tap("next")
    assert "هنوز کسی" in teacher.html and phone.offers("guess")
    teacher.tap("next")
    teacher.tap("ask-again")
    phone.tap("guess")
    teacher.tap("ask-again")
    teacher.tap("next")
    teacher.tap("next")
    assert len(teacher.traces()) == 1 and [row["بار"] for row in teacher.results()] == ["1"]


def test_the_second_of_two_guesses_cannot_be_changed_after_the_first_answer():
    teacher, phone = open_class("bluff", phones=1)
    for step in ("predict-1", "predict-2"):
        teacher.go_to(step)
        phone.tap("guess")
    for step in ("predict-1", "reveal-1", "predict-2", "reveal-2"):
        teacher.tap("next")
        assert phone.data("step") == step and teacher.traces() and not phone.offers("guess")


@pytest.mark.parametrize("lesson", ORDER)
def test_a_jump_reveals_exactly_when_it_says_so(lesson):
    teacher, phone = open_class(lesson, phones=1)
    teacher.visit_dialog("steps")
    for place in teacher.offers("jump"):
        teacher.visit_dialog("steps")
        button = re.search(rf'data-action="jump" data-value="{place}".*?</button>', teacher.html, re.S)[0]
        before = shared_database().value("SELECT count(*) FROM polls WHERE revealed")
        teacher.tap("jump", place)
        after = shared_database().value("SELECT count(*) FROM polls WHERE revealed")
        assert ("جواب را رو می‌کند" in button) == (after > before)
        assert phone.data("step") == teacher.data("step")
    for place in ("999", "-1", "reveal-1", ""):
        teacher.visit_dialog("steps").send(action="jump", value=place)
    assert phone.data("step") == "end" and after == len(find_lesson(lesson).asked)


def test_a_jump_to_the_match_pairs_the_class_and_pairing_afresh_asks_first():
    teacher, one, _ = open_class("bluff")
    teacher.visit_dialog("steps")
    teacher.tap("jump", re.search(r'value="(\d+)">\s*<i>\w+</i><span>مسابقه', teacher.html)[1])
    one.tap("move")
    assert not one.offers("move") and "هم‌کلاسی" in one.html and not teacher.offers("pair-off")
    teacher.tap("open", "pair-off")
    teacher.tap("pair-off")
    assert one.offers("move")


def test_a_teacher_at_another_address_is_told_why_they_cannot_drive():
    teacher, *_ = open_class(phones=0)
    storage = Storage()
    storage.address = "http://192.168.1.5:8866/"
    elsewhere = Tab(teacher.page.route, storage)
    elsewhere.tap("open")
    assert "آدرس قبلی" in elsewhere.html and storage.address in elsewhere.html


def test_a_browser_counts_once():
    teacher, phone = open_class(phones=1)
    phone.reloaded()
    # A reload before the browser has written its new key.
    open_route(teacher.page.route, Storage())
    # A tab that opened at the same moment, and whose key the browser did not keep.
    twin = Tab(teacher.page.route)
    twin.storage.mirror({"room-key": phone.storage.get("room-key")})
    twin.refresh()
    teacher.reloaded()
    assert teacher.data("joined") == "1"


def test_trials_are_pooled_under_the_teachers_settings():
    teacher, one, other = open_class("guns?k=1&p=1/2&step=end")
    assert teacher.data("step") == "lobby"
    teacher.go_to("pool")
    for phone in (one, other):
        assert len(phone.double_tap("deal", 100).page.shown.live.outcomes()) == 200
        for _ in range(3):
            phone.tap("deal", 100)
        assert not phone.offers("deal")
    first, second, together = teacher.traces()
    assert first["y"] != second["y"]
    assert (first["x"][-1], together["x"][-1]) == (500, 1000)
    assert together["y"][-1] == pytest.approx((first["y"][-1] + second["y"][-1]) / 2, abs=1e-3)
    assert together["y"][-1] == pytest.approx(0.5, abs=0.1)
    assert one.reloaded().html == one.html


def test_a_reload_keeps_the_sliders_of_the_present_step():
    teacher, *_ = open_class()
    teacher.go_to("explore")
    teacher.type("set", "k", 0, 6)
    assert "k=6" in teacher.page.route and teacher.reloaded().html == teacher.html


def test_a_students_plan_lasts_through_steps_and_reloads_and_stays_in_the_room():
    teacher, phone, other = open_class("plans")
    teacher.go_to("build")
    phone.tap("lift", 1)
    phone.tap("lift", 6)
    teacher.go_to("rematch")
    assert phone.offers("lift") == phone.reloaded().offers("lift") == list("623451")
    assert other.offers("lift") == list("123456")
    assert not phone.storage.keys("lesson")


def test_a_rivals_choice_changes_nothing_on_any_screen_until_both_are_in():
    teacher, one, other = open_class("bluff")
    teacher.go_to("match")
    one.tap("move", True)
    seen = (teacher.html, other.html)
    shared_database().rows("UPDATE choices SET bold = 1 - bold")
    assert (teacher.refresh().html, other.refresh().html) == seen and not one.offers("move")
    other.tap("move")
    assert teacher.data("choices") == "2" and one.offers("move")


def test_a_double_tap_plays_one_round_against_a_bot():
    teacher, phone = open_class("bluff", phones=1)
    teacher.go_to("match")
    phone.double_tap("move")
    assert teacher.data("choices") == "1" and not phone.page.problem


@pytest.mark.parametrize("presses", [1, 2, 3], ids=["revealed", "between", "next question"])
def test_a_late_guess_is_filed_nowhere_and_the_pupil_is_told(presses):
    teacher, quick, late = open_class("bullets")
    teacher.go_to("predict-1")
    quick.tap("guess")
    on_its_way = late.aim("guess")
    for _ in range(presses):
        teacher.tap("next")
    late.send(**on_its_way)
    assert "ثبت نشد" in late.html and "ثبت شد" not in late.html
    assert [row["گوشی"] for row in teacher.results()] == ["1"]


def test_the_live_class_button_leads_back_to_the_class_that_is_running():
    teacher, phone = open_class(phones=1)
    teacher.go_to("predict-1")
    room = teacher.route
    assert teacher.open("/room/new/guns?k=5").route == room and teacher.data("step") == "predict-1"
    asked = teacher.open("/room/new/bluff").html
    assert f'href="#{room}"' in asked and 'href="#/room/new/bluff?fresh=1"' in asked
    assert 'href="#/room/new/guns?fresh=1"' in teacher.open(room).tap("open", "menu").html
    assert teacher.open("/room/new/guns?fresh=1").route != room and teacher.data("step") == "lobby"
    assert phone.route == room


def test_a_class_that_has_ended_or_left_gives_way_to_a_new_room(monkeypatch):
    (ended, _), (left, _) = open_class(phones=1), open_class(phones=1)
    ended.go_to("end")
    assert ended.open("/room/new/guns").data("step") == "lobby"
    later = time.time() + 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert left.open("/room/new/guns").data("joined") == "0"


def test_only_the_plan_that_a_student_ordered_is_called_theirs():
    teacher, builder, idler = open_class("plans?plan=6,5,4,3,2,1")
    teacher.go_to("build")
    builder.tap("lift", 6).tap("lift", 1)
    teacher.go_to("predict-1")
    assert "نقشهٔ تو" in builder.html and "نقشهٔ نمونه" in idler.html
    assert builder.page.shown.live.solo.plan == (1, 5, 4, 3, 2, 6)
    assert "نقشهٔ تو" not in idler.html + teacher.html
    for step in ("predict-2", "pool"):
        teacher.go_to(step)
        assert "نقشهٔ نمونه" in builder.html and "نقشهٔ تو" not in builder.html


def test_no_control_of_a_lesson_leaves_the_classs_step():
    for lesson in ("bluff", "plans", "learning"):
        teacher, phone = open_class(lesson, phones=1)
        while teacher.offers("next"):
            assert not teacher.offers("jump") + phone.offers("jump")
            teacher.tap("next")


def test_a_match_swaps_roles_and_is_retold_with_balloons():
    teacher, *phones = open_class("bluff?n=2&b=1&balloons=1", phones=3)
    teacher.go_to("match")
    for _ in range(4):
        for phone in phones:
            if phone.offers("swap"):
                phone.tap("swap")
            assert not re.search("بنگ|تیرانداز|تفنگ", phone.html + teacher.html)
            phone.tap("move")
    assert all("data-finished" in phone.html for phone in phones)
    seen, best = teacher.traces()
    assert (seen["y"], best["y"]) == ([1, 1], pytest.approx([1 / 3, 1 / 3], abs=1e-4))
    rows = teacher.results()
    assert len(rows) == 16
    assert {row["نقش"] for row in rows if row["گوشی"] == "1"} == {"پرتابگر", "هدف"}


def test_a_bot_plays_for_a_phone_whose_kernel_no_longer_hears_it(monkeypatch):
    teacher, stays, sleeps = open_class("bluff")
    teacher.go_to("match")
    stays.tap("move")
    waited, start = 0, time.time()
    monkeypatch.setattr(time, "time", lambda: start + waited)
    while not stays.offers("move") and waited < 60:
        sleeps.page.has_news(False)
        waited += 6
    assert waited == 18
    assert "ربات به‌جای هم‌کلاسی" in stays.html and "ربات به‌جای تو" in sleeps.html
    assert teacher.data("choices") == "1"


def test_a_typed_code_joins():
    teacher, *_ = open_class(phones=0)
    door = Tab("/room")
    door.type("code", "abcde")
    assert "پنج رقم" in door.html
    door.type("code", "۰۰۰۰۰")
    assert "۰۰۰۰۰ باز نیست" in door.html
    door.type("code", teacher.data("room").translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")))
    assert door.page.route == teacher.page.route
    assert f'href="#{teacher.page.route}"' in Tab("/room", teacher.storage).html


def test_a_teacher_with_too_many_rooms_is_shown_them_and_not_asked_for_a_code(monkeypatch):
    monkeypatch.setattr("karzar_widgets.rooms.room.MOST_ROOMS_A_TEACHER", 1)
    teacher, *_ = open_class()
    refused = Tab("/room/new/bluff?fresh=1", teacher.storage).html
    assert f'href="#{teacher.page.route}"' in refused and 'data-action="code"' not in refused


def test_a_deleted_room_tells_its_phones():
    teacher, phone, _ = open_class()
    teacher.tap("open", "menu").tap("open", "delete")
    teacher.tap("delete")
    assert "بسته شد" in phone.html and phone.page.watch_ms is None
    assert "باز نیست" in phone.reloaded().html


def test_a_locked_file_keeps_the_step_on_screen(tmp_path):
    teacher, *_ = open_class()
    shared_database().rows("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(tmp_path / "rooms.sqlite3", isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        teacher.tap("next")
        assert "قفل" in teacher.html and teacher.data("step") == "lobby"
    teacher.tap("next")
    assert "قفل" not in teacher.html and teacher.data("step") == "hook"


def test_a_lock_is_waited_for_once_and_its_warning_clears_by_itself(tmp_path, monkeypatch):
    monkeypatch.setattr("karzar_widgets.pages.room.page.RETRY_SECONDS", 0)
    teacher, *_ = open_class()
    patience = shared_database().value("SELECT * FROM pragma_busy_timeout")
    with closing(sqlite3.connect(tmp_path / "rooms.sqlite3", isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        latecomer = Tab("/room/new/bluff")
        teacher.tap("next")
        assert "قفل" in teacher.html and "قفل" in latecomer.html
        assert shared_database().value("SELECT * FROM pragma_busy_timeout") == 0
    assert "قفل" not in teacher.html and latecomer.data("step") == "lobby"
    assert shared_database().value("SELECT * FROM pragma_busy_timeout") == patience == 250


def test_a_file_that_was_read_only_is_written_again():
    teacher, *_ = open_class()
    # As SQLite leaves a connection that was opened while the file could not be written.
    shared_database().rows("PRAGMA query_only = ON")
    teacher.tap("next")
    assert "نمی‌شود نوشت" in teacher.html and teacher.data("step") == "lobby"
    teacher.tap("next")
    assert "نمی‌شود نوشت" not in teacher.html and teacher.data("step") == "hook"


@pytest.mark.parametrize("route", ["/room", "/room/12345", "/room/new/guns"])
def test_without_karzar_serve_the_page_says_so(monkeypatch, route):
    monkeypatch.delenv("KARZAR_SERVE")
    assert "فقط با \u2066karzar serve" in Tab(route).html


@pytest.mark.parametrize(
    ("browser", "announced", "used"),
    [
        ("http://school.example/karzar/", "http://192.168.1.5:8866/", "http://school.example/karzar/"),
        ("http://localhost:8866/", "http://192.168.1.5:8866/", "http://192.168.1.5:8866/"),
        ("http://127.0.0.1:8866/", "", None),
        ("http://[::1]:8866/", "", None),
        ("http://0.0.0.0:8866/", "", None),
        ("javascript:alert(1)", "", None),
        ("http://[", "", None),
    ],
)
def test_the_qr_code_holds_an_address_that_phones_can_reach(monkeypatch, browser, announced, used):
    monkeypatch.setenv("KARZAR_JOIN_URL", announced)
    assert shared_address(browser) == used
    storage = Storage()
    storage.address = browser
    teacher = Tab("/room/new/guns", storage)
    assert teacher.data("link") == f"{used or browser}#/room/{teacher.data('room')}"
    assert ("--classroom" in teacher.html) == (used is None)


@pytest.mark.parametrize("lesson", ORDER)
def test_a_phone_can_act_on_the_picture_that_the_projector_shows(lesson):
    teacher, phone = open_class(lesson, phones=1)
    teacher.go_to("picture-1")
    assert teacher.data("picture") == phone.data("picture") == lesson
    assert phone.controls("touch", "turn")


def test_each_phone_works_on_its_own_picture_and_the_projector_counts_them():
    teacher, quick, slow = open_class("deal")
    teacher.go_to("picture-1")
    assert quick.data("picture") == slow.data("picture") == teacher.data("picture") == "deal"
    quick.tap("touch", "01").tap("touch", "10").type("number", "1/4").tap("supply")
    assert teacher.data("solved") is None and not slow.offers("supply") + teacher.offers("supply")
    quick.reloaded().type("number", "۲/۱۲").tap("supply")
    assert teacher.data("solved") == "1"
    teacher.double_tap("next").tap("next")
    assert teacher.page.shown.live.solo.exercise.is_solved and not slow.offers("supply")
    teacher.go_to("work-1")
    assert slow.data("step") == "work-1" and teacher.data("solved") is None
    slow.type("number", "40/81").tap("supply")
    assert teacher.data("solved") == "1"


def test_each_phone_tunes_its_own_bot_in_the_sandbox():
    teacher, one, other = open_class("bluff")
    teacher.go_to("sandbox")
    one.type("tune", "fires", "4")
    teacher.tap("watch")
    boxes = [each.page.shown.live.solo.sandbox for each in (teacher, one, other)]
    assert [(box.positions["fires"], box.shown) for box in boxes] == [(6, 1), (4, None), (6, None)]
    assert teacher.page.tick_ms and "round-robin" in one.html
