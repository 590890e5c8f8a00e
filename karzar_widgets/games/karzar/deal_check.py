"""Whether three to eight players can finish a game with a deck."""

from math import comb

from karzar_widgets.games.karzar.cards import IRAN, SIDES
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.karzar.rules import HELPERS_DEALT, HEROES_DEALT, MORNINGS
from karzar_widgets.games.refusal import Refusal

# A deck must lay the morning pairs in one deal of this many. Then `MOST_DEALS` all fail once in 10^22 times.
DEALS_A_SUCCESS = 10
MOST_DEALS = 500


def check_deal(deck: Deck, players: int) -> None:
    """Only the deal can fail: the rules say what happens when the camp or a hand runs out later."""
    heroes, helpers = deck.cards(players)
    iran = sum(hero.side is IRAN for hero in heroes)
    sizes = dict(zip(SIDES, (iran, len(heroes) - iran), strict=True))
    side = min(SIDES, key=sizes.__getitem__)
    camp = len(heroes) - players * HEROES_DEALT
    for code, have, need in (
        ("deck_few_heroes", len(heroes), players * HEROES_DEALT + len(SIDES) * MORNINGS),
        ("deck_few_of_a_side", sizes[side], MORNINGS),
        ("deck_few_helpers", len(helpers), players * HELPERS_DEALT),
    ):
        if have < need:
            raise Refusal(code, "deck", players=players, have=have, need=need, side=side)
    paired = sum(
        comb(iran, left) * comb(len(heroes) - iran, camp - left)
        for left in range(MORNINGS, camp - MORNINGS + 1)
    )
    if paired * DEALS_A_SUCCESS < comb(len(heroes), camp):
        raise Refusal("deck_rarely_deals", "deck", players=players, side=side)
