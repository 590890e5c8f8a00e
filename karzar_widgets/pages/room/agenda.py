"""What a room runs, be it a lesson, a chapter, a path or a quiz: its steps, and the class's questions."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from markupsafe import Markup

from karzar_widgets.blackboard.page import LessonPage
from karzar_widgets.content.wording import text_file
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.lessons.model import LessonStep
from karzar_widgets.persian.fractions import decimal
from karzar_widgets.rooms.poll import Poll
from karzar_widgets.rooms.room import Room
from karzar_widgets.ui.page import Page
from karzar_widgets.ui.storage import Storage

LOBBY, POOL, MATCH, END = map(LessonStep, ("lobby", "pool", "match", "end"))
# No agenda holds these. They stand in a step's place on one screen.
NAMING, PROGRESS = LessonStep("naming"), LessonStep("progress")
# Each counts once among the places that a teacher may jump to.
RUNS = ("picture", "work")


class ClassQuestion(ABC):
    """An answer is kept as a text, and judged whenever it is read."""

    # A prediction is made before the teaching, so a wrong one counts against nobody.
    is_prediction = False

    @property
    @abstractmethod
    def wording(self) -> Markup: ...

    @property
    @abstractmethod
    def options(self) -> Sequence[str]:
        """Every answer, if they are few enough to list."""

    @property
    @abstractmethod
    def key(self) -> Markup:
        """The right answer, in words."""

    @abstractmethod
    def is_right(self, answer: str) -> bool: ...

    @abstractmethod
    def label(self, answer: str) -> Markup: ...

    @abstractmethod
    def misconception(self, answer: str) -> Markup:
        """What lies behind that wrong answer. It is empty if nothing is known."""

    def gist(self, answer: str) -> Markup:
        """The same for all answers that make the same mistake."""
        return self.label(answer)

    def plain(self, answer: str) -> str | float:
        """For a spreadsheet."""
        return self.label(answer).striptags()

    @property
    def plain_key(self) -> str | float:
        return self.key.striptags()

    @property
    def has_second_try(self) -> bool:
        """At a pupil's own pace. Of two options, the second try could not be wrong."""
        return not self.is_prediction and len(self.options) != 2


class Stage(Page):
    """Draws a step that is no lesson's. Its template has the blocks `sentence`, `side` and `board`."""

    template: ClassVar[str] = "room/walk.html"
    styles: tuple[str, ...] = ("blackboard", "walk")
    route = "/room"
    # Only a lesson has these.
    exercise = unsolved = None

    def link_keys(self) -> dict[str, object]:
        return {}

    def follow(self, answer: str, is_revealed: bool) -> None:
        """Is told, after each change, what this phone has answered and whether it may be judged."""
        return

    def take_answer(self) -> str:
        """What its last action has handed in, if anything."""
        return ""


class Agenda(ABC):
    title: str
    # What stands before a step's name, above its sentence.
    heading: str
    emblem: str
    steps: list[LessonStep]
    # What the database calls each step.
    numbers: list[int]
    # The route of its own screen, and where a pupil goes on to from its end.
    home: str
    onward: tuple[str, str] | None = None
    # What the class's tables play, unless the teacher chooses another.
    game: str = text_file("room")["tables"]["game"]

    @property
    def games(self) -> list[str]:
        """All that its tables may play."""
        return list(GAMES)

    @abstractmethod
    def question(self, step: LessonStep) -> ClassQuestion | None: ...

    @abstractmethod
    def page_at(
        self, step: LessonStep, keys: Mapping[str, str], notes: Storage, projector: bool
    ) -> LessonPage | Stage:
        """What draws all of that step that a room does not."""

    def questions(self) -> Iterator[tuple[LessonStep, ClassQuestion]]:
        return ((step, asked) for step in dict.fromkeys(self.steps) if (asked := self.question(step)))

    def place_of(self, number: int) -> int:
        return self.numbers.index(number) if number in self.numbers else len(self.steps) - 1

    def poll(self, room: Room, step: LessonStep) -> Poll:
        return Poll(room, self.numbers[self.steps.index(step)])

    def reveals_at(self, at: int) -> bool:
        """A question that comes up again keeps its answer until then."""
        return self.steps[at] not in self.steps[at + 1 :]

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
        words = text_file("room")
        return str((words["phases"] | words["walk"]["phases"])[step.kind])

    def own_place(self, class_place: int, number: int | None) -> int:
        """Where a pupil stands at their own pace. Nobody plays the match alone."""
        at = class_place if number is None else self.place_of(number)
        return at + (self.steps[at] == MATCH)

    def retell(self, text: str) -> str:
        return text
