"""Finds what no deal could bring to a karzar's battles."""

from collections import Counter
from collections.abc import Iterator, Sequence

from karzar_widgets.games.karzar.cards import CHAMPIONS, SIDES, Helper, HelperKind, Hero, PlayedHelper
from karzar_widgets.games.karzar.dealer import KarzarDealer
from karzar_widgets.games.karzar.deck import Deck, stand_in_deck
from karzar_widgets.games.karzar.events import BattleBegan
from karzar_widgets.games.karzar.rules import BATTLES, HELPERS_DEALT, MORNINGS
from karzar_widgets.kits.karzar.battles import Fight
from karzar_widgets.kits.oddity import Oddity

MOST_PLAYERS = KarzarDealer.player_counts[-1]


def oddities(fight: Fight, own_deck: Deck | None = None) -> Iterator[Oddity]:
    """A battle without cards only holds a place, and is passed over."""
    deck = own_deck or stand_in_deck()
    copies = Counter(map(_face, deck.heroes)) + Counter(map(_face, deck.helpers))
    spent: Counter[str] = Counter()
    # A Mobed brings one card back: a hero if he is alone, and otherwise a helper.
    brought_back: Counter[type] = Counter()
    openings = (view for event, view in fight.steps if isinstance(event, BattleBegan))
    for index, opening in enumerate(openings):
        heroes, plays = fight.battles[index]
        leads = [lead.hero for arch in opening.arches for lead in arch.leads]
        alive = Counter(_face(hero) for hero in (*leads, opening.arches[index].sent) if hero)
        gone = spent - alive
        helpers = [card for play in plays for card in (play.card, play.companion) if card]
        cards: list[Hero | Helper] = [
            *heroes,
            *(card for card in helpers if card.kind is not HelperKind.NOTHING),
        ]
        for card in cards:
            face = _face(card)
            spent[face] += 1
            if spent[face] - min(gone[face], brought_back[type(card)]) > copies[face]:
                yield Oddity(
                    _surplus_code(card, copies[face]), {"most": copies[face]}, card, index, bool(own_deck)
                )
        brought_back.update(
            Helper if play.companion else Hero for play in plays if play.card.kind is HelperKind.MOBED
        )
        if heroes or plays:
            yield from _odd_numbers(index, heroes, plays)


def _odd_numbers(index: int, heroes: Sequence[Hero], plays: Sequence[PlayedHelper]) -> Iterator[Oddity]:
    laid = SIDES if index < MORNINGS else ()
    if len(heroes) > (most := MOST_PLAYERS + len(laid)):
        yield Oddity("too_many_heroes", {"most": most}, battle=index)
    if len(plays) > (most := MOST_PLAYERS * (HELPERS_DEALT if index == BATTLES - 1 else 1)):
        yield Oddity("too_many_helpers", {"most": most}, battle=index)
    for side in laid:
        if all(hero.side is not side for hero in heroes):
            yield Oddity("one_sided_morning", {"side": side}, battle=index)


def _face(card: Hero | Helper) -> str:
    if isinstance(card, Helper):
        return card.kind
    return CHAMPIONS[card.side] if card.champion else str(card)


def _surplus_code(card: Hero | Helper, copies: int) -> str:
    if isinstance(card, Hero) and card.champion:
        return "champion_again"
    return "too_many_copies" if copies else "no_such_hero"
