"""The heroes that are one tap away."""

from karzar_widgets.games.karzar.cards import SIDES, Hero, Side
from karzar_widgets.games.karzar.deck import Deck


def keys_of(deck: Deck, game: str) -> dict[Side, list[Hero]]:
    """Each power once, weakest first, with the champion last."""
    heroes = deck.two_player if game == "karzar-two" else deck.heroes
    distinct = {str(hero): hero for hero in heroes}.values()
    ordered = sorted(distinct, key=lambda hero: (hero.champion, hero.power))
    return {side: [hero for hero in ordered if hero.side is side] for side in SIDES}
