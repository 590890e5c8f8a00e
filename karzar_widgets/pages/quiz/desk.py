"""Where a teacher loads a quiz, puts its questions in order, and takes it away."""

from contextlib import suppress
from itertools import product

from karzar_widgets.content.wording import text_file
from karzar_widgets.games.position import replaced
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.quizzes.paper import Paper, read_paper, read_question, read_toml
from karzar_widgets.quizzes.question import Data, Question
from karzar_widgets.quizzes.stored import PAPER, paper_slot
from karzar_widgets.quizzes.table_question import TASKS, TableQuestion, choices
from karzar_widgets.quizzes.texts import LONGEST, read_text
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.files import Upload
from karzar_widgets.ui.history import StoredHistory
from karzar_widgets.ui.page import Page
from karzar_widgets.ui.storage import Storage


class DeskPage(Page):
    template = "quiz/desk.html"
    route = "/quiz"
    longest_title = LONGEST["title"]
    # The question whose dialog is open, and what else its position could ask.
    changing = 0
    others: tuple[Question, ...] = ()

    def __init__(self, storage: Storage) -> None:
        self.slot = paper_slot(storage)
        self._load()

    def _load(self) -> None:
        self.paper = self.slot.load() or Paper()
        self.history = StoredHistory(self.slot.storage, "quiz-undo", PAPER.text, PAPER.parse)
        self.history.recall(self.paper)

    def refresh(self) -> None:
        if self.slot.is_stale:
            self._load()
            self.dialog = None

    @property
    def context(self) -> object:
        return [question.data for question in self.paper.questions], self.dialog and self.changing

    def kind_name(self, question: Question) -> str:
        if isinstance(question, TableQuestion):
            return str(question.task["name"])
        return str(text_file("quiz")["kinds"][question.kind])

    def can_change(self, question: Question) -> bool:
        """One that the lab made, whose wording is still ours."""
        return bool(question.moment and "built" in question.moment.script and "ask" not in question.data)

    def _change(self, paper: Paper) -> None:
        if paper.data() != self.paper.data():
            self.history.push(self.paper)
            self._keep(paper)

    def _keep(self, paper: Paper) -> None:
        self.paper = paper
        self.slot.save(paper)
        self.history.save(paper)

    @action(anytime=True)
    def load(self, file: Upload) -> None:
        self._change(read_toml(file.data))

    @action
    def example(self) -> None:
        self._change(read_paper(text_file("quiz-example")))

    @action("title", anytime=True)
    def set_title(self, text: str) -> None:
        self._change(self.paper._replace(title=read_text("title", text) if text.strip() else ""))

    @action
    def remove(self, at: int) -> None:
        questions = self.paper.questions
        self._change(self.paper._replace(questions=questions[:at] + questions[at + 1 :]))

    @action
    def move_up(self, at: int) -> None:
        questions = list(self.paper.questions)
        questions.insert(at - 1, questions.pop(at))
        self._change(self.paper._replace(questions=tuple(questions)))

    @action
    def clear(self) -> None:
        self._change(Paper())

    @action(anytime=True)
    def undo(self) -> None:
        self._keep(self.history.pop())

    @action
    def change(self, at: int) -> None:
        self.changing, self.others, self.dialog = at, _askings(self.paper.questions[at]), "change"

    @action(closes=True)
    def ask(self, nth: int) -> None:
        self._change(
            self.paper._replace(questions=replaced(self.paper.questions, self.changing, self.others[nth]))
        )


def _askings(question: Question) -> tuple[Question, ...]:
    """Every question that the same position can answer."""
    assert question.moment
    played, found = question.moment.played, []
    kept: Data = {key: question.data[key] for key in ("position", "rulings") if key in question.data}
    for name, task in TASKS.items():
        if played.game in task["games"]:
            keys = [key for key in task.get("takes", ()) if key != "nth"]
            ranges = (choices(task, key)[: len(played.names) if key == "seat" else None] for key in keys)
            for values in product(*ranges):
                with suppress(Refusal):
                    found.append(
                        read_question({"task": name, **kept, **dict(zip(keys, values, strict=True))})
                    )
    return tuple(found)
