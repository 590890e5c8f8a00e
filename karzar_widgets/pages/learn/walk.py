"""A walk through a course's scripts. Chapters, paths, practice and the closing quiz are all such walks."""

from typing import Any, ClassVar
from urllib.parse import urlencode

from karzar_widgets.courses.exercises import Marking
from karzar_widgets.courses.progress import Bookmark, Progress
from karzar_widgets.courses.syllabus import BOOKS, CourseChapter, Script, chapters
from karzar_widgets.games.checks import whole_number
from karzar_widgets.ui.page import Link
from karzar_widgets.walk.scripts import ScriptWalk


class CourseWalk(ScriptWalk):
    template = "learn/walk.html"
    styles = ("walk", "learn")
    # Names the macro of `endings.html` that draws the screen after the last script.
    ending: ClassVar[str]

    def __init__(self, book: str, name: str, link: Link) -> None:
        self.book, self.syllabus = book, BOOKS[book]
        self.name = name
        self.progress = Progress(link.storage)
        self.last_answer: dict[str, Any] | None = None
        self.go_to(whole_number("at", link.keys.get("at", "0"), 0, self.length))
        # Only looking at a first screen, as «شروع» does, must not cost the learner their place.
        if self.at or all(mark.book != book for mark in self.progress.bookmarks):
            self._leave_bookmark()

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
    def chapter(self) -> CourseChapter | None:
        return chapters(self.book).get(self.script.get("chapter", ""))
