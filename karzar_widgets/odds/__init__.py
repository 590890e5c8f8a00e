"""Exact probabilities and game values, as fractions. Only the names in `__all__` are public."""

from karzar_widgets.odds.answers import (
    band,
    best_reply,
    bluff,
    bluff_stand,
    bullets,
    deal,
    duck,
    guns,
    matrix,
    minority,
    mornings,
    no_bangs,
    vs_random,
    whose_side,
)

__all__ = [
    "band",
    "best_reply",
    "bluff",
    "bluff_stand",
    "bullets",
    "deal",
    "duck",
    "guns",
    "matrix",
    "minority",
    "mornings",
    "no_bangs",
    "vs_random",
    "whose_side",
]
