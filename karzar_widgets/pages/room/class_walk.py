"""One screen of a chapter, a path or a quiz in a room, where an answer is judged only at the reveal."""

from collections.abc import Sequence
from copy import copy

from markupsafe import Markup, escape

from karzar_widgets.content.rulebook import Entry, find_book
from karzar_widgets.content.wording import fill, text_file
from karzar_widgets.courses.exercises import Marking
from karzar_widgets.courses.syllabus import Script
from karzar_widgets.courses.tutor import Answer
from karzar_widgets.lessons.judging import WantedNumber
from karzar_widgets.pages.room.agenda import ClassQuestion, Stage
from karzar_widgets.persian.fractions import stacked
from karzar_widgets.quizzes.paper import Paper
from karzar_widgets.quizzes.question import NumberQuestion, Question
from karzar_widgets.quizzes.walk import PaperWalk
from karzar_widgets.ui.actions import action
from karzar_widgets.walk.page import Walk
from karzar_widgets.walk.scripts import ScriptWalk

# Between the values of an ordering, in the text of an answer. No value has a second line.
BETWEEN = "\n"


class ClassWalk(Stage, Walk):
    """Its actions only rebind attributes, so a `copy` is a screen of its own."""

    length = 1
    # What this phone has answered.
    given: Sequence[Answer] = ()
    # What an author adds to a question, and to its answer.
    terms: Sequence[str] = ()
    explanation: Markup | None = None
    _handed_in = ""

    def read(self, answer: str) -> list[Answer]:
        options = self.question.options if self.question else []
        return [option for value in answer.split(BETWEEN) for option in options if option.value == value]

    def mark(self, given: list[Answer]) -> None:
        self._handed_in, self.picked = BETWEEN.join(each.value.replace(BETWEEN, " ") for each in given), []

    def note_answer(self, outcome: Marking) -> None:
        return

    def take_answer(self) -> str:
        answer, self._handed_in = self._handed_in, ""
        return answer

    def follow(self, answer: str, is_revealed: bool) -> None:
        """The projector, and a phone that gave no answer, are shown the right one."""
        before, self.given = self.given, self.read(answer)
        if self.outcome and (self.given != before or not is_revealed):
            self.retry()
        if self.question and is_revealed and not self.outcome:
            self.picked, self.outcome = [], self.question.judge(self.given or self.question.right_options())
            self.beat = self._last_beat

    def turn_to_its_rule(self) -> Entry:
        """The last step only gives the result, so this goes back to the rule that the question tests."""
        assert self.moment and self.outcome
        if self.because or not (tested := self.moment.script.get("rule")):
            return self.rule
        steps = enumerate(self.outcome.steps)
        self.beat = next((at for at, step in steps if step.event.rule == tested), self.beat)
        return find_book(self.kit.text.book).entries[tested]

    @action
    def replay(self) -> None:
        self.beat = 0 if self.is_played_out else self.beat + 1


class CourseScreen(ClassWalk, ScriptWalk):
    def __init__(self, book: str, script: Script) -> None:
        self.book, self.script = book, script
        self.go_to(0)

    def script_at(self, at: int) -> Script:
        return self.script


class QuizScreen(ClassWalk, PaperWalk):
    def __init__(self, question: Question) -> None:
        self.paper = Paper(questions=(question,))
        self.terms, self.explanation = getattr(question, "terms", ()), question.explanation
        self.go_to(0)

    def read(self, answer: str) -> list[Answer]:
        return self.paper.questions[0].given(answer.split(BETWEEN))


class WalkQuestion(ClassQuestion):
    def __init__(self, screen: ClassWalk) -> None:
        assert screen.question
        self._screen, self._asked = screen, screen.question

    @property
    def wording(self) -> Markup:
        return self._screen.opening_sentence()

    @property
    def options(self) -> Sequence[str]:
        return [] if self._asked.is_ordering else [option.value for option in self._asked.options]

    @property
    def has_second_try(self) -> bool:
        return len(self._asked.options) != 2

    @property
    def key(self) -> Markup:
        between = "، " if self._asked.is_ordering else " یا "
        return Markup(between).join(option.label for option in self._asked.right_options())

    def is_right(self, answer: str) -> bool:
        given = self._screen.read(answer)
        return bool(given) and self._asked.judge(given).is_right

    def label(self, answer: str) -> Markup:
        return Markup("، ").join(each.label for each in self._screen.read(answer))

    def gist(self, answer: str) -> Markup:
        """One number may be typed in many ways."""
        if isinstance(self._asked, NumberQuestion):
            return escape(stacked(self._asked.plain(self._screen.read(answer))))
        return self.label(answer)

    def misconception(self, answer: str) -> Markup:
        """On a table, it is the rule that decides that answer, and what the engine says of it."""
        words, screen = text_file("room")["mistakes"], copy(self._screen)
        screen.follow(answer, is_revealed=True)
        lines = []
        if screen.moment:
            rule = screen.turn_to_its_rule()
            lines = [fill(words["rule"], rule=rule.title), screen.sentence]
        if self._is_complement(answer):
            lines.append(fill(words["complement"]))
        return Markup(" ").join(filter(None, [*lines, screen.explanation]))

    def _is_complement(self, answer: str) -> bool:
        if not (isinstance(self._asked, NumberQuestion) and 0 < self._asked.exact < 1):
            return False
        return WantedNumber(1 - self._asked.exact, {}, "chance").judge(answer).kind == "right"
