"""What can happen in Naro. A field that is `None` holds a secret that the viewer does not know."""

from dataclasses import dataclass

from karzar_widgets.games.naro.cards import Loot, Shot
from karzar_widgets.games.trace import Event

Seats = tuple[int, ...]


@dataclass(frozen=True)
class GameBegan(Event):
    pass


@dataclass(frozen=True)
class KitsDealt(Event):
    loaded: int
    empty: int


@dataclass(frozen=True)
class RolesDealt(Event):
    boss: int | None


@dataclass(frozen=True)
class ChiefNamed(Event):
    """The first sheriff or godfather."""

    seat: int


@dataclass(frozen=True)
class DeckShuffled(Event):
    cards: int


@dataclass(frozen=True)
class TargetSet(Event):
    target: int | None


@dataclass(frozen=True)
class LootShown(Event):
    cards: tuple[Loot, ...]
    left_over: int


@dataclass(frozen=True)
class HandsRefilled(Event):
    cards: int


@dataclass(frozen=True)
class CardsLaid(Event):
    cards: tuple[tuple[int, Shot | None], ...]


@dataclass(frozen=True)
class CountedDown(Event):
    pass


@dataclass(frozen=True)
class Aimed(Event):
    shooters: Seats
    idle: Seats
    # Those who face the most guns, and how many that is.
    hunted: Seats
    guns: int


@dataclass(frozen=True)
class Ordered(Event):
    seat: int
    before: int
    after: int


@dataclass(frozen=True)
class NoOrder(Event):
    allowed: bool


@dataclass(frozen=True)
class Fled(Event):
    seat: int
    shooters: Seats


@dataclass(frozen=True)
class Ducked(Event):
    seats: Seats


@dataclass(frozen=True)
class CardsUnseen(Event):
    seats: Seats


@dataclass(frozen=True)
class CardsShown(Event):
    bangs: Seats
    clicks: Seats


@dataclass(frozen=True)
class Wounded(Event):
    seat: int
    shooters: Seats
    by_choice: bool = False


@dataclass(frozen=True)
class Died(Event):
    seat: int
    lost: int


@dataclass(frozen=True)
class SharingBegan(Event):
    seats: Seats


@dataclass(frozen=True)
class Picked(Event):
    seat: int
    card: Loot
    left: int


@dataclass(frozen=True)
class ClipUsed(Event):
    seat: int
    # "loaded", "no_bang" or "no_click"; "unknown" in a log, which shows neither hands nor discards.
    outcome: str


@dataclass(frozen=True)
class Healed(Event):
    seat: int
    wounds: int


@dataclass(frozen=True)
class ChiefChanged(Event):
    before: int
    seat: int


@dataclass(frozen=True)
class PlayStopped(Event):
    seats: Seats


@dataclass(frozen=True)
class Counted(Event):
    """A log gives the final holdings, in place of the remaining rounds."""

    dead: Seats


@dataclass(frozen=True)
class RolesShown(Event):
    boss: int | None


@dataclass(frozen=True)
class BonusGiven(Event):
    """`amount` is 0 when `seats` come close but nobody gets it."""

    seats: Seats
    amount: int
    count: int = 0


@dataclass(frozen=True)
class PaintingsCounted(Event):
    seat: int
    count: int
    worth: int
