"""What the two Karzar tables share: a row of battles, and the count of those won."""

from collections.abc import Sequence

from karzar_widgets.games.karzar.cards import Side
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.karzar.view import Contest, battles_won


class ArcadeScene:
    arches: Sequence[Contest]
    # The battle being fought, from 0.
    now: int | None
    # None for our stand-in.
    deck: Deck | None

    def arch_state(self, index: int, battle: Contest) -> str:
        if battle.fought:
            return battle.winner or "nobody"
        return "now" if index == self.now else "later"

    def won(self) -> dict[Side, int]:
        return battles_won(self.arches)
