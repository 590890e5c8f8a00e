"""A run of screens, each an idea or an exercise. Chapters, paths, practice and quizzes are all walks."""

from abc import abstractmethod
from typing import Any, ClassVar
from urllib.parse import urlencode

from markupsafe import Markup

from karzar_widgets.charts.scores import Chart, ScoreCharts
from karzar_widgets.content.narration import Narrator
from karzar_widgets.content.rulebook import Entry, find_book
from karzar_widgets.content.wording import fill
from karzar_widgets.courses.exercises import Exercise, Marking, Moment
from karzar_widgets.courses.progress import Bookmark, Progress
from karzar_widgets.courses.syllabus import BOOKS, CourseChapter, Script, chapters
from karzar_widgets.courses.tutor import Answer
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.scores import GameEnded
from karzar_widgets.games.trace import Step
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.kits.kit import Kit
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.page import Link, Page


class Walk(Page):
    template = "learn/walk.html"
    # Names the macro of `endings.html` that draws the screen after the last script.
    ending: ClassVar[str]
    title: str
    length: int
    picked: list[Answer]
    outcome: Marking | None
    # Which of the outcome's steps is shown.
    beat: int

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

    def note_answer(self, script: Script, is_right: bool) -> None:
        if is_right and "id" in script and "chapter" in script:
            self.progress.solve(chapters(self.book)[script["chapter"]], script["id"])

    @property
    def route(self) -> str:
        return f"/learn/{self.book}/{self.name}?{urlencode(self.link_keys() | {'at': self.at})}"

    def go_to(self, at: int) -> None:
        self.at = at
        self.script = self.script_at(at) if at < self.length else {}
        self.question = Exercise(self.script, self.kit.tutor) if "ask" in self.script else None
        self.moment = None
        if "position" in self.script:
            self.moment = self.question.moment if self.question else Moment(self.script, self.kit.tutor)
        self.retry()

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

    @property
    def kit(self) -> Kit:
        return kit_of(self.script["game"])

    # What the template shows.

    @property
    def chapter(self) -> CourseChapter | None:
        return chapters(self.book).get(self.script.get("chapter", ""))

    @property
    def is_asking(self) -> bool:
        return bool(self.question and not self.outcome)

    @property
    def is_played_out(self) -> bool:
        return bool(self.outcome and self.beat == len(self.outcome.steps) - 1)

    @property
    def step(self) -> Step | None:
        if self.outcome:
            return self.outcome.steps[self.beat]
        return self.moment.shown if self.moment else None

    @property
    def because(self) -> Markup | None:
        return self.outcome.because if self.outcome and self.is_played_out else None

    @property
    def rule(self) -> Entry:
        is_scripted = "rule" in self.script and (not self.outcome or self.because)
        return find_book(self.book).entries[
            self.step.event.rule if self.step and not is_scripted else self.script["rule"]
        ]

    @property
    def sentence(self) -> Markup:
        if not self.moment:
            return fill(self.script["say"])
        if self.because:
            return self.because
        if self.outcome:
            played = self.moment.played
            return Narrator(played.game, played.names).sentence(self.outcome.steps[self.beat])
        return self.moment.sentence()

    def scene(self) -> Any:
        if not (self.moment and self.step):
            return None
        scene = self.kit.scene(self.step, self.moment.played.names, self.moment.played.viewer)
        if self.is_asking and (cards := self.moment.laid_out()):
            self.kit.tutor.lay_out(scene, cards)
        return scene

    def charts(self) -> list[Chart]:
        """An idea about the end of a game shows how the totals ran."""
        if self.question or not (self.moment and isinstance(self.moment.shown.event, GameEnded)):
            return []
        played = self.moment.played
        return [ScoreCharts(played.game, self.moment.shown.view.scores, played.names).totals()]

    # Actions.

    @action(answer=True, recorded=True)
    def answer(self, value: str) -> None:
        assert self.question
        self.picked += [option for option in self.question.options if option.value == value]
        if len(self.picked) < (len(self.question.options) if self.question.is_ordering else 1):
            return
        self.outcome = outcome = self.question.judge(self.picked)
        # A right answer goes straight to its result; a wrong one is played out.
        self.beat = len(outcome.steps) - 1 if outcome.is_right else 0
        self.note_answer(self.script, outcome.is_right)
        self.last_answer = {
            "chapter": self.script.get("chapter"),
            "answer": [option.label for option in self.picked],
            "correct": outcome.is_right,
        }

    @action(recorded=True)
    def next(self) -> None:
        if self.outcome and not self.is_played_out:
            self.beat += 1
        elif self.at < self.length:
            self.go_to(self.at + 1)

    @action(recorded=True)
    def back(self) -> None:
        if self.beat:
            self.beat -= 1
        elif self.outcome:
            self.retry()
        elif self.at:
            self.go_to(self.at - 1)

    @action(recorded=True)
    def retry(self) -> None:
        self.picked, self.outcome, self.beat = [], None, 0

    @action(recorded=True)
    def why(self) -> None:
        self.beat = 0
