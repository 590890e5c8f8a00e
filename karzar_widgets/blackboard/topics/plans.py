"""The stages of lesson 9 in which the learner orders a plan."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from karzar_widgets.blackboard.page import LessonPage
from karzar_widgets.charts.lessons import Plot
from karzar_widgets.games.karzar.cards import Hero, Side
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.lessons.sliders import Settings, write_value
from karzar_widgets.lessons.trials import Trials
from karzar_widgets.odds import plans
from karzar_widgets.odds.plans import SIZES, Plan
from karzar_widgets.odds.questions import PLAN
from karzar_widgets.ui.actions import action


class PlansPage(LessonPage):
    template = "blackboard/topics/plans.html"
    sizes = SIZES
    # The power of the card that was tapped first, until a second is.
    lifted: int | None = None

    def take_keys(self, keys: Mapping[str, str]) -> None:
        if "plan" not in keys:
            self.recall()

    def recall(self) -> None:
        with suppress(Refusal):
            self.change({"plan": PLAN.read(self.record.get("build"), {})})

    @property
    def whose(self) -> str:
        """The key of the plan's name. One that the learner has not ordered is only an example."""
        is_theirs = self.record.get("build") or self.step.kind in ("build", "rematch")
        return "on_screen" if self.showing.projector else "yours" if is_theirs else "mine"

    def link_keys(self) -> dict[str, object]:
        """Without its plan, the link would open the one that was recorded."""
        return super().link_keys() | ({"plan": write_value(self.plan)} if self.record.get("build") else {})

    def go(self, at: int) -> None:
        super().go(at)
        self.lifted = None

    @property
    def plan(self) -> Plan:
        return tuple(self.settings["plan"])

    @property
    def reply(self) -> Plan:
        return plans.reply_to(self.plan, 0).plan

    @property
    def mix_value(self) -> Fraction:
        return plans.best_result_against(plans.equilibrium_mix())

    def battles(self, plan: Plan, side: str) -> list[tuple[int, list[Hero]]]:
        """Each pair's sum and cards."""
        heroes = [Hero(power, False, Side(side), power) for power in plan]
        return [(total, heroes[2 * at : 2 * at + 2]) for at, total in enumerate(plans.sums(plan))]

    @action
    def lift(self, power: int) -> None:
        """Two taps, or two presses of Enter, do what a drag does."""
        if self.lifted is None:
            self.lifted = power
        else:
            self.swap(self.lifted, power)

    @action
    def swap(self, first: int, second: int) -> None:
        self.lifted = None
        swaps = {first: second, second: first}
        self._adopt(tuple(swaps.get(power, power) for power in self.plan))

    @action("cards")
    def resize(self, size: int) -> None:
        self.lifted = None
        kept = [power for power in self.plan if power <= size]
        self._adopt((*kept, *range(len(kept) + 1, size + 1)))

    def _adopt(self, plan: Plan) -> None:
        self.change({"plan": plan})
        if self.step.kind == "build":
            self.record.set("build", write_value(plan))

    def _trials_for(self, use: str, settings: Settings) -> Trials:
        """Trials by hand are of the learner's plan too."""
        return super()._trials_for(use, self.settings)

    def plots(self) -> Sequence[Plot]:
        if self.step.id in ("reveal-1", "rematch"):
            return self.lesson.charts({**self.settings, "shuffle": 0})[:1]
        return self.lesson.charts(self.lesson.start)[1:] if self.step.kind == "mix" else super().plots()


PAGE = PlansPage
