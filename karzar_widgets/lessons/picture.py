"""What a lesson's picture is. It is a replay: a task, and the learner's moves in it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, Self

from markupsafe import Markup

from karzar_widgets.content.lesson_text import tell
from karzar_widgets.content.wording import text_file
from karzar_widgets.lessons.judging import WantedNumber


class Dial(NamedTuple):
    """A slider. Its positions are whole numbers, each worth `step`."""

    low: int
    high: int
    start: int
    step: Fraction = Fraction(1)


class Picture(ABC):
    """Its words are in `content/lessons/pictures/ID.toml`, and it is drawn by `blackboard/pictures/ID.html`.

    `task` is the id of one of the text's `[[tasks]]`. Each task starts afresh, so a link can open any.
    """

    id: ClassVar[str]

    def __init__(self, task: str) -> None:
        self.task = task
        self.positions = {name: dial.start for name, dial in self.dials().items()}
        # If the last tap was a wrong one, its part, and the key of its reply in the task's `strays`.
        self.missed = self.stray = ""

    @abstractmethod
    def facts(self) -> Mapping[str, Any]:
        """All the numbers that the words and the template use, counted here or taken from `odds`."""

    def parts(self) -> Collection[str]:
        """What can be tapped now. A name has no space and no `=`."""
        return ()

    def tap(self, part: str) -> None:
        """`part` is one of `parts`."""
        return

    def dials(self) -> Mapping[str, Dial]:
        """This task's sliders. They may depend on nothing but `task`."""
        return {}

    def dialled(self, name: str) -> Fraction:
        return self.positions[name] * self.dials()[name].step

    @property
    def is_done(self) -> bool:
        """Whether the learner has done to the picture what the task asks."""
        return True

    def solution(self) -> Sequence[str]:
        """The moves that do the task from its start."""
        return ()

    @classmethod
    def replayed(cls, task: str, moves: Sequence[str]) -> Self:
        """A move is a part's name, or `DIAL=POSITION`. One that cannot be made is passed over."""
        picture = cls(task)
        for move in moves:
            name, _, position = move.partition("=")
            if dial := picture.dials().get(name):
                with suppress(ValueError):
                    picture.positions[name] = min(max(int(position), dial.low), dial.high)
            elif move in picture.parts():
                picture.missed = picture.stray = ""
                picture.tap(move)
        return picture

    @classmethod
    def solved(cls, task: str) -> Self:
        return cls.replayed(task, cls(task).solution())

    @classmethod
    def text(cls) -> dict[str, Any]:
        return text_file(f"lessons/pictures/{cls.id}")

    @classmethod
    def tasks(cls) -> list[str]:
        return [task["id"] for task in cls.text()["tasks"]]

    @property
    def words(self) -> dict[str, Any]:
        """This task's. One that only a worksheet draws has none."""
        return next((task for task in self.text()["tasks"] if task["id"] == self.task), {})

    def say(self, source: str) -> Markup:
        return tell(source, **self.facts()) if "{" in source else tell(source)

    def wanted(self) -> WantedNumber | None:
        """The task's `answer`, and each of its `mistakes`, is the name of a fact."""
        if not (asked := self.words.get("number")):
            return None
        facts = self.facts()
        mistakes = {name: Fraction(facts[name]) for name in asked.get("mistakes", ())}
        return WantedNumber(Fraction(facts[asked["answer"]]), mistakes, asked.get("unit", "chance"))


class MarkedPicture(Picture):
    """One whose tasks are to find some of its parts. A tap on any other is a stray."""

    def __init__(self, task: str) -> None:
        super().__init__(task)
        self.marked: set[str] = set()

    @abstractmethod
    def solution(self) -> Sequence[str]:
        """The parts to find."""

    def why_not(self, part: str) -> str:
        return "other"

    def tap(self, part: str) -> None:
        if part in self.solution():
            self.marked.add(part)
        elif not self.is_done:
            self.missed, self.stray = part, self.why_not(part)

    @property
    def is_done(self) -> bool:
        return self.marked == set(self.solution())
