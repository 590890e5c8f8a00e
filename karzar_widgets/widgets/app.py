"""The whole app as one widget."""

import os

import traitlets

from karzar_widgets.api import DeckSource, deck_argument
from karzar_widgets.games.karzar.deck import unless_ours
from karzar_widgets.logs.deck_file import deck_of_text
from karzar_widgets.pages.routes import open_route
from karzar_widgets.session.app import AppSession
from karzar_widgets.ui.stored_deck import SERVED_DECK, StorageWithDeck
from karzar_widgets.widgets.arguments import public_widget
from karzar_widgets.widgets.screen import Screen


@public_widget
class App(Screen):
    """Every screen, chosen by the part of the browser's address after `#`.

    `deck` replaces Karzar's stand-in cards in every browser that keeps no deck of its own.
    """

    _session_type = AppSession
    _follows_url = traitlets.Bool(True).tag(sync=True)

    def __init__(self, *, deck: DeckSource | None = None) -> None:
        served = os.environ.get(SERVED_DECK)
        given = unless_ours(deck_of_text(served)) if served and deck is None else deck_argument(deck)
        # Not drawn yet: the browser first says which page it wants.
        super().__init__(open_route("/"), StorageWithDeck(given))

    def close(self) -> None:
        """Lets go of its page at once, since a widget waits for the next full garbage collection."""
        if getattr(self, "comm", None):
            self._page = open_route("/")
        super().close()

    def __repr__(self) -> str:
        return "App()"
