"""What the referee's tables for both games of Karzar share. `battle_row.html` draws it."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from karzar_widgets.games.karzar.cards import SIDES, Hero, Side
from karzar_widgets.games.karzar.deck import Deck, stand_in_deck
from karzar_widgets.games.position import AnyPosition
from karzar_widgets.kits.referee import RefereeTable
from karzar_widgets.logs.notation import POWERS


class RowEntry(NamedTuple):
    """One arch of the row of battles."""

    # A side, "nobody", or "later" while it has no result.
    state: str
    powers: Sequence[float] = ()
    sent: Hero | None = None


class BattleRow(RefereeTable[AnyPosition]):
    """Any battle may have been left out."""

    part = "battle"
    powers = POWERS
    sides = SIDES

    @property
    @abstractmethod
    def entered(self) -> list[int]:
        """The battles that have a card."""

    @property
    @abstractmethod
    def row(self) -> list[RowEntry]: ...

    @abstractmethod
    def _heroes_in(self, deck: Deck) -> Sequence[Hero]: ...

    def keypad(self, own_deck: Deck | None) -> dict[Side, list[Hero]]:
        """The heroes that are one tap away: each power once, weakest first, with the champion last."""
        distinct = {str(hero): hero for hero in self._heroes_in(own_deck or stand_in_deck())}.values()
        ordered = sorted(distinct, key=lambda hero: (hero.champion, hero.power))
        return {side: [hero for hero in ordered if hero.side is side] for side in SIDES}

    @property
    def is_blank(self) -> bool:
        return self.at not in self.entered

    @property
    def is_empty(self) -> bool:
        return not self.entered
