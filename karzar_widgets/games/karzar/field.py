"""One karzar's row of battles and its two discard piles."""

from collections.abc import Callable, Sequence
from typing import Any

from karzar_widgets.games.karzar.cards import SIDES, Helper, Hero, PlayedHelper, Side
from karzar_widgets.games.karzar.rules import BATTLES, MORNINGS
from karzar_widgets.games.karzar.view import Arch, Lead, battles_won
from karzar_widgets.games.switches import Rulings
from karzar_widgets.games.trace import Trace

# Moves a random card of the pile to a seat's hand, and returns it if the viewer may see it.
Revive = Callable[[int, list[Any]], Hero | Helper | None]


class Field:
    def __init__(self, rulings: Rulings, trace: Trace, revive: Revive | None, arches: Sequence[Arch]) -> None:
        self.rulings = rulings
        self.trace = trace
        self.revive = revive
        self.arches = list(arches) or [Arch()] * BATTLES
        self.plain: list[Hero] = []
        self.beyond: list[Helper] = []

    @property
    def mornings_full(self) -> bool:
        return len(self.arches[MORNINGS - 1].laid) == len(SIDES)

    def lay(self, hero: Hero) -> int | None:
        """Puts a turned-up hero in the first morning battle that lacks his side, if any does."""
        for index in range(MORNINGS):
            laid = self.arches[index].laid
            if not laid or (len(laid) == 1 and laid[0].side is not hero.side):
                self.arches[index] = Arch((*laid, hero))
                return index
        return None

    def send(self, hero: Hero, index: int) -> None:
        if index == BATTLES:
            self.arches.append(Arch(sent=hero))
        else:
            self.arches[index] = self.arches[index]._replace(sent=hero)

    def within_reach(self, battle: int) -> range:
        """The earlier battles that Zal or Rameshgar searches from this one, the nearest first."""
        furthest = 0 if self.rulings["reach"] == "nearest" else max(battle - 1, 0)
        return range(furthest, battle)[::-1]

    def reach(self, side: Side, battle: int) -> int | None:
        """The earlier battle whose lead of this side Zal or Rameshgar would kill."""
        return next((index for index in self.within_reach(battle) if self.arches[index].lead(side)), None)

    def kill_lead(self, index: int, side: Side) -> Hero:
        arch = self.arches[index]
        (victim,) = (lead.hero for lead in arch.leads if lead.hero.side is side)
        self.arches[index] = arch._replace(leads=tuple(lead for lead in arch.leads if lead.hero != victim))
        self.plain.append(victim)
        return victim

    def close(
        self, index: int, leads: tuple[Lead, ...], played: tuple[Hero, ...], helpers: tuple[PlayedHelper, ...]
    ) -> None:
        arch = self.arches[index]
        self.arches[index] = Arch(arch.laid, arch.sent, played, helpers, leads, fought=True)

    def won(self) -> dict[Side, int]:
        return battles_won(self.arches)
