"""Karzar's cards, and how a table log writes them."""

from enum import StrEnum
from typing import NamedTuple

CHAMPION_POWER = 21


class Side(StrEnum):
    IRAN = "iran"
    TURAN = "turan"

    @property
    def other(self) -> "Side":
        return TURAN if self is IRAN else IRAN


IRAN, TURAN = SIDES = (Side.IRAN, Side.TURAN)
CHAMPIONS = {IRAN: "rostam", TURAN: "sohrab"}


class Hero(NamedTuple):
    """Sorts by rank: Rostam and Sohrab stand above an ally of equal power."""

    power: int
    champion: bool
    side: Side
    id: int
    # Empty for a card that is known only from a log.
    name: str = ""

    def __str__(self) -> str:
        if not self.champion:
            return f"{self.side}:{self.power}"
        return CHAMPIONS[self.side] + ("" if self.power == CHAMPION_POWER else f":{self.power}")


class Kind(StrEnum):
    AKVAN = "akvan"
    MOBED = "mobed"
    WITCH = "witch"
    DRAGON = "dragon"
    ZAL = "zal"
    RAMESHGAR = "rameshgar"
    SIMORGH = "simorgh"
    BAZUR = "bazur"
    NOTHING = "nothing"


# The order in which helpers act. Two on one rung cancel each other.
LADDER = (
    (Kind.AKVAN,),
    (Kind.MOBED,),
    (Kind.WITCH,),
    (Kind.DRAGON,),
    (Kind.ZAL, Kind.RAMESHGAR),
    (Kind.SIMORGH, Kind.BAZUR),
)
PRIORITY = {kind: rung for rung, kinds in enumerate(LADDER, 1) for kind in kinds}
FAVOURS = {Kind.ZAL: IRAN, Kind.SIMORGH: IRAN, Kind.RAMESHGAR: TURAN, Kind.BAZUR: TURAN}


class Helper(NamedTuple):
    kind: Kind
    id: int
    stars: int = 0


class Play(NamedTuple):
    """A helper on the table. Only a Mobed has a companion or a known owner."""

    card: Helper
    companion: Helper | None = None
    owner: int | None = None

    def __str__(self) -> str:
        return f"{self.card.kind}+{self.companion.kind}" if self.companion else str(self.card.kind)
