"""The referee as a widget of its own."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

import traitlets

from karzar_widgets.api import LogSource, in_persian, load_log
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.kits.desk import table_of
from karzar_widgets.pages.referee.page import RefereePage
from karzar_widgets.ui.storage import Storage
from karzar_widgets.widgets.arguments import public_widget
from karzar_widgets.widgets.screen import Screen


@public_widget
class Referee(Screen):
    """Settles a dispute at a real table: tap in the cards, and see the result and its reasons.

    `game` is the game to open. `log` is a table log (a dict or a path) to go on from.
    The traits `log` and `result` are `None` while the taps make something impossible.
    """

    game = traitlets.Unicode(read_only=True)
    log: Any = traitlets.Any()
    result = traitlets.Dict(read_only=True, allow_none=True)

    _page: RefereePage

    def __init__(self, game: str | None = None, *, log: LogSource | None = None) -> None:
        storage = Storage()
        table = None if log is None else table_of(load_log(log))
        if table and game not in (None, table.game):
            raise Refusal("referee_other_game", "game", given=game, other=table.game)
        page = RefereePage(storage, table.game if table else "karzar" if game is None else game, table)
        self._copied: dict[str, Any] = {}
        super().__init__(page, storage)
        self._show()

    def __repr__(self) -> str:
        return f"Referee({self.game!r})"

    @traitlets.validate("log")
    def _open_log(self, proposal: Mapping[str, Any]) -> Any:
        if proposal["value"] != self._copied["log"]:
            with in_persian():
                table = table_of(load_log(proposal["value"]))
            self._page = RefereePage(self._storage, table.game, table)
            self._show()
        return deepcopy(self._copied["log"])

    def _copy_traits(self) -> None:
        table = self._page.editor
        log, result = table.verdict() if table.is_possible else (None, None)
        self._copied = {"game": table.game, "log": log, "result": result}
        with self.hold_trait_notifications():
            for name, value in self._copied.items():
                self.set_trait(name, deepcopy(value))
