"""A quiz, one question at a time, and then its marks and its printed sheet."""

from collections.abc import Iterator
from copy import copy
from typing import Any, Self

from karzar_widgets.content.wording import text_file
from karzar_widgets.courses.exercises import Marking
from karzar_widgets.quizzes.paper import Paper
from karzar_widgets.quizzes.stored import FirstAnswers
from karzar_widgets.quizzes.walk import PaperWalk
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.storage import Storage


class TakingPage(PaperWalk):
    template = "quiz/taking.html"
    styles = ("walk", "quiz")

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
