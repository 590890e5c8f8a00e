"""Lesson 9: every plan that is known can be beaten, and only the right mix of plans cannot."""

from fractions import Fraction
from itertools import permutations
from typing import Any

from karzar_widgets.charts.lessons import PALE, RUST, Mark, Plot, Series, bars, guess_mark
from karzar_widgets.charts.strategy import NARROW_COMMA, mix_of_plans, pairs_written, sums_written
from karzar_widgets.charts.theme import axis, label
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar.cards import IRAN, TURAN, Hero, Side
from karzar_widgets.lessons.model import CardRow, Face, Guess, LessonModel, LessonStep, Prediction, Trial
from karzar_widgets.lessons.sliders import Settings
from karzar_widgets.odds import plans
from karzar_widgets.odds.plans import SIZES, Plan, sums
from karzar_widgets.odds.questions import QUESTIONS
from karzar_widgets.persian.fractions import decimal
from karzar_widgets.persian.numbers import number, signed


def _row(label: str, plan: Plan, side: Side) -> CardRow:
    faces = [
        Face("hero", Hero(power, False, side, power), caption=f"رزم {number(at // 2 + 1)}")
        for at, power in enumerate(plan)
    ]
    return CardRow(label, faces)


class Plans(LessonModel):
    id = "plans"
    keys = QUESTIONS["best-reply"].keys
    start = QUESTIONS["best-reply"].defaults()
    unit = "number"

    def exact(self, settings: Settings) -> Fraction:
        return plans.against_random(settings["plan"])

    def predictions(self) -> list[Prediction]:
        shuffled: dict[str, Any] = {**self.start, "shuffle": 1}
        is_beaten = plans.best_result(**self.start) > 0
        return [
            Prediction(self.start, "beaten" if is_beaten else "safe", options=("safe", "beaten")),
            Prediction(shuffled, plans.best_result(**shuffled), "number"),
        ]

    def plan_steps(self) -> list[LessonStep]:
        steps = super().plan_steps()
        steps.insert(steps.index(LessonStep("predict", 0)), LessonStep("build"))
        steps.insert(steps.index(LessonStep("predict", 1)), LessonStep("rematch"))
        steps.insert(steps.index(LessonStep("explore")), LessonStep("mix"))
        return steps

    def scene(self, settings: Settings) -> list[CardRow]:
        return [_row("mine", settings["plan"], IRAN)]

    def trial(self, settings: Settings, stream: Stream) -> Trial:
        mine = settings["plan"]
        theirs = tuple(stream.shuffled(mine))
        rows = [_row("mine", mine, IRAN), _row("theirs", theirs, TURAN)]
        return Trial(plans.result(sums(mine), sums(theirs)), rows, {"theirs": theirs})

    def details(self, settings: Settings) -> dict[str, Any]:
        plan = settings["plan"]
        tally = plans.tally_against_random(plan)
        known, hedged = plans.reply_to(plan, 0), plans.reply_to(plan, 1)
        return {
            "battles": len(plan) // 2,
            "mine": sums_written(sums(plan)),
            "reply": sums_written(sums(known.plan)),
            "reply_pairs": pairs_written(known.plan),
            "hedge": sums_written(sums(hedged.plan)),
            "known": known.result,
            "hedged": hedged.result,
            "orders": self._hedge_against_orders(plan),
            "wins": tally[1],
            "draws": tally[0],
            "losses": tally[-1],
            "every": tally.total(),
        }

    def _hedge_against_orders(self, plan: Plan) -> list[int]:
        hedge = sums(plans.reply_to(plan, 1).plan)
        return [plans.result(hedge, order) for order in permutations(sums(plan))]

    def charts(self, settings: Settings, guess: Fraction | None = None) -> list[Plot]:
        plan, words = settings["plan"], self.words("sums", **settings)
        reply = plans.reply_to(plan, settings["shuffle"]).plan
        both = [Series(words["mine"], sums(plan)), Series(words["reply"], sums(reply), RUST)]
        beside = bars(words, range(1, len(plan) // 2 + 1), both, write=decimal, reach=2 * len(plan) + 1)
        if len(plan) > SIZES[0]:
            return [beside]
        return [beside, mix_of_plans(self.words("mix"), plans.equilibrium_mix())]

    def reveal_chart(self, nth: int, guess: Guess | None) -> Plot:
        settings, answer = self.asked[nth][:2]
        if isinstance(answer, str):
            return self.charts(settings)[0]
        words, results = (
            self.words("orders", **self.facts(settings)),
            self._hedge_against_orders(settings["plan"]),
        )
        marks = [
            Mark(f"میانگین: {decimal(answer)}", answer),
            *guess_mark(None if isinstance(guess, str) else guess, decimal),
        ]
        plot = bars(
            words, range(len(results)), [Series(words["y"], results, PALE)], None, marks, write=decimal
        )
        orders = [sums_written(order, NARROW_COMMA) for order in permutations(sums(settings["plan"]))]
        tips = [label(f"{order}: {signed(result)}") for order, result in zip(orders, results, strict=True)]
        plot.figure["data"][0] |= {"hovertext": tips, "textposition": "none"}
        plot.figure["layout"]["xaxis"] |= axis(range(len(orders)), orders.__getitem__)
        return plot._replace(rows=list(zip(orders, results, strict=True)))

    def exercise(self, stream: Stream) -> Settings:
        return {"plan": stream.pick(plans.every_plan(SIZES[0])), "shuffle": 0}


LESSON = Plans()
