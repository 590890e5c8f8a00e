"""A walk through a course's scripts. Chapters, paths, practice and the closing quiz are all such walks."""

from abc import abstractmethod
from typing import Any, ClassVar
from urllib.parse import urlencode

from markupsafe import Markup

from karzar_widgets.charts.scores import Chart, ScoreCharts
from karzar_widgets.content.rulebook import Entry, find_book
from karzar_widgets.content.wording import fill
from karzar_widgets.courses.exercises import Exercise, Marking, Moment
from karzar_widgets.courses.progress import Bookmark, Progress
from karzar_widgets.courses.syllabus import BOOKS, CourseChapter, Script, chapters
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.scores import GameEnded
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.kits.kit import Kit
from karzar_widgets.ui.page import Link
from karzar_widgets.walk.page import Walk


class CourseWalk(Walk):
    template = "learn/walk.html"
    styles = ("walk", "learn")
    # Names the macro of `endings.html` that draws the screen after the last script.
    ending: ClassVar[str]
    question: Exercise | None

    def __init__(self, book: str, name: str, link: Link) -> None:
        self.book, self.syllabus = book, BOOKS[book]
        self.name = name
        self.progress = Progress(link.storage)
        self.last_answer: dict[str, Any] | None = None
        self.go_to(whole_number("at", link.keys.get("at", "0"), 0, self.length))
        # Only looking at a first screen, as «شروع» does, must not cost the learner their place.
        if self.at or all(mark.book != book for mark in self.progress.bookmarks):
            self._leave_bookmark()

    @abstractmethod
    def script_at(self, at: int) -> Script: ...

    def link_keys(self) -> dict[str, object]:
        return {}

    def note_answer(self, outcome: Marking) -> None:
        self.note_progress(self.script, outcome.is_right)
        self.last_answer = {
            "chapter": self.script.get("chapter"),
            "answer": [option.label for option in outcome.given],
            "correct": outcome.is_right,
        }

    def note_progress(self, script: Script, is_right: bool) -> None:
        if is_right and "id" in script and "chapter" in script:
            self.progress.solve(chapters(self.book)[script["chapter"]], script["id"])

    @property
    def route(self) -> str:
        return f"/learn/{self.book}/{self.name}?{urlencode(self.link_keys() | {'at': self.at})}"

    def open_screen(self) -> None:
        self.script = self.script_at(self.at) if self.at < self.length else {}
        self.question = Exercise(self.script, self.kit.tutor) if "ask" in self.script else None
        self.moment = None
        if "position" in self.script:
            self.moment = self.question.moment if self.question else Moment(self.script, self.kit.tutor)

    def after_action(self) -> None:
        self._leave_bookmark()

    def _leave_bookmark(self) -> None:
        self.progress.visit(Bookmark(self.route, self.title))

    @property
    def context(self) -> object:
        return self.script.get("position"), self.at, self.outcome and self.beat

    @property
    def state(self) -> object:
        return super().state, [option.value for option in self.picked]

    # What the template shows.

    @property
    def kit(self) -> Kit:
        return kit_of(self.script["game"])

    @property
    def chapter(self) -> CourseChapter | None:
        return chapters(self.book).get(self.script.get("chapter", ""))

    @property
    def rule(self) -> Entry:
        return super().rule if self.moment else find_book(self.book).entries[self.script["rule"]]

    def opening_sentence(self) -> Markup:
        return self.moment.sentence() if self.moment else fill(self.script["say"])

    def charts(self) -> list[Chart]:
        """An idea about the end of a game shows how the totals ran."""
        if self.question or not (self.moment and isinstance(self.moment.shown.event, GameEnded)):
            return []
        played = self.moment.played
        return [ScoreCharts(played.game, self.moment.shown.view.scores, played.names).totals()]
