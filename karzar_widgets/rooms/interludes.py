"""What a teacher puts between two steps, such as a question of their own. The class keeps its place."""

from typing import NamedTuple

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.rooms.room import Room

MOST_INTERLUDES = 50


class Interlude(NamedTuple):
    id: int
    kind: str
    # Only its own kind reads this.
    data: str


class Interludes(NamedTuple):
    room: Room

    def running(self) -> Interlude | None:
        return next(iter(self._where("running = 1")), None)

    def all(self) -> list[Interlude]:
        return self._where("1")

    def begin(self, key: str, kind: str, data: str) -> None:
        with self.room.driven_by(key):
            if len(self.all()) >= MOST_INTERLUDES:
                raise Refusal("too_many_interludes", most=MOST_INTERLUDES)
            self.end(key)
            self.room.database.rows(
                "INSERT INTO interludes (room, kind, data) VALUES (?, ?, ?)", self.room.id, kind, data
            )

    def rewrite(self, key: str, data: str) -> None:
        """The one that is running."""
        with self.room.driven_by(key):
            self.room.database.rows(
                "UPDATE interludes SET data = ? WHERE room = ? AND running = 1", data, self.room.id
            )

    def end(self, key: str) -> None:
        with self.room.driven_by(key):
            self.room.database.rows("UPDATE interludes SET running = 0 WHERE room = ?", self.room.id)

    def _where(self, condition: str) -> list[Interlude]:
        query = f"SELECT id, kind, data FROM interludes WHERE room = ? AND {condition} ORDER BY id"
        return [Interlude(*row) for row in self.room.database.rows(query, self.room.id)]
