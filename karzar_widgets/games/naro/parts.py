"""What a position of Naro is made of: where it starts, its rounds, and a final count."""

from typing import NamedTuple

from karzar_widgets.games.naro.cards import Loot, Shot

Cards = tuple[Loot, ...]


class Start(NamedTuple):
    """The table before a position's first round. The defaults are those of a new game."""

    # Empty, or one entry a seat.
    wounds: tuple[int, ...] = ()
    held: tuple[Cards, ...] = ()
    # What nobody took in the round before.
    left: Cards = ()
    chief: int = 0
    # The box rules count the rounds, and the sheriff rules the cards in the deck.
    rounds_played: int = 0
    deck: int | None = None


class RoundCards(NamedTuple):
    # `UNTOLD` holds the place of a card that nobody has named.
    turned_up: Cards
    # Each seat's target.
    aims: tuple[int | None, ...]
    # Those who flee or duck.
    hiding: tuple[int, ...] = ()
    # Under the box rules, each seat's card. `None` is one that was never shown.
    shots: tuple[Shot | None, ...] = ()
    # The first picks, or `None` if they went without saying. The rest take the highest card.
    picks: Cards | None = None
    # The seat that the godfather orders and its new target, if the order itself is to be shown.
    order: tuple[int, int] | None = None


class Holding(NamedTuple):
    """A living player's. A dead one has `None` in its place."""

    loot: Cards
    # None leaves the wounds of the rounds that were written.
    wounds: int | None = None


class FinalCount(NamedTuple):
    """What each player holds at the end of a game whose remaining rounds nobody wrote down."""

    holdings: tuple[Holding | None, ...]
    killer: int | None = None
