"""A quiz as a single file records it.

Its states hold no earlier mark and no typed text, or there would be no end to them. `export/file.js`
counts the verdicts that it has shown, and puts what was typed in the place of `TYPED`.
"""

import json

from karzar_widgets.courses.exercises import Marking
from karzar_widgets.courses.tutor import Answer
from karzar_widgets.pages.quiz.taking import TakingPage
from karzar_widgets.quizzes.question import NumberQuestion
from karzar_widgets.quizzes.spellings import spellings
from karzar_widgets.quizzes.texts import shown

# For private use, so no author's text can hold it.
TYPED = "\ue000"


class RecordedQuiz(TakingPage):
    # It stands for all the texts that get the same verdict.
    _typed = ""

    @property
    def state(self) -> object:
        outcome, question = self.outcome, self.question
        # Every wrong order is played out alike.
        is_alike = outcome and question and question.is_ordering
        picked = outcome.is_right if outcome and is_alike else [option.value for option in self.picked]
        return super().state, picked, self.draft and self._typed, self.hint

    @property
    def spellings(self) -> str | None:  # type: ignore[override]
        return json.dumps(spellings(self.question)) if isinstance(self.question, NumberQuestion) else None

    def note_answer(self, outcome: Marking) -> None:
        if self.draft:
            self.outcome = outcome._replace(given=[Answer(TYPED, shown(TYPED))])

    def type_number(self, text: str) -> None:
        self._typed, self.draft, self.hint = text, TYPED, None

    def check(self) -> None:
        held, self.draft = self.draft, self._typed if self.draft else ""
        super().check()
        self.draft = held
