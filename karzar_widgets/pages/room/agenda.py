"""A lesson as a room runs it: its steps, and the questions that the class answers."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import parse_qsl

from karzar_widgets.blackboard.opening import open_lesson
from karzar_widgets.blackboard.page import LessonPage
from karzar_widgets.charts import rooms as charts
from karzar_widgets.charts.lessons import Plot
from karzar_widgets.content.wording import text_file
from karzar_widgets.lessons.model import LessonModel, LessonStep, Prediction
from karzar_widgets.odds.duel import Duel
from karzar_widgets.persian.fractions import decimal
from karzar_widgets.rooms.poll import Poll
from karzar_widgets.rooms.room import Room
from karzar_widgets.ui.storage import Storage

LOBBY, POOL, MATCH = LessonStep("lobby"), LessonStep("pool"), LessonStep("match")
QUESTIONS = ("predict", "check")
MATCH_LESSON = "bluff"
# What a lone learner does in place of the pooled trials and the match.
SOLITARY = ("try", "calm", "reader", "results")
# Kinds of step that the first release lacked, oldest first. See `Agenda.numbers`.
ADDED_KINDS = ("picture", "sandbox")
# Each counts once among the places that a teacher may jump to.
RUNS = ("picture", "work")


class ClassQuestion(NamedTuple):
    """A prediction, or a closing question. A guess is kept as the text that its control sends."""

    lesson: LessonModel
    step: LessonStep

    @property
    def asked(self) -> Prediction:
        nth = self.step.nth or 0
        if self.step.kind == "predict":
            return self.lesson.asked[nth]
        check = self.lesson.text["checks"][nth]
        options = tuple(map(str, range(len(check["options"]))))
        return Prediction(self.lesson.start, options[check["right"] - 1], options=options)

    def read(self, text: str) -> str | None:
        guess = self.asked.read(text)
        return None if guess is None else self.asked.position(guess)

    def option_name(self, option: str) -> str:
        text, nth = self.lesson.text, self.step.nth
        if self.step.kind == "predict":
            return str(text["predictions"][nth]["options"][option])
        return self.lesson.say(text["checks"][nth]["options"][int(option)][0], self.lesson.start).striptags()

    @property
    def wording(self) -> str:
        text, nth = self.lesson.text, self.step.nth
        source = text["predictions" if self.step.kind == "predict" else "checks"][nth]["ask"]
        return self.lesson.say(source, self.asked.settings).striptags()

    def plain(self, text: str) -> str | float:
        """A guess, for a spreadsheet."""
        guess = self.asked.read(text)
        return float(guess) if isinstance(guess, Fraction) else self.option_name(text)

    def plot(self, askings: list[list[str]]) -> Plot:
        asked, words = self.asked, text_file("room")["guesses"]
        if isinstance(asked.answer, str):
            picks = [list(map(asked.options.index, guesses)) for guesses in askings]
            names = list(map(self.option_name, asked.options))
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


class Agenda:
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

    def place_of(self, number: int) -> int:
        return self.numbers.index(number) if number in self.numbers else len(self.steps) - 1

    def question(self, step: LessonStep) -> ClassQuestion | None:
        return ClassQuestion(self.lesson, step) if step.kind in QUESTIONS else None

    def poll(self, room: Room, step: LessonStep) -> Poll:
        return Poll(room, self.numbers[self.steps.index(step)])

    def reveals_at(self, at: int) -> bool:
        """A question that comes up again keeps its answer until then."""
        return self.steps[at].kind in QUESTIONS and self.steps[at] not in self.steps[at + 1 :]

    def told_by(self, at: int) -> list[LessonStep]:
        """The predictions that must be revealed for a class to stand on that step."""
        passed, coming = self.steps[:at], self.steps[at + 1 :]
        return [step for step in dict.fromkeys(passed) if step.kind == "predict" and step not in coming]

    def contents(self) -> list[tuple[int, str]]:
        """The places that a teacher may jump to, and their names."""
        firsts = {
            step: self.steps.index(step) for step in self.steps if step.kind not in RUNS or not step.nth
        }
        return [(at, self.name(step)) for step, at in firsts.items()]

    def name(self, step: LessonStep) -> str:
        is_numbered = step.kind not in RUNS and step._replace(nth=1) in self.steps
        return self.phase(step) + (f" ({decimal((step.nth or 0) + 1)})" if is_numbered else "")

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
