"""A walk through a course's scripts, as a learner takes it alone or a live room with its class."""

from abc import abstractmethod

from markupsafe import Markup

from karzar_widgets.charts.scores import Chart, ScoreCharts
from karzar_widgets.content.rulebook import Entry, find_book
from karzar_widgets.content.wording import fill
from karzar_widgets.courses.exercises import Exercise, Moment
from karzar_widgets.courses.syllabus import Script
from karzar_widgets.games.scores import GameEnded
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.kits.kit import Kit
from karzar_widgets.walk.page import Walk


class ScriptWalk(Walk):
    book: str
    question: Exercise | None

    @abstractmethod
    def script_at(self, at: int) -> Script: ...

    def open_screen(self) -> None:
        self.script = self.script_at(self.at) if self.at < self.length else {}
        self.question = Exercise(self.script, self.kit.tutor) if "ask" in self.script else None
        self.moment = None
        if "position" in self.script:
            self.moment = self.question.moment if self.question else Moment(self.script, self.kit.tutor)

    @property
    def kit(self) -> Kit:
        return kit_of(self.script["game"])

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
