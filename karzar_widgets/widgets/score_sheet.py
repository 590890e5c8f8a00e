"""The score sheet as a widget of its own."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

import traitlets

from karzar_widgets.api import LogSource, in_persian, load_log
from karzar_widgets.games.catalog import find_game
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.switches import Rulings
from karzar_widgets.pages.score.editing import FormDraft
from karzar_widgets.pages.score.page import ScorePage
from karzar_widgets.pages.score.setup_form import blank_log
from karzar_widgets.pages.score.sheet import Sheet, read_log
from karzar_widgets.ui.storage import Storage
from karzar_widgets.widgets.arguments import public_widget
from karzar_widgets.widgets.screen import Screen


@public_widget
class ScoreSheet(Screen):
    """Keeps the score of a game at a real table.

    With `names` or `log` (a table log, as a dict or a path) it opens a sheet; otherwise, the set-up.
    `log` and `result` follow the open sheet, and are `{}` while none is open. Setting `log` can be undone.
    """

    log: Any = traitlets.Any()
    result = traitlets.Dict(read_only=True)

    _page: ScorePage

    def __init__(
        self,
        game: str | None = None,
        *,
        names: Sequence[str] | None = None,
        rulings: Rulings | None = None,
        log: LogSource | None = None,
    ) -> None:
        storage = Storage()
        page = ScorePage(storage)
        if log is None:
            _begin(page, find_game("karzar" if game is None else game).game, names, rulings)
        elif (game, names, rulings) == (None, None, None):
            page.begin(Sheet(read_log(load_log(log))))
        else:
            raise Refusal("score_log_or_game", "log")
        self._copied: dict[str, Any] | None = None
        super().__init__(page, storage)
        self._show()

    def __repr__(self) -> str:
        return f"ScoreSheet({self.log['game']!r})" if self.log else "ScoreSheet()"

    @traitlets.validate("log")
    def _open_log(self, proposal: Mapping[str, Any]) -> dict[str, Any] | None:
        if proposal["value"] != self._copied:
            with in_persian():
                self._page.load(read_log(load_log(proposal["value"])))
            self._show()
        return deepcopy(self._copied)

    def _copy_traits(self) -> None:
        tally = self._page.tally
        log, result = (tally.possible, tally.result) if tally else ({}, {})
        if log != self._copied:
            self._copied = log
            with self.hold_trait_notifications():
                self.log = deepcopy(log)
                self.set_trait("result", deepcopy(result))


def _begin(page: ScorePage, game: str, names: Sequence[str] | None, rulings: Rulings | None) -> None:
    if names is None:
        # Checks the switches, which the set-up then shows.
        fewest = find_game(game).player_counts[0]
        chosen = read_log(blank_log(game, fewest, rulings=rulings)).get("rulings", {})
        typed = {name: str(reading).lower() for name, reading in chosen.items()}
        page.draft = FormDraft("names", typed={"game": game, **typed})
    elif isinstance(names, list | tuple):
        find_game(game).check_players(len(names), "names")
        page.begin(Sheet(read_log(blank_log(game, len(names), list(names), rulings))))
    else:
        raise Refusal("wrong_type", "names", given=names, wanted="list")
