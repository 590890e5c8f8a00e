"""Finds the cards of which a Naro position holds more than the game does."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from karzar_widgets.games.naro.parts import Start
from karzar_widgets.games.naro.position import BoxPosition, NaroPosition
from karzar_widgets.kits.oddity import Oddity
from karzar_widgets.logs.notation import FACES


def oddities(position: NaroPosition) -> Iterator[Oddity]:
    start = position.start or Start()
    code = "too_much_loot" if isinstance(position, BoxPosition) else "too_much_money"
    copies = Counter(card.written for card in position.deck)
    cards = chain(*(played.turned_up for played in position.rounds), start.left, *start.held)
    for written, given in Counter(card.written for card in cards).items():
        if written in copies and given > copies[written]:
            facts = {"face": FACES[position.game][written], "given": given, "most": copies[written]}
            yield Oddity(code, facts, written)
