"""A quiz, one question at a time, and then its marks and its printed sheet."""

from collections.abc import Iterator
from copy import copy
from typing import Any, Self

from markupsafe import Markup

from karzar_widgets.content.wording import text_file
from karzar_widgets.courses.exercises import Marking
from karzar_widgets.lessons.judging import LONGEST_TYPED
from karzar_widgets.quizzes.paper import Paper
from karzar_widgets.quizzes.question import NumberQuestion, Question
from karzar_widgets.quizzes.stored import FirstAnswers
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.storage import Storage
from karzar_widgets.walk.page import Walk


class TakingPage(Walk):
    template = "quiz/taking.html"
    styles = ("walk", "quiz")
    question: Question | None
    longest_typed = LONGEST_TYPED
    # For a single file: the JSON of what may be typed into the open question.
    spellings: str | None = None
    # What has been typed, and the hint that it got in place of a mark.
    draft: str
    hint: str | None

    def __init__(self, paper: Paper, storage: Storage, at: int = 0, shows_sheet: bool = False) -> None:
        self.paper, self.shows_sheet = paper, shows_sheet
        self.title, self.length = paper.title or text_file("quiz")["untitled"], len(paper.questions)
        self.first_answers = FirstAnswers(storage, paper)
        self.last_answer: dict[str, Any] | None = None
        self.go_to(at)

    @property
    def route(self) -> str:
        return "/quiz/sheet" if self.shows_sheet else f"/quiz/take?at={self.at}"

    @property
    def context(self) -> object:
        return self.question and self.question.data, self.at, self.outcome and self.beat

    def open_screen(self) -> None:
        self.question = self.paper.questions[self.at] if self.at < self.length else None
        self.moment = self.question.moment if self.question else None

    def opening_sentence(self) -> Markup:
        assert self.question
        return self.question.sentence

    def note_answer(self, outcome: Marking) -> None:
        assert self.question
        self.first_answers.note(self.at, outcome.given)
        answer = self.question.plain(outcome.given)
        self.last_answer = {"question": self.at + 1, "answer": answer, "correct": outcome.is_right}

    def each_question(self) -> Iterator[Self]:
        """The page as it asks each one, for the sheet."""
        for at in range(self.length):
            twin = copy(self)
            twin.go_to(at)
            yield twin

    def retry(self) -> None:
        super().retry()
        self.draft, self.hint = "", None

    @action("type", recorded=True)
    def type_number(self, text: str) -> None:
        self.draft, self.hint = text[: LONGEST_TYPED + 1], None

    @action(answer=True, recorded=True)
    def check(self) -> None:
        assert isinstance(self.question, NumberQuestion)
        verdict = self.question.verdict(self.draft)
        self.hint = text_file("quiz")["hints"].get(verdict)
        if not self.hint:
            self.mark(self.question.given([self.draft]))

    @action(anytime=True, recorded=True)
    def jump(self, at: int) -> None:
        self.shows_sheet = False
        self.go_to(at)

    @action(recorded=True)
    def restart(self) -> None:
        self.first_answers.clear()
        self.go_to(0)

    @action("sheet", recorded=True)
    def show_sheet(self) -> None:
        self.shows_sheet = True
