"""An author's own questions as a widget."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import traitlets

from karzar_widgets.logs.reading import file_bytes
from karzar_widgets.pages.quiz.taking import TakingPage
from karzar_widgets.quizzes.paper import read_paper, read_toml
from karzar_widgets.ui.storage import Storage
from karzar_widgets.widgets.arguments import public_widget
from karzar_widgets.widgets.portable import Portable

QuizSource = Sequence[Mapping[str, Any]] | Mapping[str, Any] | str | PathLike[str]


@public_widget
class Quiz(Portable):
    """Asks `questions`: a list of dicts, or the path of a TOML file. Each dict is of one of three kinds.

    `{"task": "winner", "position": "iran:12 turan:14 simorgh"}` is judged by the engine.
    `{"odds": "guns", "k": 5, "p": "1/4", "hits": 1}` takes a typed number.
    `{"ask": "…", "options": ["…", "…"], "answer": 2}` is a plain choice, counted from 1.
    """

    answer = traitlets.Dict(None, allow_none=True, read_only=True)
    results = traitlets.List(traitlets.Dict(), read_only=True)

    _page: TakingPage

    def __init__(self, questions: QuizSource) -> None:
        if isinstance(questions, str | PathLike):
            paper = read_toml(file_bytes(Path(questions)))
        else:
            paper = read_paper(questions)
        storage = Storage()
        super().__init__(TakingPage(paper, storage), storage)
        self._show()

    def __repr__(self) -> str:
        return f"Quiz({self._page.length} questions)"

    @property
    def key(self) -> list[Any]:
        """The right answer to each question."""
        return [question.key for question in self._page.paper.questions]

    def _copy_traits(self) -> None:
        page = self._page
        answered = zip(page.paper.questions, page.first_answers.given(), strict=True)
        results = [
            {
                "question": number,
                "answer": question.plain(given) if given else None,
                "correct": question.is_right(given) if given else None,
            }
            for number, (question, given) in enumerate(answered, 1)
        ]
        # Observers run only once both are up to date.
        with self.hold_trait_notifications():
            self.set_trait("results", results)
            self.set_trait("answer", page.last_answer)
