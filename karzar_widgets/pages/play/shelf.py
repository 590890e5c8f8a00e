"""The open game's place in the browser's storage."""

from karzar_widgets.bots.catalog import BOTS
from karzar_widgets.content.problems import explain
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.saved_game import read_game, write_game
from karzar_widgets.pages.play.sitting import Sitting
from karzar_widgets.ui.storage import Storage, keep_aside

KEY = "play"


class Shelf:
    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self._text: str | None = None
        # Stored text that could not be opened in full, and why, if it could not be opened at all.
        self.damaged: str | None = None
        self.problem: str | None = None

    @property
    def is_stale(self) -> bool:
        """Whether another tab has written since this one did."""
        return self.storage.get(KEY) != self._text

    def load(self) -> Sitting | None:
        self._text = self.storage.get(KEY)
        self.damaged = self.problem = None
        if self._text is None:
            return None
        try:
            sitting = Sitting(read_game(self._text, BOTS))
        except Refusal as refusal:
            self.damaged, self.problem = self._text, explain(refusal)
            return None
        self.damaged = None if sitting.is_whole else self._text
        return sitting

    def save(self, sitting: Sitting) -> None:
        if self.damaged is not None:
            keep_aside(self.storage, KEY, self.damaged)
            self.damaged = self.problem = None
        self._text = write_game(sitting.saved())
        self.storage.set(KEY, self._text)
