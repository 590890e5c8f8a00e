"""Lesson 8: how often to bluff is set by the opponent's stakes, not by your own hand."""

from fractions import Fraction
from typing import Any, ClassVar

from karzar_widgets.charts.lessons import BLUE, RUST, Plot, Series, guess_mark, heatmap, lines
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.naro.cards import Shot
from karzar_widgets.lessons.model import CardRow, Face, Guess, LessonModel, LessonStep, Prediction, Trial
from karzar_widgets.lessons.sliders import Settings
from karzar_widgets.odds import bluffing
from karzar_widgets.odds.duel import Duel, Role, equilibrium_move
from karzar_widgets.persian.fractions import decimal
from karzar_widgets.persian.numbers import left_to_right, signed

# The heatmap shows this many rounds at once, so that a phone can read each cell.
WINDOW = 8
CHANCES = [Fraction(at, 30) for at in range(31)]


class Bluff(LessonModel):
    id = "bluff"
    reach: ClassVar = {"prize": 10, "wound": 10}
    unit = "number"

    def predictions(self) -> list[Prediction]:
        return [
            Prediction(hand, bluffing.bang_chance(**hand)) for hand in (self.start, {**self.start, "b": 6})
        ]

    def plan_steps(self) -> list[LessonStep]:
        """Both guesses, and then the games, come before any explanation."""
        usual = super().plan_steps()
        usual.insert(usual.index(LessonStep("end")), LessonStep("sandbox"))
        opening = [
            LessonStep("hook"),
            LessonStep("predict", 0),
            LessonStep("predict", 1),
            LessonStep("calm"),
            LessonStep("reader"),
        ]
        opening += [LessonStep("results"), LessonStep("reveal", 0), LessonStep("reveal", 1)]
        return opening + [step for step in usual if step not in opening]

    def scene(self, settings: Settings) -> list[CardRow]:
        cards = [Shot.BANG] * settings["b"] + [Shot.CLICK] * (settings["n"] - settings["b"])
        return [CardRow("hand", [Face("shot", card) for card in cards])]

    def trial(self, settings: Settings, stream: Stream) -> Trial:
        duel = Duel(**settings)
        while not duel.over:
            duel = duel.after(*(equilibrium_move(duel, role, stream) for role in (Role.SHOOTER, Role.TARGET)))
        faces = [
            Face(
                "shot",
                Shot.BANG if played.bang else Shot.CLICK,
                "lit" if played.stands else "dim",
                signed(duel.gain(Role.TARGET, played)),
            )
            for played in duel.rounds
        ]
        stood = sum(played.stands for played in duel.rounds)
        return Trial(duel.total(Role.TARGET), [CardRow("rounds", faces)], {"stood": stood})

    def details(self, settings: Settings) -> dict[str, Any]:
        n, b, prize, wound = (settings[key.name] for key in self.keys)
        is_mixed = 0 < b < n
        return {
            "is_mixed": is_mixed,
            "fires": bluffing.bang_chance(n, b, prize, wound),
            "stands": bluffing.stand_chance(n, b, prize, wound),
            "one_shot": bluffing.bang_chance(2, 1, prize, wound),
            "share": Fraction(b, n),
            "after_bang": bluffing.value(n - 1, b - 1, prize, wound) if is_mixed else None,
            "after_click": bluffing.value(n - 1, b, prize, wound) if is_mixed else None,
        }

    def charts(self, settings: Settings, guess: Fraction | None = None) -> list[Plot]:
        n, b, prize, wound = (settings[key.name] for key in self.keys)
        most_rounds, most_bangs = max(n, WINDOW), max(b, WINDOW)
        rounds, bangs = (
            range(most_rounds - WINDOW + 1, most_rounds + 1),
            range(most_bangs - WINDOW, most_bangs + 1),
        )
        cells = [[bluffing.value(y, x, prize, wound) if x <= y else None for x in bangs] for y in rounds]
        places = 1 if most_rounds * prize < 100 else 0

        def briefly(cell: Fraction) -> str:
            return decimal(rounded) if (rounded := round(cell, places)) or not cell else left_to_right("≈۰")

        return [heatmap(self.words("values"), bangs, rounds, cells, (b, n), briefly)]

    def reveal_chart(self, nth: int, guess: Guess | None) -> Plot:
        settings, words = self.asked[nth].settings, self.words("indifference")
        replies = [
            Series(words[reply], [fires * bang + (1 - fires) * click for fires in CHANCES], colour)
            for (bang, click), reply, colour in zip(
                bluffing.first_round(**settings), ("stand", "duck"), (RUST, BLUE), strict=True
            )
        ]
        crossing = (bluffing.bang_chance(**settings), self.exact(settings))
        marks = guess_mark(guess if isinstance(guess, Fraction) else None, axis="x")
        return lines(words, CHANCES, replies, [crossing], marks, label_at=(0.7, 0.85))

    def exercise(self, stream: Stream) -> Settings:
        n = 3 + stream.below(3)
        return {
            "n": n,
            "b": 1 + stream.below(n - 1),
            "prize": 1 + stream.below(4),
            "wound": 1 + stream.below(5),
        }


LESSON = Bluff()
