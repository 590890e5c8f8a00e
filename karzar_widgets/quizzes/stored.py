"""The one quiz that a browser keeps, and the first answers given to it."""

import json
from hashlib import blake2s

from karzar_widgets.courses.tutor import Answer
from karzar_widgets.quizzes.paper import VERSION, Paper, read_paper
from karzar_widgets.quizzes.question import Data, Question
from karzar_widgets.ui.slot import Format, Slot
from karzar_widgets.ui.storage import Storage

PAPER = Format(VERSION, lambda data: read_paper(data, may_be_empty=True), Paper.data)


def _read_answers(data: Data) -> dict[str, list[str]]:
    return {name: list(map(str, values)) for name, values in data["first"].items()}


ANSWERS = Format(1, _read_answers, lambda first: {"first": first})


def paper_slot(storage: Storage) -> Slot[Paper]:
    return Slot(storage, "quiz", PAPER)


def add_question(storage: Storage, data: Data) -> None:
    slot = paper_slot(storage)
    slot.save((slot.load() or Paper()).with_question(data))


def holds_position(storage: Storage, position: str) -> bool:
    """The lab asks at every tap, so the questions are not read."""
    return json.dumps(position, ensure_ascii=False) in (paper_slot(storage).text or "")


class FirstAnswers:
    """Keeps what was given, and no mark: the question judges it again. An edited question starts afresh."""

    def __init__(self, storage: Storage, paper: Paper) -> None:
        self._slot = Slot(storage, "quiz-answers", ANSWERS)
        self._questions = paper.questions
        self._names = [_name(question, paper.questions[:at]) for at, question in enumerate(paper.questions)]

    def given(self) -> list[list[Answer]]:
        """For each question. It is empty for one that has had no answer."""
        first = self._slot.load() or {}
        pairs = zip(self._questions, self._names, strict=True)
        return [question.given(first.get(name, [])) for question, name in pairs]

    def marks(self) -> list[bool | None]:
        pairs = zip(self._questions, self.given(), strict=True)
        return [question.is_right(given) if given else None for question, given in pairs]

    def note(self, at: int, given: list[Answer]) -> None:
        first = {name: values for name, values in (self._slot.load() or {}).items() if name in self._names}
        self._slot.save({self._names[at]: [answer.value for answer in given]} | first)

    def clear(self) -> None:
        self._slot.clear()


def _name(question: Question, earlier: tuple[Question, ...]) -> str:
    copies = sum(other.data == question.data for other in earlier)
    return blake2s(ascii((question.data, copies)).encode(), digest_size=6).hexdigest()
