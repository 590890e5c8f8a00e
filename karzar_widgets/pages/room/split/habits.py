"""How often a class fired and ducked at its tables, beside the bluffing lesson's duel."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from time import perf_counter
from typing import NamedTuple

from markupsafe import Markup

from karzar_widgets.charts import rooms as charts
from karzar_widgets.charts.lessons import Plot
from karzar_widgets.content.wording import fill, text_file
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.odds.duel import Duel, Role
from karzar_widgets.pages.room.agenda import MATCH, Agenda
from karzar_widgets.pages.room.lesson_agenda import MATCH_LESSON, LessonAgenda
from karzar_widgets.pages.room.split.agenda import KIND, SPLIT
from karzar_widgets.rooms.interludes import Interludes
from karzar_widgets.rooms.pairs import Pairs, Rate, rates
from karzar_widgets.rooms.room import Room
from karzar_widgets.rooms.table import Table
from karzar_widgets.sittings.shared import own_moves
from karzar_widgets.sittings.sitting import SLICE_SECONDS


class ClassHabit(NamedTuple):
    """Of firing, or of ducking."""

    times: int
    choices: int
    # In the lesson's match, and best play's.
    lesson: Rate

    @property
    def real(self) -> Fraction | None:
        return Fraction(self.times, self.choices) if self.choices else None


@cache
def _usual_duel() -> Duel:
    return LessonAgenda(f"/lessons/{MATCH_LESSON}").duel


def _opposite(rate: Rate) -> Rate:
    return Rate(rate.choices, None if rate.seen is None else 1 - rate.seen, 1 - rate.best)


class Habits:
    """It counts only tables that the teacher has ended, since a rate could give a hidden card away."""

    def __init__(self, room: Room, planned: Agenda) -> None:
        self._room, self._planned = room, planned
        self._counts: Counter[tuple[Role, bool]] = Counter()
        self._known: set[str] = set()
        self._counting: Iterator[None] = iter(())
        self.is_behind = False

    @property
    def has_tables(self) -> bool:
        return bool(self._known)

    def look(self) -> bool:
        """Counts for one slice of time. True when that has completed the count."""
        if not self.is_behind and (codes := sorted(set(self._ended_tables()) - self._known)):
            self._known.update(codes)
            self._counting, self.is_behind = self._count(codes), True
        deadline, was_behind = perf_counter() + SLICE_SECONDS, self.is_behind
        self.is_behind = any(perf_counter() > deadline for _ in self._counting)
        return was_behind and not self.is_behind

    def _ended_tables(self) -> Iterator[str]:
        interludes = Interludes(self._room)
        running = interludes.running()
        for interlude in interludes.all():
            if interlude.kind == KIND:
                split = SPLIT.parse(interlude.data)
                if (split.is_over or interlude != running) and kit_of(split.game).duel_choice:
                    yield from split.codes

    def _count(self, codes: list[str]) -> Iterator[None]:
        """It yields wherever it may be paused."""
        for table in (Table(Room(self._room.database, code)) for code in codes):
            for game in table.games():
                kit = kit_of(game.plan.game)
                for move in own_moves(table, game, kit.customs):
                    if kit.duel_choice and (choice := kit.duel_choice(move)):
                        self._counts[choice] += 1
                    yield
                yield

    def both(self) -> list[ClassHabit]:
        planned, counts = self._planned, self._counts
        if isinstance(planned, LessonAgenda) and MATCH in planned.steps:
            fired, stood = rates(Pairs(self._room, planned.duel).all(), planned.duel)
        else:
            fired, stood = rates([], _usual_duel())
        bangs, ducks = counts[Role.SHOOTER, True], counts[Role.TARGET, False]
        return [
            ClassHabit(bangs, bangs + counts[Role.SHOOTER, False], fired),
            ClassHabit(ducks, ducks + counts[Role.TARGET, True], _opposite(stood)),
        ]

    def sentence(self, both: list[ClassHabit]) -> Markup:
        return fill(text_file("room")["habits"]["sentence"], bang=both[0], duck=both[1])

    def plot(self, both: list[ClassHabit]) -> Plot:
        words = text_file("room")["habits"]
        seen = {words["real"]: [habit.real for habit in both]}
        if any(habit.lesson.choices for habit in both):
            seen[words["match"]] = [habit.lesson.seen for habit in both]
        return charts.rates(words, words["moves"], seen, [habit.lesson.best for habit in both])
