"""The open game's place in the browser's storage."""

from karzar_widgets.bots.catalog import BOTS
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.logs.saved_game import FORMAT_WITH_DECK, SavedGame, read_game, write_game
from karzar_widgets.sittings.sitting import Sitting
from karzar_widgets.ui.slot import Format, Slot
from karzar_widgets.ui.storage import Storage

GAME = Format(FORMAT_WITH_DECK, lambda data: read_game(data, BOTS), write_game)


def sit_down(saved: SavedGame) -> Sitting:
    return Sitting(saved, kit_of(saved.game).customs)


class GameShelf:
    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self.game = Slot(storage, "play", GAME)
        self._is_cut_short = False

    def load(self) -> Sitting | None:
        saved = self.game.load()
        sitting = sit_down(saved) if saved else None
        self._is_cut_short = sitting is not None and not sitting.is_whole
        return sitting

    def save(self, sitting: Sitting) -> None:
        if self._is_cut_short:
            self.game.set_aside()
            self._is_cut_short = False
        self.game.save(sitting.saved())
