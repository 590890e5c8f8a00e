"""A lesson as a room runs it."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from urllib.parse import parse_qsl

from markupsafe import Markup, escape

from karzar_widgets.blackboard.opening import open_lesson
from karzar_widgets.blackboard.page import LessonPage
from karzar_widgets.charts import rooms as charts
from karzar_widgets.charts.lessons import Plot
from karzar_widgets.content.wording import fill, text_file
from karzar_widgets.lessons.model import LessonModel, LessonStep, Prediction
from karzar_widgets.odds.duel import Duel
from karzar_widgets.pages.room.agenda import LOBBY, MATCH, POOL, Agenda, ClassQuestion
from karzar_widgets.ui.storage import Storage

QUESTIONS = ("predict", "check")
MATCH_LESSON = "bluff"
# What a lone learner does in place of the pooled trials and the match.
SOLITARY = ("try", "calm", "reader", "results")
# Kinds of step that the first release lacked, oldest first. See `Agenda.numbers`.
ADDED_KINDS = ("picture", "sandbox")


class LessonQuestion(ClassQuestion):
    """A prediction, or a closing question. An answer is the text that its control sends."""

    def __init__(self, lesson: LessonModel, step: LessonStep) -> None:
        self.lesson, self.nth = lesson, step.nth or 0
        self.is_prediction = step.kind == "predict"
        self._text = lesson.text["predictions" if self.is_prediction else "checks"][self.nth]

    @cached_property
    def asked(self) -> Prediction:
        if self.is_prediction:
            return self.lesson.asked[self.nth]
        options = tuple(map(str, range(len(self._text["options"]))))
        return Prediction(self.lesson.start, options[self._text["right"] - 1], options=options)

    def read(self, text: str) -> str | None:
        guess = self.asked.read(text)
        return None if guess is None else self.asked.position(guess)

    @property
    def wording(self) -> Markup:
        return self._say(self._text["ask"])

    @property
    def options(self) -> Sequence[str]:
        return self.asked.options

    @property
    def key(self) -> Markup:
        answer = self.asked.answer
        return self.label(answer) if isinstance(answer, str) else escape(self.asked.write(answer))

    def is_right(self, answer: str) -> bool:
        guess = self.asked.read(answer)
        return guess is not None and self.asked.is_near(guess)

    def label(self, answer: str) -> Markup:
        if isinstance(guess := self.asked.read(answer), Fraction):
            return escape(self.asked.write(guess))
        options = self._text["options"]
        return self._say(options[answer] if self.is_prediction else options[int(answer)][0])

    def gist(self, answer: str) -> Markup:
        guess, right = self.asked.read(answer), self.asked.answer
        if isinstance(guess, Fraction) and isinstance(right, Fraction):
            return fill(text_file("room")["mistakes"]["high" if guess > right else "low"])
        return self.label(answer)

    def misconception(self, answer: str) -> Markup:
        """A prediction has none of its own, and the lesson's is that of its first."""
        if not self.is_prediction:
            return self._say(self._text["options"][int(answer)][1])
        usual = self.lesson.say(self.lesson.text["misconception"], self.lesson.start)
        return Markup() if self.nth else fill(text_file("room")["mistakes"]["usual"], usual=usual)

    def plain(self, answer: str) -> str | float:
        guess = self.asked.read(answer)
        return float(guess) if isinstance(guess, Fraction) else super().plain(answer)

    @property
    def plain_key(self) -> str | float:
        answer = self.asked.answer
        return float(answer) if isinstance(answer, Fraction) else super().plain_key

    def _say(self, source: str) -> Markup:
        return self.lesson.say(source, self.asked.settings)

    def plot(self, askings: list[list[str]]) -> Plot:
        asked, words = self.asked, text_file("room")["guesses"]
        if isinstance(asked.answer, str):
            picks = [list(map(asked.options.index, guesses)) for guesses in askings]
            names = [self.label(option).striptags() for option in asked.options]
            return charts.votes(words, picks, names, asked.options.index(asked.answer))
        positions = [list(map(int, guesses)) for guesses in askings]
        scale = range(asked.low, asked.high + 1)
        return charts.histogram(words, positions, scale, asked.step, asked.answer, asked.write)


def _class_steps(lesson: LessonModel) -> Iterator[LessonStep]:
    """The trials and the match come after the reveals, which they would otherwise give away."""
    yield LOBBY
    steps = [step for step in lesson.steps if step.kind not in SOLITARY]
    # Guesses that a lesson takes back to back each come up again, already revealed.
    together = {step for two in pairwise(steps) if two[0].kind == two[1].kind == "predict" for step in two}
    for step in steps:
        if step.kind == "reveal" and (asked := LessonStep("predict", step.nth)) in together:
            yield asked
        if step.kind != "thousand":
            yield step
        else:
            yield from (MATCH, POOL) if lesson.id == MATCH_LESSON else (POOL,)


def _age(step: LessonStep) -> int:
    return ADDED_KINDS.index(step.kind) if step.kind in ADDED_KINDS else -1


class LessonAgenda(Agenda):
    """`link` is the lesson's own, with the teacher's settings."""

    def __init__(self, link: str) -> None:
        path, _, query = link.partition("?")
        self._keys = dict(parse_qsl(query))
        opened = open_lesson(path.rpartition("/")[2], self._keys, Storage())
        self.lesson, self.settings, self.showing = opened.lesson, opened.settings, opened.showing
        self.steps = list(_class_steps(self.lesson))
        # What the database calls each step. Added kinds count on from the end, so no stored number moves.
        by_age = sorted(range(len(self.steps)), key=lambda at: _age(self.steps[at]))
        self.numbers = [by_age.index(at) for at in range(len(self.steps))]
        words = text_file("room")["lesson"]
        self.title, self.emblem = self.lesson.text["title"], self.lesson.text["art"]
        self.heading = fill(words["heading"], number=opened.number)
        self.home, self.onward = link, (words["onward"], self.showing._replace(projector=False).route())

    def question(self, step: LessonStep) -> LessonQuestion | None:
        return LessonQuestion(self.lesson, step) if step.kind in QUESTIONS else None

    @property
    def games(self) -> list[str]:
        left_out = text_file("lessons/balloons")["left_out"] if self.showing.balloons else ()
        return [game for game in super().games if game not in left_out]

    def retell(self, text: str) -> str:
        return self.showing.retell(text)

    def phase(self, step: LessonStep) -> str:
        return str(text_file("room")["phases"].get(step.kind) or self.lesson.phase(step))

    @property
    def estimated(self) -> str:
        """What the pooled trials measure."""
        return self.lesson.say(self.lesson.text["trial"]["estimate"], self.settings).striptags()

    @property
    def duel(self) -> Duel:
        return Duel(*(self.settings[key] for key in ("n", "b", "prize", "wound")))

    def page_at(
        self, step: LessonStep, keys: Mapping[str, str], notes: Storage, projector: bool
    ) -> LessonPage:
        """The lesson's own page draws whatever a room does not."""
        shown = step if step in self.lesson.steps else self.lesson.steps[0]
        is_reload = keys.get("step") == step.id == shown.id
        # The notes belong to this room, so a projector too keeps them as a learner's own.
        place = {"step": shown.id, "projector": "0"}
        page = open_lesson(self.lesson.id, {**(keys if is_reload else self._keys), **place}, notes)
        if not is_reload:
            page.recall()
        page.showing = self.showing._replace(projector=projector)
        return page
