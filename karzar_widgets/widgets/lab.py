"""The labs as a widget of their own."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

import traitlets

from karzar_widgets.api import LogSource, in_persian, load_log
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.kits.links import first_position
from karzar_widgets.kits.positions import lab_game, read_position
from karzar_widgets.pages.lab.page import LabPage
from karzar_widgets.widgets.arguments import public_widget
from karzar_widgets.widgets.portable import Portable


@public_widget
class Lab(Portable):
    """Builds a battle of Karzar or a round of Naro from taps, and steps through it.

    `position` is a table log (a dict or a path), or one battle such as `{"heroes": ["iran:12", "turan:14"]}`.
    While the taps make something impossible, the traits keep the last position that was possible.
    """

    game = traitlets.Unicode(read_only=True)
    position: Any = traitlets.Any()
    log = traitlets.Dict(read_only=True, allow_none=True)
    result = traitlets.Dict(read_only=True)

    _page: LabPage

    def __init__(self, game: str | None = None, *, position: LogSource | None = None) -> None:
        wanted = lab_game("karzar" if game is None else game)
        opened = first_position(wanted) if position is None else read_position(load_log(position), wanted)
        if game is not None and not opened.game.startswith(game):
            raise Refusal("lab_other_game", "game", given=game, other=opened.game)
        self._copied: dict[str, Any] | None = None
        super().__init__(LabPage(opened))
        self._show()

    def __repr__(self) -> str:
        return f"Lab({self.game!r})"

    @traitlets.validate("position")
    def _open_position(self, proposal: Mapping[str, Any]) -> dict[str, Any] | None:
        """Not an observer, which would miss a dict that was changed in place and then set again."""
        if self._copied is None or proposal["value"] != self._copied:
            with in_persian():
                self._page = LabPage(read_position(load_log(proposal["value"]), self.game))
            self._show()
        return deepcopy(self._copied)

    def _copy_traits(self) -> None:
        editor = self._page.editor
        if editor.refusal or editor.as_data() == self._copied:
            return
        self._copied = editor.as_data()
        log, result = editor.verdict()
        values = {"game": editor.game, "position": self._copied, "log": log, "result": result}
        # Observers run only once every trait is up to date.
        with self.hold_trait_notifications():
            for name, value in values.items():
                self.set_trait(name, deepcopy(value))
