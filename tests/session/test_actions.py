"""Typed actions, and the one guard on taps."""

import re
from typing import Literal

import pytest

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.session.session import Session
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.page import Page
from karzar_widgets.ui.rendering import PACKAGE, SHARED_FOLDERS, SIDE_FOLDERS, TEMPLATES
from tests.support.thumb import Thumb

CONTROLS = """<div data-page="/quiz">
<button {{ action(page.answer, option=1) }}></button><button {{ action(page.answer, 2) }}></button>
<button {{ action(page.answer, 3) }} disabled></button>
<button {{ action(page.next) }}></button><button {{ action(page.set_pace, "fast", true) }}></button>
<input {{ field(page.name, 1) }}><button {{ action(page.spoil) }}></button>
<i {{ draggable(page.swap, 1) }}></i><i {{ draggable(page.swap, 2) }}></i>
</div>"""


class Quiz(Page):
    route = "/quiz"
    styles = ()

    def __init__(self, source=CONTROLS):
        self.source, self.question, self.heard = source, 0, []

    @property
    def context(self):
        return self.question

    def render(self, uid, in_app, back=None):
        return TEMPLATES.from_string(self.source).render(page=self)

    @action(answer=True)
    def answer(self, option: int):
        self.heard.append((self.question, option))
        self.question += option == 1

    @action
    def next(self):
        self.question += 1

    @action("pace", anytime=True)
    def set_pace(self, pace: Literal["slow", "fast"], on: bool):
        self.heard.append((pace, on))

    @action
    def name(self, seat: int, text: str):
        self.heard.append((seat, text))

    @action
    def swap(self, held: int, onto: int):
        self.heard.append((held, onto))

    @action
    def spoil(self):
        raise Refusal("long_link")

    @action
    def hidden(self):
        self.heard.append("hidden")


@pytest.fixture
def thumb():
    thumb = Thumb()
    thumb.session = Session(Quiz())
    return thumb.refresh()


def test_arguments_arrive_with_their_types(thumb):
    thumb.tap("pace").type("name", 1, 'a:b,"c"').drag("swap", 2, 1)
    assert thumb.page.heard == [("fast", True), (1, 'a:b,"c"'), (2, 1)]


@pytest.mark.parametrize(
    "control",
    [
        "page.render",
        "page.answer",
        "page.answer, 'one'",
        "page.answer, opton=1",
        "page.set_pace, 'quick', true",
    ],
)
def test_a_template_with_a_wrong_method_or_argument_fails(control):
    with pytest.raises(TypeError):
        Quiz(f"{{{{ action({control}) }}}}").render("kz", True)


def test_two_equal_taps_both_count_while_the_context_stays(thumb):
    assert thumb.double_tap("answer", 2).page.heard == [(0, 2), (0, 2)]


def test_a_double_tap_answers_one_question_and_nothing_is_said(thumb):
    assert (thumb.double_tap("answer", 1).page.heard, thumb.notice) == ([(0, 1)], None)


def test_an_answer_that_comes_late_is_dropped_and_the_learner_is_told(thumb):
    late, pace = thumb.aim("answer", 2), thumb.aim("pace")
    assert "ثبت نشد" in thumb.tap("next").send(**late).notice
    assert (thumb.send(**pace).page.heard, thumb.notice) == ([("fast", True)], None)


@pytest.mark.parametrize(
    "tap",
    [
        {"action": "hidden"},
        {"action": "render"},
        {"action": "tick"},
        {"action": "answer", "value": "3"},
        {"action": "answer", "value": "4"},
        {"action": "answer"},
        {"action": "answer", "value": "1", "text": "1"},
        {"action": "name", "value": "1"},
        {"action": "swap", "value": "1", "text": "3"},
        {"action": "pace", "value": "[" * 9999},
    ],
)
def test_only_what_the_screen_offers_is_taken(thumb, tap):
    assert thumb.send(**tap).page.heard == []


def test_a_refusal_that_the_page_does_not_show_becomes_a_notice_once(thumb):
    assert thumb.tap("spoil").notice == thumb.page.problem is not None
    assert thumb.tap("next").notice is None


def test_no_template_writes_an_action_by_hand():
    """But for links, `close`, what the browser does by itself, and the released `name-N`."""
    by_hand = r'<(?!a )[^<>]* data-action="(?!close"|print"|fullscreen"|share"|share-text"|name-)'
    files = [
        file
        for folder in ("pages", *SIDE_FOLDERS, *SHARED_FOLDERS)
        for file in (PACKAGE / folder).rglob("*.html")
    ]
    assert [str(file) for file in files if re.search(by_hand, file.read_text())] == []
