"""The table of Karzar at one moment, as one viewer knows it."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple, Protocol

from karzar_widgets.games.karzar.cards import IRAN, SIDES, TURAN, Helper, Hero, PlayedHelper, Side
from karzar_widgets.games.karzar.rules import BATTLES
from karzar_widgets.games.scores import Scoreboard


class Contest(Protocol):
    """A battle of either game."""

    @property
    def fought(self) -> bool: ...

    @property
    def winner(self) -> Side | None: ...


def battles_won(battles: Iterable[Contest]) -> dict[Side, int]:
    winners = [battle.winner for battle in battles]
    return {side: winners.count(side) for side in SIDES}


class Lead(NamedTuple):
    hero: Hero
    change: float = 0

    @property
    def power(self) -> float:
        return self.hero.power + self.change


class Arch(NamedTuple):
    """One place in the row of battles: the cards that came to it, and the leads that it still holds."""

    laid: tuple[Hero, ...] = ()
    sent: Hero | None = None
    played: tuple[Hero, ...] = ()
    helpers: tuple[PlayedHelper, ...] = ()
    leads: tuple[Lead, ...] = ()
    fought: bool = False

    @property
    def waiting(self) -> tuple[Hero, ...]:
        """The heroes who are there before anyone plays."""
        return (*self.laid, self.sent) if self.sent else self.laid

    @property
    def winner(self) -> Side | None:
        if len(self.leads) < 2:
            return self.leads[0].hero.side if self.leads else None
        iran, turan = self.leads
        margin = iran.power - turan.power
        if not margin:
            return None
        return IRAN if margin > 0 else TURAN

    def lead(self, side: Side) -> Lead | None:
        return next((lead for lead in self.leads if lead.hero.side is side), None)


class Fate(StrEnum):
    WAITING = "waiting"
    HELD = "held"
    DUPLICATE = "duplicate"
    CANCELLED = "cancelled"
    BURNED = "burned"
    DISCARDED = "discarded"
    ACTED = "acted"
    IDLE = "idle"


class BattleView(NamedTuple):
    # In the row of battles, from 0.
    place: int
    # Strongest first, for each side.
    ranks: dict[Side, tuple[Hero, ...]]
    # Empty until the hero turn has found them.
    leads: tuple[Lead, ...]
    leads_found: bool
    duel: bool
    fallen: tuple[Hero, ...]
    # None until the helpers are shown. A companion is only in `fates`, and only once the viewer knows it.
    plays: tuple[PlayedHelper, ...] | None
    fates: dict[Helper, Fate]


class KarzarHand(NamedTuple):
    hero_count: int
    helper_count: int
    has_king: bool
    heroes: tuple[Hero, ...] | None
    helpers: tuple[Helper, ...] | None
    side: Side | None


class KarzarView(NamedTuple):
    karzar: int
    arches: tuple[Arch, ...]
    battle: BattleView | None
    plain: int
    beyond: int
    # Empty until the kings are shown.
    sides: tuple[Side, ...]
    points: tuple[int, ...]
    scores: Scoreboard
    # A log knows neither the hands nor the camp.
    hands: tuple[KarzarHand, ...] = ()
    camp: int | None = None

    @property
    def section(self) -> tuple[str, int, int]:
        """The part of the game, its number, and its karzar."""
        if self.battle:
            return "battle", min(self.battle.place + 1, BATTLES), self.karzar + 1
        return "score" if self.sides else "deal", 0, self.karzar + 1
