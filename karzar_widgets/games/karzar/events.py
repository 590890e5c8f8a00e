"""What can happen in Karzar. A field that is `None` holds a secret that the viewer does not know."""

from dataclasses import dataclass

from karzar_widgets.games.karzar.cards import Helper, HelperKind, Hero, Side
from karzar_widgets.games.trace import Event

Heroes = tuple[Hero, ...]


@dataclass(frozen=True)
class KarzarBegan(Event):
    pass


@dataclass(frozen=True)
class DecksShuffled(Event):
    heroes: int
    helpers: int


@dataclass(frozen=True)
class HandDealt(Event):
    seat: int
    heroes: Heroes | None
    helpers: tuple[Helper, ...] | None


@dataclass(frozen=True)
class HeroTurnedUp(Event):
    hero: Hero
    # None when every morning battle already has its side.
    battle: int | None


@dataclass(frozen=True)
class SparesReturned(Event):
    heroes: Heroes


@dataclass(frozen=True)
class DealFailed(Event):
    pass


@dataclass(frozen=True)
class KingsChosen(Event):
    sides: tuple[Side | None, ...]


@dataclass(frozen=True)
class HeroesReturned(Event):
    seat: int
    heroes: Heroes | None


@dataclass(frozen=True)
class BattleBegan(Event):
    laid: Heroes
    sent: Hero | None


@dataclass(frozen=True)
class HeroesLaid(Event):
    """Face down: one entry a seat that held a hero."""

    cards: tuple[tuple[int, Hero | None], ...]


@dataclass(frozen=True)
class HeroesShown(Event):
    heroes: Heroes


@dataclass(frozen=True)
class LeadsTied(Event):
    heroes: Heroes
    # How many have died in this battle, these included.
    fallen: int


@dataclass(frozen=True)
class LeadsFound(Event):
    leads: Heroes
    weaker: Heroes


@dataclass(frozen=True)
class MobedDeclared(Event):
    seat: int
    with_companion: bool


@dataclass(frozen=True)
class HelpersShown(Event):
    cards: tuple[Helper, ...]
    nothings: int


@dataclass(frozen=True)
class DuplicatesDropped(Event):
    kind: HelperKind
    copies: int


@dataclass(frozen=True)
class PairCancelled(Event):
    kinds: tuple[HelperKind, ...]


@dataclass(frozen=True)
class CompanionFreed(Event):
    card: Helper
    lost: bool
    nth: int


@dataclass(frozen=True)
class HelperStep(Event):
    """A helper's turn on the ladder."""

    card: Helper


@dataclass(frozen=True)
class NoEffect(HelperStep):
    nth: int = 1


@dataclass(frozen=True)
class Burned(HelperStep):
    victims: tuple[Helper, ...]


@dataclass(frozen=True)
class MobedDrew(HelperStep):
    owner: int | None
    companion: Helper | None
    drawn: Hero | Helper | None
    nth: int
    mobeds: int


@dataclass(frozen=True)
class HeroSent(HelperStep):
    hero: Hero
    battle: int
    unopposed: bool


@dataclass(frozen=True)
class AllSlain(HelperStep):
    heroes: Heroes


@dataclass(frozen=True)
class ReachedBack(HelperStep):
    hero: Hero
    battle: int


@dataclass(frozen=True)
class PowerChanged(HelperStep):
    hero: Hero
    power: float


@dataclass(frozen=True)
class BattleRejudged(Event):
    battle: int
    before: Side | None
    winner: Side | None


@dataclass(frozen=True)
class DuelFailed(Event):
    heroes: Heroes


@dataclass(frozen=True)
class RanksSettled(Event):
    """What the switch makes of the gap that the Witch or a failed duel has left."""

    stepped_up: Heroes
    anyone_may: bool


@dataclass(frozen=True)
class BattleEnded(Event):
    battle: int
    winner: Side | None


@dataclass(frozen=True)
class HeroesDrawn(Event):
    cards: tuple[Hero | None, ...]
    nothing_owners: tuple[int, ...]


@dataclass(frozen=True)
class KingsShown(Event):
    iran: tuple[int, ...]
    turan: tuple[int, ...]


@dataclass(frozen=True)
class SideScored(Event):
    side: Side
    seats: tuple[int, ...]
    battles: int
    points: int


@dataclass(frozen=True)
class BonusGiven(Event):
    side: Side | None
    seats: tuple[int, ...]
    battles: int
    against: int
