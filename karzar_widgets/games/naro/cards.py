"""Naro's cards under both rule sets, and how a table log writes them."""

from enum import StrEnum
from typing import NamedTuple


class Shot(StrEnum):
    BULLET = "bullet"
    BLANK = "blank"
    BANG = "bang"
    CLICK = "click"


class LootKind(StrEnum):
    BILL = "bill"
    DIAMOND = "diamond"
    PAINTING = "painting"
    CLIP = "clip"
    AID = "aid"
    TOKEN = "godfather"
    UNTOLD = "untold"


class Loot(NamedTuple):
    kind: LootKind
    value: int = 0
    id: int = -1

    @property
    def written(self) -> int | str:
        """A card that is not told yet is 0, in links and in the referee's stored tables."""
        if self.kind is LootKind.BILL or self.kind is LootKind.UNTOLD:
            return self.value
        return f"{self.kind}:{self.value}" if self.value else self.kind.value


def numbered(counts: dict[Loot, int]) -> tuple[Loot, ...]:
    cards = (card for card, count in counts.items() for _ in range(count))
    return tuple(card._replace(id=id) for id, card in enumerate(cards))


# Holds the place of a card that nobody has named. Worth nothing, it cannot end a game.
UNTOLD = Loot(LootKind.UNTOLD)

# Python 3.11 is slow to look up an enum's member, and each round asks for these at every seat.
BULLET, BLANK = Shot.BULLET, Shot.BLANK
SHERIFF_HAND = (BULLET,) * 8 + (BLANK,) * 3
# Stand-in: the description gives the values and the 88, but not how many of each.
MONEY = numbered({Loot(LootKind.BILL, thousands * 1000): 11 for thousands in (1, 2, 3, 4, 5, 7, 8, 10)})

BOX_HAND = (Shot.BANG,) * 3 + (Shot.CLICK,) * 5
TOKEN = Loot(LootKind.TOKEN)
LOOT = numbered(
    {
        Loot(LootKind.BILL, 5000): 15,
        Loot(LootKind.BILL, 10_000): 15,
        Loot(LootKind.BILL, 20_000): 10,
        Loot(LootKind.DIAMOND, 1000): 5,
        Loot(LootKind.DIAMOND, 5000): 3,
        Loot(LootKind.DIAMOND, 10_000): 1,
        Loot(LootKind.PAINTING): 10,
        Loot(LootKind.CLIP): 3,
        Loot(LootKind.AID): 2,
    }
)
# The worth of a whole collection, by its size.
PAINTINGS_WORTH = tuple(1000 * worth for worth in (0, 4, 12, 30, 60, 100, 150, 200, 300, 400, 500))
