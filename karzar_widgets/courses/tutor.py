"""What a course needs to know of one game. docs/courses.md has the notation of positions."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

from karzar_widgets.courses.syllabus import Script
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.position import Position
from karzar_widgets.games.switches import Rulings
from karzar_widgets.games.trace import Step
from karzar_widgets.persian.names import CAST
from karzar_widgets.stories.deal import Deal
from karzar_widgets.stories.story import dealt_story

# A position's line: the words of each part between two bars.
Segments = list[list[str]]


class PlayedLine(NamedTuple):
    game: str
    steps: Sequence[Step]
    names: Sequence[str]
    viewer: int | None = None


class Answer(NamedTuple):
    value: str
    label: str
    emblem: str = ""
    # As a table log writes it, where `value` is not that.
    written: str = ""


class Dice:
    """What the template of a practice position may call."""

    def __init__(self, chance: Stream) -> None:
        self.chance = chance

    def roll(self, low: int, high: int) -> int:
        return low + self.chance.below(high - low + 1)

    def some(self, count: int, words: str) -> str:
        return " ".join(self.chance.shuffled(words.split())[:count])

    def each(self, count: int, words: str) -> str:
        return " ".join(self.chance.pick(words.split()) for _ in range(count))


class Tutor(ABC):
    dice: ClassVar[type[Dice]] = Dice
    # What the lines of a ten-minute path's checklist may name, beside the events of a deal.
    checklist_facts: ClassVar[Mapping[str, object]] = {}

    @abstractmethod
    def position(self, segments: Segments) -> Position: ...

    def play_out(self, game: str, segments: Segments, rulings: Rulings) -> PlayedLine:
        if segments[0][:1] == ["deal"]:
            players, seed, *seat = map(int, segments[0][1:])
            story = dealt_story(Deal.checked(game, players, seed, rulings, seat[0] if seat else None))
            return PlayedLine(game, story.steps, story.names, seat[0] - 1 if seat else None)
        return self.play(replace(self.position(segments), rulings=rulings))

    def play(self, position: Position) -> PlayedLine:
        return PlayedLine(position.game, self.steps(position), CAST[: position.seats or 0])

    def steps(self, position: Position) -> list[Step]:
        replay = position.replay()
        if replay.refusal:
            raise replay.refusal
        return replay.steps

    def answers(self, script: Script, shown: Step) -> list[Answer] | None:
        """Those on offer, if the script's kind of `answers` is this game's own."""
        return None

    def value_of(self, answer: Any) -> str:
        """How an `Answer` writes what the engine said."""
        return f"{answer:g}" if isinstance(answer, float) else str(answer).lower()

    def emblem_of(self, answer: str | int) -> str:
        """The picture beside a seat's name, or beside a word of the labels in tasks.toml."""
        return ""

    def lay_out(self, scene: Any, cards: Sequence[Any]) -> None:
        """Makes the scene show the cards of a script's `lays_out`."""
        raise NotImplementedError
