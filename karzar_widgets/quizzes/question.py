"""What every question offers, and the two kinds that need no table: a plain choice, and a number to type."""

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import Any, ClassVar

from markupsafe import Markup

from karzar_widgets.content.wording import fill, text_file
from karzar_widgets.courses.exercises import Marking, Moment
from karzar_widgets.courses.tutor import Answer
from karzar_widgets.games.checks import as_whole
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.lessons.judging import WantedNumber, read_number
from karzar_widgets.odds.questions import QUESTIONS
from karzar_widgets.persian import fractions
from karzar_widgets.quizzes.texts import check_keys, read_name, read_options, read_text, shown

Data = dict[str, Any]
# A longer fraction says less to a reader than its decimals do.
LARGEST_SHOWN = 10**6


class Question(ABC):
    """It checks its data when it is made, and never changes, so that visitors can share it."""

    kind: ClassVar[str]
    # What a file keeps: the author's keys, tidied.
    data: Data
    options: list[Answer]
    is_ordering = False
    moment: Moment | None = None

    def __init__(self, data: Data) -> None:
        self.data = data | {key: read_text(key, data[key]) for key in ("ask", "explain") if key in data}
        self.tried: dict[str, Moment] = {}

    @property
    def sentence(self) -> Markup:
        return shown(self.data["ask"])

    @property
    def explanation(self) -> Markup | None:
        return shown(self.data["explain"]) if "explain" in self.data else None

    @property
    def key(self) -> Any:
        """The right answer as plain data, or a list if there are several."""
        right = [self.plain([option]) for option in self.right_options()]
        return right[0] if len(right) == 1 else right

    def given(self, values: list[str]) -> list[Answer]:
        """The answer that these values of its controls stand for. It is empty if they stand for none."""
        return [option for value in values for option in self.options if option.value == value]

    @abstractmethod
    def plain(self, given: list[Answer]) -> Any:
        """An answer in the form of `key`."""

    @abstractmethod
    def right_options(self) -> list[Answer]: ...

    def is_right(self, given: list[Answer]) -> bool:
        right = self.right_options()
        return given == right if self.is_ordering else given[0] in right

    def judge(self, given: list[Answer]) -> Marking:
        return Marking(self.is_right(given), given, ())


class ChoiceQuestion(Question):
    kind = "choice"

    def __init__(self, data: Data) -> None:
        check_keys(data, ("ask", "options", "answer"), ("explain",))
        super().__init__(data)
        texts, number = read_options(data["options"]), as_whole(data["answer"])
        if number is None or not 1 <= number <= len(texts):
            raise Refusal("quiz_answer", "answer", given=data["answer"], high=len(texts))
        self.data |= {"options": texts, "answer": number}
        self.options = [Answer(str(nth), shown(text)) for nth, text in enumerate(texts, 1)]

    def plain(self, given: list[Answer]) -> int:
        return int(given[0].value)

    def right_options(self) -> list[Answer]:
        return [self.options[self.data["answer"] - 1]]


class NumberQuestion(Question):
    kind = "number"

    def __init__(self, data: Data) -> None:
        if (name := read_name(data["odds"])) not in QUESTIONS:
            raise Refusal("odds_unknown_question", "odds", given=data["odds"], known=list(QUESTIONS))
        asked = QUESTIONS[name]
        names = [key.name for key in asked.keys]
        check_keys(data, ("odds", *names), ("ask", "explain"))
        super().__init__(data)
        self.values = asked.read({key: data[key] for key in names})
        self.exact = asked.model(**self.values)
        self.data |= {"odds": name} | {key: _written(value) for key, value in self.values.items()}
        self.options = []

    @property
    def sentence(self) -> Markup:
        if "ask" in self.data:
            return super().sentence
        return fill(text_file("quiz")["odds"][self.data["odds"]], **self.values)

    @property
    def key(self) -> Fraction:
        return self.exact

    def verdict(self, text: str) -> str:
        """Either "right", "wrong", or a key of `[hints]` in `content/quiz.toml`, which costs no mark."""
        wanted = WantedNumber(self.exact, {}, "number")
        kind = wanted.judge(text).kind
        if kind in ("right", "rough", "unreadable"):
            return kind
        is_percentage = 0 < self.exact <= 1 and "/" not in text and wanted.judge(f"{text}%").kind == "right"
        return "percent" if is_percentage else "wrong"

    def given(self, values: list[str]) -> list[Answer]:
        return [Answer(text, shown(text)) for text in values[:1] if read_number(text)]

    def plain(self, given: list[Answer]) -> Fraction:
        typed = read_number(given[0].value)
        assert typed
        return typed.value

    def is_right(self, given: list[Answer]) -> bool:
        return self.verdict(given[0].value) == "right"

    def right_options(self) -> list[Answer]:
        exact, decimals = self.exact, fractions.rounded(self.exact, 4)
        about = decimals if (exact * 10**4).denominator == 1 else "حدود " + decimals
        if 1 < exact.denominator < LARGEST_SHOWN:
            return [Answer("", fractions.stacked(exact) + " (" + about + ")")]
        return [Answer("", about)]


def _written(value: object) -> object:
    return str(value) if isinstance(value, Fraction) else list(value) if isinstance(value, tuple) else value
