"""What the players see of a game in play: the narration, a cover, a question or the end."""

from functools import cached_property
from typing import Any

from markupsafe import Markup

from karzar_widgets.charts.scores import Chart, ScoreCharts
from karzar_widgets.content.narration import Narrator
from karzar_widgets.games.scores import GameEnded, Standings
from karzar_widgets.games.trace import Step
from karzar_widgets.kits.scenes import scene_of
from karzar_widgets.pages.play.question import OPEN_KINDS, Question
from karzar_widgets.sittings.sitting import Sitting
from karzar_widgets.sittings.telling import told_before, told_from
from karzar_widgets.sittings.turning_points import Review
from karzar_widgets.stories.story import Place, place_of


class Table:
    def __init__(self, sitting: Sitting, from_start: bool = False) -> None:
        self.sitting = sitting
        self.steps = sitting.trace.steps
        self.narrator = Narrator(sitting.game, sitting.names)
        # The step being told, or the number of steps once all are told.
        self.at = 0 if from_start else len(self.steps)
        self.is_skipping = not from_start
        # Who has lifted the cover of a shared device.
        self.holder: int | None = None
        self.held: str | None = None
        self.wants_advice = False
        self._charts: dict[int, list[Chart]] = {}

    @property
    def mode(self) -> str:
        if self.at < len(self.steps) and not isinstance(self.steps[self.at].event, GameEnded):
            return "tell"
        if self.sitting.is_over:
            return "end"
        if self.sitting.is_busy:
            return "wait"
        is_open = self.question().kind in OPEN_KINDS and not self.wants_advice
        return "ask" if is_open or self._is_private else "cover"

    @property
    def seat(self) -> int:
        """Whoever holds the device answers first, which saves passing it."""
        waiting = self.sitting.waiting
        return self.holder if self.holder in waiting else waiting[0]

    @property
    def _is_private(self) -> bool:
        return not self.sitting.is_shared or self.holder == self.seat

    @property
    def position(self) -> str:
        """What a tap answers, in terms that all may know. Counting turns would betray a Mobed's."""
        if self.mode in ("ask", "cover"):
            return f"{self.at}.{self.seat}.{self.question().kind}"
        return str(self.at)

    def question(self) -> Question:
        return Question(self.sitting, self.seat, self.held, self._is_private)

    @property
    def step(self) -> Step:
        return self.steps[min(self.at, len(self.steps) - 1)]

    @property
    def sentence(self) -> Markup:
        return self.narrator.sentence(self.step)

    @property
    def place(self) -> Place:
        return place_of(self.question().step if self.mode in ("ask", "cover") else self.step)

    @property
    def previous(self) -> int | None:
        return told_before(self.steps, min(self.at, len(self.steps) - self.sitting.is_over))

    def scene(self, question: Question | None) -> Any:
        step, viewer = (question.step, question.viewer) if question else (self.step, self.sitting.viewer)
        return scene_of(step, self.sitting.names, viewer, self.sitting.start.deck)

    def charts(self) -> list[Chart]:
        event, view = self.step
        if self.mode not in ("tell", "end") or not isinstance(event, Standings | GameEnded):
            return []
        stage = len(view.scores.running)
        if stage not in self._charts:
            charts = ScoreCharts(self.sitting.game, view.scores, self.sitting.names)
            self._charts = {stage: [charts.totals(), charts.parts()]}
        return self._charts[stage]

    @cached_property
    def review(self) -> Review:
        return Review(self.sitting)

    def move(self, name: str) -> None:
        if self.sitting.choose(self.seat, name):
            self.held, self.wants_advice, self.is_skipping = None, False, False
            self.go_on(self.at)

    def go_on(self, start: int) -> None:
        """Shows the first told step from `start` on, playing the bots if the narration has caught up."""
        if self.is_skipping or told_from(self.steps, start) == len(self.steps):
            self.sitting.advance()
        self.at = len(self.steps) if self.is_skipping else told_from(self.steps, start)
        # The narration is for everyone, so the device may change hands during it.
        if self.at < len(self.steps) or (self.sitting.waiting and self.holder != self.seat):
            self.holder = None

    def tell_from(self, start: int) -> None:
        self.at, self.is_skipping = told_from(self.steps, start), False
        self.holder, self.held, self.wants_advice = None, None, False
