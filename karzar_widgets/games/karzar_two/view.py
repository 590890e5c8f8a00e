"""The table of two-player Karzar at one moment, as one viewer knows it."""

from typing import NamedTuple

from karzar_widgets.games.karzar.cards import IRAN, TURAN, Hero, Side
from karzar_widgets.games.scores import Scoreboard


class Clash(NamedTuple):
    """One battle's shown cards."""

    iran: tuple[Hero, ...] = ()
    turan: tuple[Hero, ...] = ()
    fought: bool = False

    def cards(self, side: Side) -> tuple[Hero, ...]:
        return self.iran if side is IRAN else self.turan

    def total(self, side: Side) -> int:
        return sum([hero.power for hero in self.cards(side)])

    @property
    def winner(self) -> Side | None:
        lead = self.total(IRAN) - self.total(TURAN)
        if not (self.fought and lead):
            return None
        return IRAN if lead > 0 else TURAN


class TwoHand(NamedTuple):
    size: int
    heroes: tuple[Hero, ...] | None


class TwoView(NamedTuple):
    battles: tuple[Clash, ...]
    scores: Scoreboard
    hands: tuple[TwoHand, ...] = ()

    @property
    def section(self) -> tuple[str, int]:
        return "battle" if self.battles else "deal", len(self.battles)
