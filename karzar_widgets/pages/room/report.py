"""`#/room/CODE/report`: the teacher's own page, and the only one that sets a name beside an answer."""

from collections.abc import Iterator
from functools import cache

from markupsafe import Markup

from karzar_widgets.content.wording import fill, text_file
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.spreadsheet import csv_bytes
from karzar_widgets.pages.room.agendas import agenda_of
from karzar_widgets.pages.room.live import WORKING_MS
from karzar_widgets.pages.room.marks import Column, Marks, PupilRow
from karzar_widgets.pages.room.split.habits import Habits
from karzar_widgets.quizzes.texts import DIRECTION_MARKS
from karzar_widgets.rooms.roll import LONGEST_NAME, Roll
from karzar_widgets.rooms.room import Room
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.files import data_link
from karzar_widgets.ui.page import Page

# A large class's report is slow to draw, and its kernel has phones to serve.
WATCH_MS = 3000
# As many as fit across a sheet of paper.
COLUMNS_A_GRID = 12


class Report(Page):
    """It opens covered, also after a reload, since the teacher's screen may be on the wall."""

    template = "room/report.html"
    styles = ("blackboard", "room")
    longest_name = LONGEST_NAME

    def __init__(self, room: Room, key: str | None) -> None:
        if not (key and room.is_taught_by(key)):
            raise Refusal("not_the_teacher")
        self.room, self._key, self.agenda = room, key, agenda_of(room)
        self.marks: Marks | None = None
        self.habits = Habits(room, self.agenda)
        # The member whose dialog is open, and the name that is being typed there.
        self._member, self.draft = 0, ""

    @property
    def route(self) -> str:
        return f"/room/{self.room.code}/report"

    @property
    def context(self) -> object:
        return self.dialog and self._member

    @property
    def watch_ms(self) -> int | None:
        return None if not self.marks else WORKING_MS if self.habits.is_behind else WATCH_MS

    def has_news(self, is_heard: bool) -> bool:
        if self.marks and self.habits.is_behind:
            return self.habits.look()
        if not self.marks or self.room.stamp() == self._stamp:
            return False
        self.uncover()
        return True

    @action
    def uncover(self) -> None:
        self._stamp: tuple[int, ...] = self.room.stamp()
        self.marks = Marks(self.room, self.agenda)
        self.habits.look()
        roll, class_place = Roll(self.room), self.agenda.place_of(self.room.status().step)
        self._class_place = class_place if class_place and roll.manner().own_pace else None

    @action(anytime=True, closes=True)
    def cover(self) -> None:
        self.marks = None

    @action("pupil")
    def open_pupil(self, member: int) -> None:
        self._member, self.dialog = member, "pupil"
        self.draft = (self.opened.pupil.name or "") if self.opened else ""

    @action("name")
    def type_name(self, text: str) -> None:
        self.draft = text[: LONGEST_NAME + 1]

    @action
    def rename(self) -> None:
        Roll(self.room).rename(self._key, self._member, self.draft)
        self.dialog = None
        self.uncover()

    @action
    def remove_name(self) -> None:
        self.draft = ""
        self.rename()

    # What the template shows.

    @property
    def opened(self) -> PupilRow | None:
        rows = self.marks.rows if self.marks else []
        return next((row for row in rows if row.pupil.member == self._member), None)

    def place(self, row: PupilRow) -> str:
        """At the pupils' own pace."""
        if self._class_place is None:
            return ""
        return self.agenda.name(self.agenda.steps[self.agenda.own_place(self._class_place, row.pupil.place)])

    def why_stuck(self, row: PupilRow) -> Markup:
        return (
            fill(text_file("room")["report"]["stuck"][row.stuck], score=row.last) if row.stuck else Markup()
        )

    def grids(self) -> list[slice]:
        width = len(self.marks.columns) if self.marks else 0
        return [slice(at, at + COLUMNS_A_GRID) for at in range(0, width or 1, COLUMNS_A_GRID)]

    def cells(self, row: PupilRow, grid: slice) -> Markup:
        return Markup("".join(map(_cell, row.verdicts[grid])))

    def csv_link(self) -> str:
        assert self.marks
        columns, words = self.marks.columns, text_file("room")["report"]["csv"]
        table: list[list[object]] = [list(words["columns"])]
        table += [
            [
                row.number,
                row.pupil.name or "",
                row.last.answered,
                row.first.right,
                row.last.right,
                _plain(self.why_stuck(row)),
            ]
            for row in self.marks.rows
        ]
        for at, column in enumerate(columns):
            for line, cells in zip(table, self._csv_cells(at, column), strict=True):
                line += cells
        return data_link(csv_bytes(table), "text/csv")

    def _csv_cells(self, at: int, column: Column) -> Iterator[list[str]]:
        """One question's three columns, from their headings down."""
        assert self.marks
        words, question = text_file("room")["report"]["csv"], column.question
        facts = {
            "name": column.name,
            "wording": column.told(question.wording),
            "key": column.told(question.key),
        }
        yield [_plain(fill(heading, **facts)) for heading in words["question"]]
        plain = {answer: _plain(column.told(label)) for answer, label in column.labels.items()}
        for row in self.marks.rows:
            answers = [plain.get(each.get(row.pupil.member, ""), "") for each in column.askings]
            yield [*answers, _in_words(row.verdicts[at], question.is_prediction)]


def _plain(text: Markup) -> str:
    """A spreadsheet may draw the marks of direction as boxes."""
    return DIRECTION_MARKS.sub("", text.striptags())


@cache
def _in_words(verdicts: tuple[bool | None, bool | None], is_prediction: bool) -> str:
    words = text_file("room")["report"]["csv"]
    wrong, right = words["guessed" if is_prediction else "answered"]
    return str(words["then"].join(right if each else wrong for each in verdicts if each is not None))


@cache
def _cell(verdicts: tuple[bool | None, bool | None]) -> str:
    """A grid may have thousands, which a template would be slow to draw."""
    marks = {True: "<b>✓</b>", False: "<u>✗</u>", None: "<i>–</i>"}
    first, second = verdicts
    last = first if second is None else second
    shade = {True: ' class="yes"', False: ' class="no"', None: ""}[last]
    return f"<td{shade}>{marks[first]}{'' if second is None else marks[second]}</td>"
