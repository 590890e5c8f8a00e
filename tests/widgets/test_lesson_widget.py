from fractions import Fraction

import ipywidgets
import pytest

from karzar_widgets import Lesson, odds
from karzar_widgets.lessons.catalogue import ORDER
from tests.support.thumb import Thumb


def test_a_stock_slider_drives_the_settings_and_the_page_drives_them_back():
    lesson, slider = Lesson("guns", settings={"p": "1/4"}, step="explore"), ipywidgets.IntSlider(3)
    ipywidgets.link(
        (slider, "value"), (lesson, "settings"), (lambda k: {"k": k}, lambda settings: settings["k"])
    )
    Thumb.on(lesson).type("set", "k", 0, 2)
    assert slider.value == 2
    slider.value = 5
    assert lesson.exact == odds.guns(k=5, p="1/4", hits=1)
    assert "۷۸۱" in lesson._frame["html"]


def test_answers_and_trials_can_be_observed():
    lesson, answers = Lesson("guns"), []
    lesson.observe(lambda change: answers.append(change["new"]), "answer")
    Thumb.on(lesson).tap("next")
    Thumb.on(lesson).type("guess", 75)
    for action in ("next", "deal", "deal"):
        Thumb.on(lesson).tap(action)
    assert (lesson.step, len(lesson.trials)) == ("try", 2)
    lesson.step = "check-1"
    Thumb.on(lesson).tap("pick", "0")
    assert answers == [
        {"lesson": "guns", "step": "predict-1", "answer": Fraction(3, 4), "correct": True},
        {"lesson": "guns", "step": "check-1", "answer": 1, "correct": False},
    ]


@pytest.mark.parametrize("id", ORDER)
def test_every_step_can_be_set(id):
    lesson = Lesson(id)
    for step in lesson.steps:
        lesson.step = step
        assert f'data-step="{step}"' in lesson._frame["html"]


def test_the_traits_follow_a_link_to_another_lesson_and_outlast_a_handout():
    lesson = Lesson("guns")
    for route in ("/lessons/duck?wounds=1", "/lessons/duck/plan"):
        Thumb.on(lesson).open(route)
        assert (lesson.lesson, lesson.exact) == ("duck", Fraction(-225, 32))


@pytest.mark.parametrize(
    "arguments",
    [{"lesson": "gun"}, {"step": "nowhere"}, {"seed": -1}, {"settings": {"deck": 0}}, {"settings": {"k": 1}}],
)
def test_bad_arguments_are_refused_in_persian(arguments):
    with pytest.raises(ValueError, match=r"[آ-ی]"):
        Lesson(**arguments)


def test_a_refused_setting_changes_nothing():
    lesson = Lesson("guns")
    with pytest.raises(ValueError, match="تفنگ"):
        lesson.settings = {"k": 99}
    assert lesson.settings["k"] == 3
