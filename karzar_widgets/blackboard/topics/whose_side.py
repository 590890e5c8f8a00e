"""The chart of lesson 6, in motion."""

from collections.abc import Sequence

from karzar_widgets.blackboard.page import LessonPage
from karzar_widgets.charts.lessons import Plot
from karzar_widgets.lessons.sliders import Settings
from karzar_widgets.lessons.topics.whose_side import LESSON
from karzar_widgets.ui.actions import action

BATTLE_MS = 1100


class WhoseSidePage(LessonPage):
    """Plays the chart battle by battle: by itself at a reveal, and on a tap among the sliders."""

    template = "blackboard/topics/whose_side.html"
    # The battle on show while the chart plays.
    battle: int | None = None

    @property
    def _charted(self) -> Settings:
        return LESSON.asked[self.step.nth or 0].settings if self.step.kind == "reveal" else self.settings

    def go(self, at: int) -> None:
        super().go(at)
        self.battle = 0 if self.step.kind == "reveal" else None

    def change(self, changes: Settings) -> None:
        super().change(changes)
        self.battle = None

    @action
    def replay(self) -> None:
        self.battle = self.chart = 0

    @property
    def tick_ms(self) -> int | None:
        is_playing = self.battle is not None and self.battle < len(self._charted["seen"])
        return BATTLE_MS if is_playing else super().tick_ms

    def tick(self) -> None:
        super().tick()
        if self.battle is not None:
            self.battle = min(self.battle + 1, len(self._charted["seen"]))

    def plots(self) -> Sequence[Plot]:
        if self.battle is None:
            return super().plots()
        playing = LESSON.after(self._charted, self.battle)
        # Plotly morphs an outline point by point, and a low rounded bar has fewer points than a tall one.
        playing.figure["layout"]["barcornerradius"] = 0
        if self.battle:
            playing.figure["layout"]["transition"] = {"duration": BATTLE_MS // 2}
        return [playing, *super().plots()[1:]]


PAGE = WhoseSidePage
