"""A table: a room whose members sit down to a game. It keeps the seats, and leaves the rules to a sitting."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from karzar_widgets.bots.catalog import BOTS
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.saved_game import HUMAN, SavedGame, read_game, write_game
from karzar_widgets.rooms.database import Database
from karzar_widgets.rooms.room import ABSENT_AFTER_SECONDS, TABLE, Room, hashed, rooms_of, sweep

KEPT_GAMES = 20


class TableGame(NamedTuple):
    id: int
    # What the host set up. Its seed means nothing.
    plan: SavedGame
    # None while people are still sitting down.
    dealt: SavedGame | None
    has_coach: bool


class Sitter(NamedTuple):
    member: int
    # Empty if they gave none.
    name: str
    is_stood_in: bool
    is_present: bool


class Table:
    """Its pages offer each change only to those who may make it. A change names the game that it is for."""

    def __init__(self, room: Room) -> None:
        self.room, self.database = room, room.database
        # The code of the class that opened it, if one did.
        self.class_code: str | None = self.database.value(
            "SELECT code FROM rooms WHERE id = (SELECT parent FROM rooms WHERE id = ?)", room.id
        )

    @classmethod
    def open(cls, database: Database, key: str, plan: SavedGame) -> "Table":
        """A second click finds the table of the first, while that has not started."""
        with database.writing():
            sweep(database)
            for table in map(cls, rooms_of(database, key, tables=True)):
                if (game := table.game()).dealt is None and game.plan == plan:
                    return table
            table = cls(Room.create(database, key, TABLE))
            game = table._add_game(plan, has_coach=False)
            host = table.room.join(key)
            if HUMAN in plan.seats:
                table.sit(game, host)
            return table

    @classmethod
    def open_in(cls, parent: Room, key: str, plan: SavedGame, pupils: Sequence[int]) -> "Table":
        """For a class's teacher. `pupils` are the class's members who sit at it, in their seats' order."""
        with parent.driven_by(key):
            table = cls(Room.create(parent.database, key, TABLE, parent))
            game = table._add_game(plan, has_coach=False)
            for seat, pupil in enumerate(pupils):
                table.database.rows(
                    "INSERT INTO members (room, browser, arrived, seen)"
                    " SELECT ?, browser, arrived, seen FROM members WHERE id = ?",
                    *(table.room.id, pupil),
                )
                table._seat(game, seat, table.room.members()[-1])
            return table

    @staticmethod
    def count_in(parent: Room) -> int:
        return int(parent.database.value("SELECT count(*) FROM rooms WHERE parent = ?", parent.id))

    @classmethod
    def of_pupil(cls, parent: Room, key: str) -> "Table | None":
        """The latest of that class's tables at which this browser was given a seat."""
        code = parent.database.value(
            "SELECT code FROM rooms JOIN members ON room = rooms.id JOIN seats ON member = members.id"
            " WHERE parent = ? AND browser = ? ORDER BY rooms.id DESC LIMIT 1",
            *(parent.id, hashed(key)),
        )
        return cls(Room(parent.database, code)) if code else None

    @classmethod
    def known_to(cls, database: Database, key: str) -> list["Table"]:
        """Those outside a class that this browser has opened or joined, newest first."""
        rows = database.rows(
            "SELECT code FROM rooms JOIN members ON room = rooms.id"
            " WHERE lesson = ? AND parent IS NULL AND browser = ? AND expires > ? ORDER BY rooms.id DESC",
            *(TABLE, hashed(key), time.time()),
        )
        return [cls(Room(database, code)) for (code,) in rows]

    def games(self, most: int = KEPT_GAMES) -> list[TableGame]:
        """Newest first."""
        rows = self.database.rows(
            "SELECT id, plan, dealt, has_coach FROM games WHERE room = ? ORDER BY id DESC LIMIT ?",
            *(self.room.id, most),
        )
        if not rows:
            raise Refusal("room_gone")
        return [
            TableGame(id, _read(plan), dealt and _read(dealt), bool(coach)) for id, plan, dealt, coach in rows
        ]

    def game(self) -> TableGame:
        return self.games(1)[0]

    def sitters(self, game: TableGame) -> dict[int, Sitter]:
        """By seat."""
        rows = self.database.rows(
            "SELECT seat, member, seats.name, stood_in, seen > ? FROM seats"
            " JOIN members ON members.id = member WHERE game = ? ORDER BY seat",
            *(time.time() - ABSENT_AFTER_SECONDS, game.id),
        )
        return {
            seat: Sitter(member, name, bool(since), bool(is_here))
            for seat, member, name, since, is_here in rows
        }

    def watchers(self, game: TableGame) -> list[int]:
        """Those who are present and have no seat, except the host."""
        rows = self.database.rows(
            "SELECT members.id FROM members JOIN rooms ON rooms.id = room WHERE room = ? AND seen > ?"
            " AND browser != teacher AND members.id NOT IN (SELECT member FROM seats WHERE game = ?)",
            *(self.room.id, time.time() - ABSENT_AFTER_SECONDS, game.id),
        )
        return [member for (member,) in rows]

    def is_host_present(self) -> bool:
        return bool(
            self.database.rows(
                "SELECT 1 FROM members JOIN rooms ON rooms.id = room"
                " WHERE room = ? AND browser = teacher AND seen > ?",
                *(self.room.id, time.time() - ABSENT_AFTER_SECONDS),
            )
        )

    def join(self, key: str) -> int:
        """A newcomer takes a seat, if the game has one and has not started."""
        with self.database.writing():
            is_new = self.room.member_of(key) is None
            member = self.room.join(key)
            if is_new and not self.room.is_taught_by(key):
                self.sit(self.game(), member)
            self.attend(member)
            return member

    def attend(self, member: int) -> None:
        """Whoever is back from an absence plays for themselves again."""
        self.room.attend(member)
        if self.database.rows(
            "SELECT 1 FROM seats JOIN members ON members.id = member"
            " WHERE member = ? AND game = ? AND stood_in < arrived",
            *(member, (game := self.game()).id),
        ):
            self.stand_in(game, member, False)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Tells the table's pages, and its class's projector, to look again."""
        with self.database.writing():
            yield
            self.database.rows(
                "UPDATE rooms SET revision = revision + 1 WHERE id = ? OR code = ?",
                self.room.id,
                self.class_code,
            )

    # Before the start.

    def is_open(self, game: TableGame) -> bool:
        """Whether that game is still the table's, as it was planned, and has not started."""
        return game.dealt is None and self.game() == game

    def sit(self, game: TableGame, member: int) -> None:
        """The seats that were set up for people are taken first, and then the bots'."""
        with self.changing():
            sitters, seats = self.sitters(game), game.plan.seats
            free = sorted(
                set(range(len(seats))) - set(sitters), key=lambda seat: (seats[seat] != HUMAN, seat)
            )
            if free and self.is_open(game):
                self._seat(game, free[0], member)

    def _seat(self, game: TableGame, seat: int, member: int) -> None:
        self.database.rows(
            "INSERT OR IGNORE INTO seats (game, seat, member) VALUES (?, ?, ?)", game.id, seat, member
        )

    def unseat(self, game: TableGame, member: int) -> None:
        with self.changing():
            if self.is_open(game):
                self.database.rows("DELETE FROM seats WHERE game = ? AND member = ?", game.id, member)

    def rename(self, game: TableGame, member: int, name: str) -> None:
        with self.changing():
            self.database.rows(
                "UPDATE seats SET name = ? WHERE game = ? AND member = ?", name, game.id, member
            )

    def replan(self, game: TableGame, plan: SavedGame) -> None:
        """Those whose seats go move to free ones, if there are any."""
        with self.changing():
            if self.is_open(game):
                moved = [sitter for seat, sitter in self.sitters(game).items() if seat >= len(plan.seats)]
                self.database.rows("UPDATE games SET plan = ? WHERE id = ?", _written(plan), game.id)
                self.database.rows("DELETE FROM seats WHERE game = ? AND seat >= ?", game.id, len(plan.seats))
                for sitter in moved:
                    self.sit(self.game(), sitter.member)
                    self.rename(game, sitter.member, sitter.name)

    def start(self, game: TableGame, dealt: SavedGame) -> None:
        with self.changing():
            if self.is_open(game):
                self.database.rows("UPDATE games SET dealt = ? WHERE id = ?", _written(dealt), game.id)

    # At any time.

    def replace_bot(self, seat: int, member: int) -> None:
        """In a game that has started. The bot's moves so far are stored, and so they stand."""
        with self.changing():
            game = self.game()
            assert game.dealt
            seats = list(game.dealt.seats)
            seats[seat] = HUMAN
            dealt = _written(game.dealt._replace(seats=tuple(seats)))
            self.database.rows("UPDATE games SET dealt = ? WHERE id = ?", dealt, game.id)
            self._seat(game, seat, member)

    def allow_coach(self, game: TableGame, is_allowed: bool) -> None:
        with self.changing():
            self.database.rows("UPDATE games SET has_coach = ? WHERE id = ?", is_allowed, game.id)

    def stand_in(self, game: TableGame, member: int, is_wanted: bool) -> None:
        """Lets a bot play for that member, or stops it."""
        with self.changing():
            self.database.rows(
                "UPDATE seats SET stood_in = ? WHERE game = ? AND member = ?",
                *(time.time() if is_wanted else None, game.id, member),
            )

    def follow(self, game: TableGame, plan: SavedGame) -> TableGame | None:
        """The next game, with the same people in their seats. None if another tap has already made one."""
        with self.changing():
            if self.game().id != game.id:
                return None
            following = self._add_game(plan, game.has_coach)
            self.database.rows(
                "INSERT INTO seats SELECT ?, seat, member, name, stood_in FROM seats WHERE game = ?",
                *(following.id, game.id),
            )
            self.database.rows(
                "DELETE FROM games WHERE room = ? AND id < ?", self.room.id, self.games()[-1].id
            )
            return following

    def _add_game(self, plan: SavedGame, has_coach: bool) -> TableGame:
        self.database.rows(
            "INSERT INTO games (room, plan, has_coach) VALUES (?, ?, ?)",
            self.room.id,
            _written(plan),
            has_coach,
        )
        return self.game()


def _written(saved: SavedGame) -> str:
    return json.dumps(write_game(saved), ensure_ascii=False)


@lru_cache(maxsize=128)
def _read(text: str) -> SavedGame:
    """Every phone reads it after every move, and checking a deck takes time."""
    return read_game(json.loads(text), BOTS)
