"""The session of the whole app, which follows the browser's address."""

from typing import Self

from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.pages.routes import open_route
from karzar_widgets.session.session import Session
from karzar_widgets.ui.stored_deck import StorageWithDeck

LONGEST_TRAIL = 10


class AppSession(Session):
    is_app = True
    # The screens that led here, since the last visit to the home page.
    _trail: tuple[str, ...] = ()

    @classmethod
    def with_deck(cls, deck: Deck | None) -> Self:
        """`deck` holds in a browser that keeps none of its own."""
        return cls(open_route("/"), StorageWithDeck(deck))

    @property
    def way_back(self) -> str | None:
        return self._trail[-1] if self._trail else None

    def open(self, route: str) -> None:
        left = self.page
        self.page, self.guest = open_route(route, self.storage), None
        self.page.take_over_from(left)
        if self.page.path == "/":
            self._trail = ()
        elif route == self.way_back:
            self._trail = self._trail[:-1]
        elif left.path != "/" and not left.gives_way_to(self.page):
            self._trail = (*self._trail, left.route)[-LONGEST_TRAIL:]
