"""Lesson 6: anonymous cards tell you how many players are Iranian, never who."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import Any

from karzar_widgets.charts.lessons import BLUE, PALE, Plot, Series, bars, guess_mark
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar.cards import IRAN, TURAN
from karzar_widgets.lessons.model import CardRow, Face, LessonModel, Prediction, Trial
from karzar_widgets.lessons.sliders import Settings
from karzar_widgets.lessons.topics.heroes import backs
from karzar_widgets.odds.sides import chance_of_seeing, iranian_cards, posteriors, share_of_iranians
from karzar_widgets.persian.numbers import number

# Counts that fewer tables show are too rare to wait for.
RAREST = Fraction(1, 100)


def _matching_table(settings: Settings, stream: Stream) -> list[bool]:
    """Who is Iranian at the first table dealt that shows the counts seen."""
    prior, loyal, others = float(settings["prior"]), float(settings["loyal"]), settings["others"]
    while True:
        table = [stream.fraction() < prior for _ in range(others)]
        shown = (sum((stream.fraction() < loyal) == side for side in table) for _ in settings["seen"])
        if all(count == seen for count, seen in zip(shown, settings["seen"], strict=True)):
            return table


def _table_from_answer(settings: Settings, stream: Stream) -> list[bool]:
    """This checks nothing, and the text tells the learner so."""
    drawn = stream.fraction()
    iranians = sum(total <= drawn for total in accumulate(_beliefs(settings)[-1]))
    return stream.shuffled([seat < iranians for seat in range(settings["others"])])


@lru_cache(maxsize=4)
def _is_rare(**settings: Any) -> bool:
    return chance_of_seeing(**settings) < RAREST


@lru_cache(maxsize=4)
def _remembered(others: int, prior: Fraction, loyal: Fraction, seen: tuple[int, ...]) -> list[list[Fraction]]:
    return posteriors(others, prior, loyal, seen)


def _beliefs(settings: Settings) -> list[list[Fraction]]:
    return _remembered(**settings)


class WhoseSide(LessonModel):
    id = "whose-side"

    def exact(self, settings: Settings) -> Fraction:
        return share_of_iranians(_beliefs(settings)[-1])

    def predictions(self) -> list[Prediction]:
        cases = ({**self.start, "seen": self.start["seen"][:1]}, self.start)
        return [Prediction(settings, self.exact(settings)) for settings in cases]

    def _rows(self, settings: Settings, kings: Sequence[Face]) -> list[CardRow]:
        rows, others = self.text["rows"], settings["others"]
        first, *later = [
            [Face("side", IRAN if card < count else TURAN) for card in range(others)]
            for count in settings["seen"]
        ]
        neighbour = kings[0]._replace(state="lit", caption=rows["neighbour"])
        battles = [CardRow("first", first), *(CardRow("later", cards) for cards in later[:1])]
        return [*battles, CardRow("kings", [neighbour, *kings[1:]])]

    def scene(self, settings: Settings) -> list[CardRow]:
        return self._rows(settings, backs(settings["others"]))

    def trial(self, settings: Settings, stream: Stream) -> Trial:
        table = (_table_from_answer if _is_rare(**settings) else _matching_table)(settings, stream)
        kings = [Face("king", IRAN if is_iranian else TURAN) for is_iranian in table]
        return Trial(int(table[0]), self._rows(settings, kings), {"iranians": sum(table)})

    def details(self, settings: Settings) -> dict[str, Any]:
        others, beliefs = settings["others"], _beliefs(settings)
        fits = [
            iranian_cards(others, each, settings["loyal"])[settings["seen"][0]] for each in range(others + 1)
        ]
        return {
            "beliefs": beliefs,
            "fits": fits,
            "evidence": chance_of_seeing(**{**settings, "seen": settings["seen"][:1]}),
            "is_rare": _is_rare(**settings),
        }

    def after(self, settings: Settings, battle: int) -> Plot:
        """Every battle's chart has the same axes, so that only the bars move."""
        beliefs, counts = _beliefs(settings), range(settings["others"] + 1)
        words = self.words("iranians", battle=battle)
        series = [Series(words["now"], beliefs[battle], BLUE), Series(words["before"], beliefs[0], PALE)]
        plot = bars(words, counts, series, reach=max(map(max, beliefs)))
        columns = [
            words["x"],
            words["before"],
            *(f"{words['after']} {number(nth)}" for nth in range(1, len(beliefs))),
        ]
        return plot._replace(columns=columns, rows=list(zip(counts, *beliefs, strict=True)))

    def charts(self, settings: Settings, guess: Fraction | None = None) -> list[Plot]:
        words, battles = self.words("neighbour"), len(settings["seen"])
        shares = Series(words["y"], [share_of_iranians(belief) for belief in _beliefs(settings)], PALE)
        return [
            self.after(settings, battles),
            bars(words, range(battles + 1), [shares], battles, guess_mark(guess)),
        ]

    def exercise(self, stream: Stream) -> Settings:
        prior, loyal = stream.pick(("1/2", "1/3", "2/3")), stream.pick(("2/3", "3/4", "4/5"))
        return {
            "others": 2,
            "prior": Fraction(prior),
            "loyal": Fraction(loyal),
            "seen": (2 * stream.below(2),),
        }


LESSON = WhoseSide()
