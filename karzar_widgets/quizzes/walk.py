"""A walk through a quiz's questions, as a learner takes it alone or a live room with its class."""

from markupsafe import Markup

from karzar_widgets.content.wording import text_file
from karzar_widgets.lessons.judging import LONGEST_TYPED
from karzar_widgets.quizzes.paper import Paper
from karzar_widgets.quizzes.question import NumberQuestion, Question
from karzar_widgets.ui.actions import action
from karzar_widgets.walk.page import Walk


class PaperWalk(Walk):
    paper: Paper
    question: Question | None
    longest_typed = LONGEST_TYPED
    # For a single file: the JSON of what may be typed into the open question.
    spellings: str | None = None
    # What has been typed, and the hint that it got in place of a mark.
    draft: str
    hint: str | None

    def open_screen(self) -> None:
        self.question = self.paper.questions[self.at] if self.at < self.length else None
        self.moment = self.question.moment if self.question else None

    def opening_sentence(self) -> Markup:
        assert self.question
        return self.question.sentence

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
