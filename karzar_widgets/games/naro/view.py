"""The table of Naro at one moment, as one viewer knows it."""

from typing import NamedTuple

from karzar_widgets.games.naro.cards import Loot, Shot
from karzar_widgets.games.scores import Scoreboard


class SeatView(NamedTuple):
    alive: bool
    wounds: int
    loot: tuple[Loot, ...]
    total: int
    # The cards that this seat has shown in the whole game.
    shown_so_far: tuple[Shot, ...]
    # The rest is this round's.
    aim: int | None
    shown: Shot | None
    hiding: bool
    hit: bool


class NaroHand(NamedTuple):
    size: int
    has_laid: bool
    cards: tuple[Shot, ...] | None
    laid: Shot | None
    is_boss: bool | None = None


class NaroView(NamedTuple):
    # 0 during the set-up.
    round: int
    # The sheriff or the godfather.
    chief: int
    centre: tuple[Loot, ...]
    deck: int
    seats: tuple[SeatView, ...]
    deadly_wounds: int
    finished: bool
    boss: int | None
    scores: Scoreboard
    # A log knows no hands.
    hands: tuple[NaroHand, ...] = ()

    @property
    def section(self) -> tuple[str, int]:
        return ("score", 0) if self.finished else ("round" if self.round else "deal", self.round)
