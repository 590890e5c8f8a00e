"""The stand-in deck, cut or stretched to the size that the sliders ask for."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle, islice

from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar.cards import IRAN, TURAN, Hero
from karzar_widgets.games.karzar.deck import stand_in_deck
from karzar_widgets.lessons.model import Face


@lru_cache(maxsize=8)
def pile(iran: int, turan: int) -> tuple[Hero, ...]:
    heroes = sorted(stand_in_deck().heroes, reverse=True)
    return tuple(
        hero
        for side, count in ((IRAN, iran), (TURAN, turan))
        for hero in islice(cycle([hero for hero in heroes if hero.side is side]), count)
    )


def turned_up(iran: int, turan: int, stream: Stream) -> Iterator[Hero]:
    """A shuffled deck, card by card: most trials need only its top."""
    left = list(pile(iran, turan))
    while left:
        yield left.pop(stream.below(len(left)))


def backs(count: int) -> list[Face]:
    return [Face("back")] * count
