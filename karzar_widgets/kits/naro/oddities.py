"""Finds the cards of which a Naro position holds more than the game does."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from karzar_widgets.games.naro.cards import LOOT, MONEY
from karzar_widgets.kits.naro.dict_editor import Position
from karzar_widgets.kits.naro.rounds import BOX, FACES, PILE
from karzar_widgets.kits.oddity import Oddity


def oddities(position: Position) -> Iterator[Oddity]:
    game, start = position["game"], position.get("start", {})
    deck, code = (LOOT, "too_much_loot") if game == BOX else (MONEY, "too_much_money")
    copies = Counter(card.written for card in deck)
    turned_up = (entry[PILE[game]] for entry in position["rounds"])
    for written, given in Counter(chain(*turned_up, start.get("left", ()), *start.get("held", ()))).items():
        if written in copies and given > copies[written]:
            facts = {"face": FACES[game][written], "given": given, "most": copies[written]}
            yield Oddity(code, facts, written)
