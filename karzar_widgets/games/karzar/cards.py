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


class HelperKind(StrEnum):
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
    (HelperKind.AKVAN,),
    (HelperKind.MOBED,),
    (HelperKind.WITCH,),
    (HelperKind.DRAGON,),
    (HelperKind.ZAL, HelperKind.RAMESHGAR),
    (HelperKind.SIMORGH, HelperKind.BAZUR),
)
PRIORITY = {kind: rung for rung, kinds in enumerate(LADDER, 1) for kind in kinds}
FAVOURS = {
    HelperKind.ZAL: IRAN,
    HelperKind.SIMORGH: IRAN,
    HelperKind.RAMESHGAR: TURAN,
    HelperKind.BAZUR: TURAN,
}


class Helper(NamedTuple):
    kind: HelperKind
    id: int
    stars: int = 0


class PlayedHelper(NamedTuple):
    """A helper on the table. Only a Mobed has a companion or a known owner."""

    card: Helper
    companion: Helper | None = None
    owner: int | None = None

    def __str__(self) -> str:
        return f"{self.card.kind}+{self.companion.kind}" if self.companion else str(self.card.kind)
