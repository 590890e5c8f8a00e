"""The referee's tables in the browser's storage: one for each game, and which is open."""

from typing import Any

from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.checks import whole_number
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.kits.referee import RefereeTable
from karzar_widgets.logs.judge import judge
from karzar_widgets.logs.notation import look_up
from karzar_widgets.ui.history import StoredHistory
from karzar_widgets.ui.slot import Data, Format, Slot
from karzar_widgets.ui.storage import Storage

OPEN_GAME = "referee"
# The first release moved a table on to the next of these whenever it could not read one.
PLACES = 5
OPEN_GAME_FORMAT = Format(
    2,
    read=lambda data: {game: game for game in table_types()}[data["game"]],
    write=lambda game: {"game": game},
    from_plain_text=lambda game: {"format": 1, "game": game},
)


def table_types() -> dict[str, type[RefereeTable[Any]]]:
    """By game, for those that the referee offers."""
    return {game: table for game in GAMES if (table := kit_of(game).referee)}


def table_type(game: object) -> type[RefereeTable[Any]]:
    return look_up(game, table_types(), "unknown_game")


def open_game(storage: Storage) -> str:
    return Slot(storage, OPEN_GAME, OPEN_GAME_FORMAT).load() or next(iter(table_types()))


def table_of(log: object) -> RefereeTable[Any]:
    verdict = judge(log)
    return table_type(verdict.game).from_log(verdict.log)


def current_log(storage: Storage) -> dict[str, Any] | None:
    """The open table as a clean table log.

    `None` while it is empty or impossible, or is a game of Naro that was begun in the middle.
    """
    table = Desk(storage, open_game(storage)).load()
    return None if table is None or table.is_empty else table.log()


class Desk:
    """One game's table."""

    def __init__(self, storage: Storage, game: str) -> None:
        self.storage = storage
        self.game = game
        self._format = Format(1, self._read, lambda table: {"at": table.at, "table": table.stored()})
        self.places = [Slot(storage, f"referee-{game}-{nth}", self._format) for nth in range(1, PLACES + 1)]
        self._in_use = self.places[0]

    @property
    def is_stale(self) -> bool:
        return any(place.is_stale for place in self.places)

    @property
    def unreadable(self) -> dict[int, Slot[RefereeTable[Any]]]:
        return {index: place for index, place in enumerate(self.places) if place.refusal}

    def load(self) -> RefereeTable[Any] | None:
        """From the first place that holds one, which is also where it will be saved."""
        found = [(place, table) for place in self.places if (table := place.load())]
        self._in_use, table = found[0] if found else (self.places[0], None)
        return table

    def save(self, table: RefereeTable[Any]) -> None:
        self._in_use.save(table)
        Slot(self.storage, OPEN_GAME, OPEN_GAME_FORMAT).save(self.game)

    def new_history(self) -> StoredHistory[Any]:
        return StoredHistory(
            self.storage,
            f"referee-{self.game}-undo",
            write=lambda state: self._format.text(table_type(self.game).in_state(state)),
            read=lambda text: self._format.parse(text).state,
        )

    def _read(self, data: Data) -> RefereeTable[Any]:
        table = table_type(self.game).restore(self.game, data["table"])
        table.jump(whole_number("at", data["at"], 0, table.longest_row - 1))
        return table
