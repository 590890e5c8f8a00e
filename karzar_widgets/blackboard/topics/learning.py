"""The stage of lesson 10 in which two learners are led step by step."""

from collections.abc import Mapping, Sequence

from karzar_widgets.blackboard.page import LessonPage
from karzar_widgets.charts.lessons import Plot
from karzar_widgets.lessons.links import read_number
from karzar_widgets.lessons.sliders import Settings
from karzar_widgets.lessons.topics.learning import GAME, LEARNERS, LESSON, MOST_STEPS
from karzar_widgets.odds.keys import Whole
from karzar_widgets.ui.actions import action


class LearningPage(LessonPage):
    template = "blackboard/topics/learning.html"
    game, learners, most_steps = GAME, LEARNERS, MOST_STEPS

    def take_keys(self, keys: Mapping[str, str]) -> None:
        # The steps that the learners have been led through by hand.
        self.taken = read_number(keys, Whole("taken", 1, MOST_STEPS), "گام یادگیری", default=1)

    def link_keys(self) -> dict[str, object]:
        return super().link_keys() | ({"taken": self.taken} if self.taken > 1 else {})

    @action
    def learn(self, steps: int) -> None:
        self.taken = min(max(self.taken + steps, 1), MOST_STEPS)

    def change(self, changes: Settings) -> None:
        """A slider brings its own chart into view."""
        super().change(changes)
        if self.step.kind == "explore":
            self.chart = int(list(changes) == ["steps"])

    def plots(self) -> Sequence[Plot]:
        kind, nth = self.step
        if self.step.id in ("regret", "reveal-3"):
            guess = self.guess(2)
            return [LESSON.mixes(self.settings["steps"], None if isinstance(guess, str) else guess)]
        if kind == "reveal" and nth is not None:
            return [LESSON.paths(LESSON.asked[nth].settings, self.showing.seed)]
        if kind == "thousand":
            return super().plots()
        return [LESSON.paths(self.settings, self.showing.seed), LESSON.mixes(self.settings["steps"])]


PAGE = LearningPage
