"""`#/deck` opens the editor of the game that can be dealt from the user's own deck."""

from karzar_widgets.games.catalog import GAMES
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.ui.page import Link, Page


def open_page(link: Link) -> Page | None:
    game = next(game for game, rules in GAMES.items() if rules.takes_deck)
    return None if link.parts else kit_of(game).deck_editor(link)
