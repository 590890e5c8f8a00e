"""The stand-in deck: the description of the game gives neither powers nor helper counts."""

import csv
from functools import cache
from pathlib import Path
from typing import NamedTuple

from karzar_widgets.games.karzar.cards import CHAMPIONS, PRIORITY, Helper, Hero, Kind, Side

COPIES_OF_A_HELPER = 3


class Deck(NamedTuple):
    heroes: tuple[Hero, ...]
    helpers: tuple[Helper, ...]
    two_player: tuple[Hero, ...]


@cache
def stand_in_deck() -> Deck:
    with Path(__file__).with_name("roster.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    heroes = tuple(
        Hero(int(row["power"]), row["name"].lower() in CHAMPIONS.values(), Side(row["side"]), id, row["name"])
        for id, row in enumerate(rows)
    )
    copies = [(kind, copy) for kind in PRIORITY for copy in range(1, COPIES_OF_A_HELPER + 1)]
    helpers = tuple(
        Helper(kind, id, stars=copy if kind is Kind.MOBED else 0) for id, (kind, copy) in enumerate(copies)
    )
    two_player = tuple(hero for hero, row in zip(heroes, rows, strict=True) if row["two_player"] == "yes")
    return Deck(heroes, helpers, two_player)
