"""Lesson 3: only the cards that were shown tell you anything."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from karzar_widgets.charts.lessons import PALE, Plot, Series, bars, heatmap
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.naro.cards import Shot
from karzar_widgets.lessons.model import CardRow, Face, Guess, LessonModel, Prediction, Trial
from karzar_widgets.lessons.sliders import Settings
from karzar_widgets.odds.shots import BANGS, CLICKS, HAND, bangs_held, next_is_bang

DISCARDS = 3


def _cards(clicks: int, bangs: int) -> list[Shot]:
    return [Shot.CLICK] * clicks + [Shot.BANG] * bangs


class Bullets(LessonModel):
    id = "bullets"

    def predictions(self) -> list[Prediction]:
        cases = (self.start, {**self.start, "unseen": DISCARDS})
        return [Prediction(settings, self.exact(settings)) for settings in cases]

    def _rows(self, settings: Settings, rest: Sequence[Shot | None]) -> list[CardRow]:
        captions, unseen = self.text["rows"], settings["unseen"]
        faces = [Face("shot", card, "dim", captions["unseen"]) for card in rest[:unseen]]
        faces += [Face("shot", rest[unseen], "lit", captions["next"])]
        faces += [Face("shot") for _ in rest[unseen + 1 :]]
        shown = _cards(settings["clicks"], settings["bangs"])
        return [CardRow("shown", [Face("shot", card) for card in shown]), CardRow("rest", faces)]

    def scene(self, settings: Settings) -> list[CardRow]:
        return self._rows(settings, [None] * (HAND - settings["clicks"] - settings["bangs"]))

    def trial(self, settings: Settings, stream: Stream) -> Trial:
        rest = stream.shuffled(_cards(CLICKS - settings["clicks"], BANGS - settings["bangs"]))
        return Trial(int(rest[settings["unseen"]] is Shot.BANG), self._rows(settings, rest))

    def details(self, settings: Settings) -> dict[str, Any]:
        clicks, bangs = settings["clicks"], settings["bangs"]
        hidden = HAND - clicks - bangs
        # With no discards, the working asks what a few would change.
        gone = settings["unseen"] or min(DISCARDS, hidden - 1)
        return {
            "hidden": hidden,
            "left": BANGS - bangs,
            "gone": gone,
            "held": bangs_held(clicks, bangs, gone),
        }

    def charts(self, settings: Settings, guess: Fraction | None = None) -> list[Plot]:
        clicks, bangs = range(CLICKS + 1), range(BANGS + 1)
        cells = [[next_is_bang(x, y) if x + y < HAND else None for x in clicks] for y in bangs]
        words = self.words("held", **settings)
        return [
            heatmap(self.words("next"), clicks, bangs, cells, (settings["clicks"], settings["bangs"])),
            bars(words, bangs, [Series(words["y"], bangs_held(**settings), PALE)], chosen=0),
        ]

    def reveal_chart(self, nth: int, guess: Guess | None) -> Plot:
        return self.charts(self.asked[nth].settings)[nth]

    def exercise(self, stream: Stream) -> Settings:
        return {"clicks": 1 + stream.below(3), "bangs": 1 + stream.below(2), "unseen": 2}


LESSON = Bullets()
