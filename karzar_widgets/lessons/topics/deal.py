"""Lesson 1: each card drawn changes the chance of the next."""

from fractions import Fraction
from itertools import islice
from typing import Any, ClassVar

from karzar_widgets.charts.lessons import BLUE, PALE, Plot, Series, bars, guess_mark
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar.cards import IRAN
from karzar_widgets.lessons.model import CardRow, Face, LessonModel, Prediction, Trial
from karzar_widgets.lessons.sliders import Settings
from karzar_widgets.lessons.topics.heroes import backs, pile, turned_up
from karzar_widgets.odds.draws import binomial, hypergeometric
from karzar_widgets.odds.questions import QUESTIONS

SMALL_DECK = {"deck": 10, "marked": 5, "hand": 5}
FULL_DECK = {name: QUESTIONS["deal"].defaults()[name] for name in SMALL_DECK}


class Dealing(LessonModel):
    id = "deal"
    reach: ClassVar = {"hand": 20}
    keys = tuple(QUESTIONS["deal"].key(name) for name in SMALL_DECK)
    start = FULL_DECK

    def exact(self, settings: Settings) -> Fraction:
        return hypergeometric(**settings)[-1]

    def moved(self, settings: Settings, changes: Settings) -> Settings:
        """An even deck stays even as it shrinks."""
        if "deck" in changes and settings["marked"] == settings["deck"] // 2:
            changes = {"marked": changes["deck"] // 2, **changes}
        return super().moved(settings, changes)

    def predictions(self) -> list[Prediction]:
        change = self.exact(SMALL_DECK) - self.exact(self.start)
        answer = "same" if not change else "more" if change > 0 else "less"
        return [
            Prediction(self.start, self.exact(self.start), high=50),
            Prediction(SMALL_DECK, answer, options=("less", "same", "more")),
        ]

    def opening(self) -> list[CardRow]:
        return [CardRow("hand", [Face("hero", hero) for hero in pile(self.start["hand"], 0)])]

    def scene(self, settings: Settings) -> list[CardRow]:
        deck, marked = settings["deck"], settings["marked"]
        shown = pile(marked, deck - marked) if deck <= SMALL_DECK["deck"] else ()
        return [
            CardRow("deck", [Face("hero", hero) for hero in shown]),
            CardRow("hand", backs(settings["hand"])),
        ]

    def trial(self, settings: Settings, stream: Stream) -> Trial:
        marked = settings["marked"]
        hand = list(islice(turned_up(marked, settings["deck"] - marked, stream), settings["hand"]))
        iranians = sum(hero.side is IRAN for hero in hand)
        is_whole = iranians == len(hand)
        faces = [Face("hero", hero, "lit" if is_whole else "") for hero in hand]
        return Trial(int(is_whole), [CardRow("hand", faces)], {"iranians": iranians})

    def details(self, settings: Settings) -> dict[str, Any]:
        deck, marked, hand = settings["deck"], settings["marked"], settings["hand"]
        share = Fraction(marked, deck)
        return {
            "share": share,
            "second": Fraction(max(marked - 1, 0), max(deck - 1, 1)),
            "coins": share**hand,
            "draws": [(max(marked - drawn, 0), deck - drawn) for drawn in range(hand)],
        }

    def charts(self, settings: Settings, guess: Fraction | None = None) -> list[Plot]:
        words, hand = self.words("hands", **settings), settings["hand"]
        cards = Series(words["cards"], hypergeometric(**settings), BLUE)
        coins = Series(words["coins"], binomial(hand, Fraction(settings["marked"], settings["deck"])), PALE)
        return [bars(words, range(hand + 1), [cards, coins], hand, guess_mark(guess))]

    def exercise(self, stream: Stream) -> Settings:
        deck = 8 + stream.below(5)
        return {"deck": deck, "marked": 4 + stream.below(deck - 6), "hand": 2 + stream.below(2)}


LESSON = Dealing()
