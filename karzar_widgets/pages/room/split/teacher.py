"""What the projector shows of the tables, and what the teacher may do with them."""

from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.pages.room.agenda import Agenda
from karzar_widgets.pages.room.split.agenda import SPLIT, Split
from karzar_widgets.pages.room.split.board import Board
from karzar_widgets.pages.room.split.habits import Habits
from karzar_widgets.pages.room.split.seating import split_class
from karzar_widgets.rooms.interludes import Interludes
from karzar_widgets.rooms.room import Room
from karzar_widgets.ui.actions import action


class Splitter:
    def __init__(self, room: Room, key: str, planned: Agenda) -> None:
        self._room, self._key = room, key
        self.habits = Habits(room, planned)
        self.board: Board | None = None

    @property
    def shows_habits(self) -> bool:
        return bool(self.board and self.board.split.is_over and kit_of(self.board.split.game).duel_choice)

    @property
    def is_behind(self) -> bool:
        return self.habits.is_behind if self.shows_habits else bool(self.board and self.board.is_behind)

    def take_up(self, split: Split | None) -> None:
        """That which is running, if any."""
        if split is None:
            self.board = None
        elif self.board and self.board.split.codes == split.codes:
            self.board.split = split
        else:
            self.board = Board(self._room, split)

    def look(self) -> bool:
        return self.habits.look() if self.shows_habits else bool(self.board and self.board.look())

    @action(closes=True)
    def split(self, game: str) -> None:
        split_class(self._room, self._key, game)

    @action
    def hurry_tables(self) -> None:
        if self.board:
            self.board.hurry()

    @action(closes=True)
    def end_tables(self) -> None:
        if self.board:
            Interludes(self._room).rewrite(self._key, SPLIT.text(self.board.split._replace(is_over=True)))
