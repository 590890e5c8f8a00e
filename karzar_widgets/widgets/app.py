"""The whole app as one widget."""

import os

import traitlets

from karzar_widgets.api import DeckSource, in_persian
from karzar_widgets.games.karzar.deck import unless_ours
from karzar_widgets.logs.deck_file import deck_of_text, load_deck
from karzar_widgets.pages.deck.stored import SERVED_DECK, StorageWithDeck
from karzar_widgets.pages.routes import open_route
from karzar_widgets.widgets.screen import Screen


class App(Screen):
    """Every screen, chosen by the part of the browser's address after `#`.

    `deck` replaces Karzar's stand-in cards in every browser that keeps no deck of its own.
    """

    _follows_url = traitlets.Bool(True).tag(sync=True)

    def __init__(self, *, deck: DeckSource | None = None) -> None:
        served = os.environ.get(SERVED_DECK)
        with in_persian():
            given = unless_ours(deck_of_text(served)) if served and deck is None else load_deck(deck)
        # Not drawn yet: the browser first says which page it wants.
        super().__init__(open_route("/"), StorageWithDeck(given))
        self._trail: list[str] = []

    def __repr__(self) -> str:
        return "App()"

    @property
    def _way_back(self) -> str | None:
        return self._trail[-1] if self._trail else None

    def _open(self, route: str) -> None:
        left = self._page
        self._page, self._guest = open_route(route, self._storage), None
        if self._page.path == "/":
            self._trail.clear()
        elif route == self._way_back:
            self._trail.pop()
        elif left.path != "/" and not left.gives_way_to(self._page):
            self._trail = [*self._trail[-9:], left.route]
