"""A whole game as a widget of its own."""

from collections.abc import Mapping, Sequence
from typing import Any

import traitlets

from karzar_widgets.api import DeckSource, deck_argument
from karzar_widgets.bots.own import BotFunction
from karzar_widgets.pages.play.page import PlayPage
from karzar_widgets.sittings.setup import USUAL_GAME, Setup
from karzar_widgets.ui.stored_deck import StorageWithDeck
from karzar_widgets.widgets.arguments import public_widget
from karzar_widgets.widgets.screen import Screen


@public_widget
class Play(Screen):
    """Plays a game against bots, or among people who pass one device round.

    With no argument it opens the set-up; with any but `deck`, the game begins at once.
    `seats` holds "human", a bot's name or a function for each seat. `log` and `result` follow the game and
    hold no secret; docs/api.md has the details.
    """

    log = traitlets.Dict(read_only=True)
    result = traitlets.Dict(read_only=True)

    _page: PlayPage

    def __init__(
        self,
        game: str | None = None,
        *,
        players: int | None = None,
        seats: Sequence[str | BotFunction] | None = None,
        names: Sequence[str] | None = None,
        rulings: Mapping[str, Any] | None = None,
        seed: int | None = None,
        deck: DeckSource | None = None,
    ) -> None:
        storage = StorageWithDeck(deck_argument(deck))
        page = PlayPage(storage)
        if any(given is not None for given in (game, players, seats, names, rulings, seed)):
            if players is None and seats is None and isinstance(names, list | tuple):
                players = len(names)
            setup = Setup.checked(USUAL_GAME if game is None else game, players, seats, rulings)
            page.begin((setup if names is None else setup.with_names(names)).dealt(seed, storage.given))
        super().__init__(page, storage)
        self._show()

    def __repr__(self) -> str:
        return f"Play({self.log['game']!r}, players={len(self.log['names'])})" if self.log else "Play()"

    def _copy_traits(self) -> None:
        if self._page.has_game:
            sitting = self._page.table.sitting
            # Observers run only once both are up to date.
            with self.hold_trait_notifications():
                self.set_trait("log", sitting.log())
                self.set_trait("result", sitting.result())
