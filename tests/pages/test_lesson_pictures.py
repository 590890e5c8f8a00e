"""The lessons' pictures, and the numbers that a learner supplies. Most tests cover every picture."""

import re
from fractions import Fraction

import pytest
from markupsafe import Markup

from karzar_widgets import odds
from karzar_widgets.games.chance import Stream
from karzar_widgets.lessons.catalogue import ORDER, find_lesson
from karzar_widgets.lessons.judging import WantedNumber
from karzar_widgets.lessons.picture import Dial, Picture
from tests.support.thumb import Thumb

TASKS = [(id, step.id) for id in ORDER for step in find_lesson(id).steps if step.kind == "picture"]
TWO_GUNS = WantedNumber(Fraction(39, 64), {"added": Fraction(3, 4)}, "chance")


def picture_in(thumb):
    return re.search(r'data-picture=.*?(?=<nav class="paging")', thumb.html, re.DOTALL)[0]


def supply(thumb, number):
    return thumb.type("number", number).tap("supply")


def do_picture(thumb):
    """With the controls that the screen offers."""
    for move in thumb.page.exercise.picture.solution():
        dial, _, position = move.partition("=")
        thumb.type("turn", dial, position) if position else thumb.tap("touch", move)
    return thumb


@pytest.mark.parametrize(
    ("kind", "typed"),
    [
        (
            "right",
            "39/64|۳۹/۶۴|٣٩ / ٦٤|78/128|۳۹ از ۶۴|0.61|۰٫۶۰۹|.609375|0,61|۰/۶۱|61%|٪۶۱|۶۰/۹٪|۶۱ درصد|0.60",
        ),
        ("mistake", "48/64|75%|۰٫۷۵"),
        ("rough", "0.6"),
        ("high", "0.62|5/8|1"),
        ("low", "0|59%|0.608"),
        ("no_chance", "61|9/8|-0.61"),
        ("unreadable", "|x|.|-|%|1/0|1/2/3|1e999999999|<b>|" + "9" * 5000),
    ],
    ids=lambda value: value[:10],
)
def test_a_number_is_read_as_a_fraction_a_decimal_or_a_percentage(kind, typed):
    assert [text for text in typed.split("|") if TWO_GUNS.judge(text).kind != kind] == []


def test_a_half_does_not_pass_for_a_chance_that_is_just_under_it():
    wanted = WantedNumber(Fraction(40, 81), {}, "chance")
    assert [text for text in ("1/2", "0.5", "0.50", "50%", "49%") if wanted.judge(text).kind == "right"] == [
        "49%"
    ]


def test_a_negative_number_is_rounded_as_a_positive_one_is():
    wanted = WantedNumber(Fraction(-225, 32), {}, "number")
    assert [wanted.judge(text).kind for text in ("−۷٫۰۳", "-450/64", "7.03")] == ["right", "right", "high"]


def test_the_pictures_count_what_odds_works_out():
    guns, deal = (find_lesson(id).picture("rule").facts() for id in ("guns", "deal"))
    assert guns["risk_of_two"] == odds.guns(k=2, p="3/8", hits=1) == Fraction(39, 64)
    assert guns["risk_of_three"] == odds.guns(k=3, p="3/8", hits=1)
    assert deal["both"] == deal["second"].chance == odds.deal(deck=4, marked=2, hand=2, low=2, high=2)
    assert (guns["added_three"], deal["coins"]) == (Fraction(9, 8), Fraction(1, 4))


@pytest.mark.parametrize("id", ORDER)
def test_a_working_opens_with_acting_then_a_number_then_the_rule(id):
    lesson = find_lesson(id)
    tasks = lesson.picture.text()["tasks"]
    assert lesson.steps[lesson.step_index("work-1") - len(tasks)].id == "picture-1"
    assert Thumb(f"/lessons/{id}?step=picture-1").controls("touch", "turn")
    assert any(task.get("number", {}).get("mistakes") for task in tasks) and tasks[-1]["rules"]
    assert lesson.text["plan"]["needs"] and lesson.text["plan"]["timing"]


@pytest.mark.parametrize(("id", "step"), TASKS)
def test_a_learner_does_the_task_and_each_usual_mistake_has_its_own_reply(id, step):
    thumb = do_picture(Thumb(f"/lessons/{id}?step={step}"))
    exercise = thumb.page.exercise
    if wanted := exercise.wanted:
        plain, drawn, replies = picture_in(thumb), [], {exercise.reply()}
        for name, value in wanted.mistakes.items():
            drawn.append(picture_in(supply(thumb, value)))
            replies.add(exercise.reply())
            assert (exercise.mistake, exercise.is_solved) == (name, False)
        assert len(replies) == len(wanted.mistakes) + 1
        assert plain not in drawn[:1], "The first mistake is answered on the picture."
        assert len(Markup(exercise.sentence()).striptags().split()) <= 35
        supply(thumb, wanted.answer)
    assert exercise.is_solved and thumb.reloaded().html == thumb.html
    assert thumb.tap("next").page.step.id != step


@pytest.mark.parametrize(("id", "step"), TASKS)
def test_a_clicker_shows_the_picture_and_then_the_number_before_it_moves_on(id, step):
    thumb = Thumb(f"/lessons/{id}?step={step}&projector=1")
    exercise = thumb.page.exercise
    for _ in range((not exercise.picture.is_done) + ("number" in exercise.picture.words)):
        assert not exercise.is_solved
        thumb.double_tap("next")
    assert exercise.is_solved and thumb.page.step.id == step


@pytest.mark.parametrize(("id", "step"), TASKS)
def test_no_tap_or_stored_text_breaks_a_picture_and_no_gun_outlasts_the_retelling(id, step):
    stream, thumb = Stream("picture", id, step), Thumb(f"/lessons/{id}?step={step}&balloons=1")
    thumb.page.record.set(f"{step}:moves", "<b> = x=y p=999999 p=x 0")
    thumb.refresh()
    for _ in range(12):
        if offered := thumb.controls("touch", "turn", "number", "supply"):
            control = stream.pick(offered)
            text = stream.pick(("0", "3", "-1", "999", "<b>")) if control.is_field else None
            thumb.send(action=control.action, value=control.value, text=text)
        assert "data-picture" in thumb.html and not re.search("تفنگ|بنگ|کلیک|زخم", thumb.html)
    for _ in range(2):
        if thumb.page.unsolved:
            assert not re.search("تفنگ|بنگ|کلیک|زخم", thumb.tap("next").html)
    assert thumb.page.exercise.is_solved


def test_a_stray_tap_is_answered_and_the_number_waits_for_the_picture():
    thumb = Thumb("/lessons/deal?step=picture-1").tap("touch", "00")
    assert "نمی‌شود دو بار کشید" in thumb.html and not thumb.controls("number", "supply")
    assert "نمی‌شود دو بار کشید" not in thumb.double_tap("touch", "01").html
    assert thumb.tap("touch", "10").controls("number")
    assert not thumb.tap("wipe").controls("number")


def test_a_dial_keeps_its_last_position_within_its_range():
    class Balance(Picture):
        def facts(self):
            return {}

        def dials(self):
            return {"p": Dial(0, 12, 6, Fraction(1, 12))}

    turned = [Balance.replayed("level", moves.split()).dialled("p") for moves in ("p=x", "p=1 p=4", "p=99")]
    assert turned == [Fraction(1, 2), Fraction(1, 3), 1]


def test_the_next_line_is_judged_by_the_sliders_numbers():
    thumb = supply(Thumb("/lessons/guns?step=work-1&k=2"), "25/64")
    assert thumb.page.exercise.is_solved
    assert supply(Thumb("/lessons/guns?step=work-1", thumb.storage), "25/64").page.exercise.is_amiss


def test_only_a_large_fraction_is_folded_away():
    large, small = (Thumb(f"/lessons/deal?step=explore{keys}").html for keys in ("", "&deck=10&marked=5"))
    assert 'class="folded"' in large and 'class="folded"' not in small


@pytest.mark.parametrize("id", ORDER)
def test_a_worksheet_has_the_picture_to_fill_in_and_its_key_has_it_filled(id):
    sheets = (Thumb(f"/lessons/{id}/{kind}").html for kind in ("worksheet", "key"))
    blank, filled = (re.search(r"data-picture=.*?</div></li>", sheet, re.DOTALL)[0] for sheet in sheets)
    assert blank != filled and "<button" not in blank + filled
