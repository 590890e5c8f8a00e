"""The ids of the two-player rules, their numbers and their events."""

from dataclasses import dataclass
from enum import StrEnum

from karzar_widgets.games.karzar.cards import Hero, Side
from karzar_widgets.games.trace import Event

BATTLES = 9
GOAL = 5
HEROES_REMOVED = 2


def turns_in(battle: int) -> int:
    return 3 if battle == BATTLES - 1 else 2


ARMY = sum(map(turns_in, range(BATTLES))) + HEROES_REMOVED


class TwoRule(StrEnum):
    GOAL = "two-goal"
    SIDES = "two-sides"
    DECK = "two-deck"
    REMOVE = "two-remove"
    TURN = "two-turn"
    NINTH = "two-ninth"
    SUM = "two-sum"
    EQUAL_SUMS = "two-equal-sums"
    NO_FIVE = "two-no-five"


@dataclass(frozen=True)
class GameBegan(Event):
    pass


@dataclass(frozen=True)
class SidesDrawn(Event):
    pass


@dataclass(frozen=True)
class ArmiesDealt(Event):
    size: int


@dataclass(frozen=True)
class HeroesRemoved(Event):
    seat: int
    heroes: tuple[Hero, ...] | None
    left: int


@dataclass(frozen=True)
class CardsLaid(Event):
    turn: int
    iran: Hero | None
    turan: Hero | None


@dataclass(frozen=True)
class CardsShown(Event):
    turn: int
    iran: Hero
    turan: Hero


@dataclass(frozen=True)
class BattleEnded(Event):
    winner: Side | None
