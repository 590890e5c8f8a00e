"""How a saved game writes a move: by its cards, so that it outlives any change in the order of options."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from karzar_widgets.games.karzar.cards import Helper, Hero, PlayedHelper
from karzar_widgets.games.match import StockOptions
from karzar_widgets.games.naro.cards import Loot


# Typed, since True and 1 are equal but are different moves.
@lru_cache(maxsize=20_000, typed=True)
def move_name(move: object) -> str:
    match move:
        case None:
            return "none"
        case bool():
            return "yes" if move else "no"
        case int():
            return f"seat:{move + 1}"
        case Hero():
            return f"{move}:{move.name}"
        case Helper():
            return f"{move.kind}:{move.stars}" if move.stars else str(move.kind)
        case PlayedHelper():
            return "+".join(move_name(card) for card in (move.card, move.companion) if card)
        case Loot():
            return str(move.written)
        case tuple():
            return "+".join(sorted(map(move_name, move)))
    return str(move)


def by_name(options: Iterable[Any]) -> Mapping[str, Any]:
    """Cards of one name are one move, and the first of them stands for all."""
    if isinstance(options, StockOptions) and options.named:
        return options.named
    named: dict[str, Any] = {}
    for option in options:
        named.setdefault(move_name(option), option)
    if isinstance(options, StockOptions):
        options.named = named
    return named
