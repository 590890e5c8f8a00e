"""A whole quiz, read from plain data or a TOML file and written back. docs/quiz.md has the format."""

import json
import re
import tomllib
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from karzar_widgets.content.problems import explain
from karzar_widgets.games.checks import MAX_DEPTH, as_whole, plain_data
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.reading import MAX_BYTES, decoded
from karzar_widgets.quizzes.question import ChoiceQuestion, Data, NumberQuestion, Question
from karzar_widgets.quizzes.table_question import TableQuestion
from karzar_widgets.quizzes.texts import check_keys, read_text

VERSION = 1
MOST_QUESTIONS = 50


class Paper(NamedTuple):
    title: str = ""
    questions: tuple[Question, ...] = ()

    def data(self) -> Data:
        title = {"title": self.title} if self.title else {}
        return {"format": VERSION, **title, "questions": [question.data for question in self.questions]}

    def toml(self) -> str:
        head = self.data()
        tables = ["\n[[questions]]\n" + _pairs(question, "\n") + "\n" for question in head.pop("questions")]
        return _pairs(head, "\n") + "\n" + "".join(tables)

    def with_question(self, data: Data) -> "Paper":
        _check_length(len(self.questions) + 1)
        return self._replace(questions=(*self.questions, read_question(data)))


def read_toml(content: bytes) -> Paper:
    if len(content) > MAX_BYTES:
        raise Refusal("too_large")
    if (text := decoded(content)) is None:
        raise Refusal("not_text")
    try:
        data = tomllib.loads("\n".join(text.splitlines()))
    except RecursionError:
        raise Refusal("too_deep", most=MAX_DEPTH) from None
    except ValueError as error:
        place = re.search(r"line (\d+), column (\d+)", str(error))
        line, column = map(int, place.groups()) if place else (0, 0)
        raise Refusal("quiz_not_toml", line=line, column=column) from None
    return read_paper(plain_data(data))


def read_paper(data: object, may_be_empty: bool = False) -> Paper:
    """Takes a list of questions, or all that a file holds."""
    data = data if isinstance(data, dict) else {"questions": data}
    version = as_whole(data.get("format", VERSION))
    if version is None or version < 1:
        raise Refusal("bad_format", "format", given=data["format"])
    if version > VERSION:
        raise Refusal("quiz_newer", "format", given=version)
    check_keys(data, (), ("format", "title", "questions"))
    entries = data.get("questions", [])
    if not isinstance(entries, list):
        raise Refusal("wrong_type", "questions", given=entries, wanted="list")
    if not (entries or may_be_empty):
        raise Refusal("quiz_empty", "questions")
    _check_length(len(entries))
    title = read_text("title", data["title"]) if data.get("title", "") != "" else ""
    return Paper(title, tuple(map(_numbered_question, range(len(entries)), entries)))


def read_question(entry: object) -> Question:
    if not isinstance(entry, dict):
        raise Refusal("wrong_type", given=entry, wanted="object")
    # A data frame's row has an empty cell for each key of the other kinds.
    data = {key: value for key, value in entry.items() if value is not None}
    text = None
    with suppress(TypeError, ValueError):
        text = json.dumps(data)
    return _remembered(text) if text else _question(data)


@lru_cache(maxsize=4 * MOST_QUESTIONS)
def _remembered(text: str) -> Question:
    """The stored quiz is read again whenever one of its pages opens."""
    return _question(json.loads(text))


def _question(data: Data) -> Question:
    if "task" in data and "odds" in data:
        raise Refusal("quiz_kind")
    if "task" in data or "odds" in data:
        if "answer" in data:
            raise Refusal("quiz_no_answer_needed", "answer")
        return TableQuestion(data) if "task" in data else NumberQuestion(data)
    if "position" in data:
        raise Refusal("missing_key", "task", given="task")
    if "options" in data or "answer" in data:
        return ChoiceQuestion(data)
    raise Refusal("quiz_kind")


def _numbered_question(at: int, entry: object) -> Question:
    try:
        return read_question(entry)
    except Refusal as refusal:
        cause = explain(refusal)
        # A reader of `odds` says "here", and leaves the key to the place.
        if refusal.code.startswith("odds_") and refusal.path:
            cause = f"کلید {refusal.path[0]}: {cause}"
        raise Refusal("quiz_question", "questions", at, *refusal.path, number=at + 1, cause=cause) from None


def _check_length(length: int) -> None:
    if length > MOST_QUESTIONS:
        raise Refusal("quiz_too_long", "questions", given=length, most=MOST_QUESTIONS)


def _pairs(table: Data, between: str) -> str:
    """A checked question holds only printable text, numbers and lists, which TOML writes as JSON does."""

    def written(value: object) -> str:
        if isinstance(value, dict):
            return f"{{ {_pairs(value, ', ')} }}"
        return json.dumps(value, ensure_ascii=False)

    return between.join(
        f"{key if re.fullmatch('[a-z]+', key) else written(key)} = {written(value)}"
        for key, value in table.items()
    )
