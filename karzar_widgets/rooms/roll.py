"""A class's pupils: their names, if the teacher asks for them, and their places, at their own pace."""

from collections.abc import Iterable
from typing import NamedTuple

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.rooms.room import Room

LONGEST_NAME = 30


class Manner(NamedTuple):
    own_pace: bool = False
    asks_names: bool = False


class Pupil(NamedTuple):
    member: int
    # `None` until it has been asked for, and empty if it was withheld or removed.
    name: str | None = None
    # The number of their own step, or `None` while that is the room's.
    place: int | None = None


class Roll(NamedTuple):
    room: Room

    def manner(self) -> Manner:
        rows = self.room.database.rows("SELECT own_pace, asks_names FROM rooms WHERE id = ?", self.room.id)
        return Manner(*map(bool, rows[0])) if rows else Manner()

    def pupils(self) -> list[Pupil]:
        """In the order in which they joined."""
        query = "SELECT id, name, place FROM members WHERE room = ? ORDER BY id"
        return [Pupil(*row) for row in self.room.database.rows(query, self.room.id)]

    def pupil(self, member: int) -> Pupil:
        rows = self.room.database.rows("SELECT name, place FROM members WHERE id = ?", member)
        return Pupil(member, *rows[0]) if rows else Pupil(member)

    def set_pace(self, key: str, own_pace: bool, passed: Iterable[int] = ()) -> None:
        """Whoever was left on a step that the class has since `passed` goes on from the class's."""
        with self.room.driven_by(key):
            self.room.database.rows("UPDATE rooms SET own_pace = ? WHERE id = ?", own_pace, self.room.id)
            for place in passed:
                self.room.database.rows(
                    "UPDATE members SET place = NULL WHERE room = ? AND place = ?", self.room.id, place
                )

    def move(self, member: int, place: int) -> None:
        with self.room.database.writing():
            self.room.database.rows("UPDATE members SET place = ? WHERE id = ?", place, member)
            self.room.announce(member)

    def ask_names(self, key: str, asks: bool) -> None:
        with self.room.driven_by(key):
            self.room.database.rows("UPDATE rooms SET asks_names = ? WHERE id = ?", asks, self.room.id)

    def give_name(self, member: int, typed: str) -> None:
        """Only once, so that a pupil cannot undo the teacher's change."""
        with self.room.database.writing():
            if self.manner().asks_names:
                self.room.database.rows(
                    "UPDATE members SET name = ? WHERE id = ? AND name IS NULL", _read_name(typed), member
                )
                self.room.announce(member)

    def rename(self, key: str, member: int, typed: str) -> None:
        """An empty name removes it."""
        with self.room.driven_by(key):
            self.room.database.rows(
                "UPDATE members SET name = ? WHERE id = ? AND room = ?",
                _read_name(typed),
                member,
                self.room.id,
            )
        self.room.database.scrub()


def _read_name(typed: str) -> str:
    """On one line, and without the marks that would turn the text around it."""
    shown = "".join(char for char in typed if char.isprintable() or char.isspace() or char == "\u200c")
    name = " ".join(shown.split()).strip("\u200c ")
    if len(name) > LONGEST_NAME:
        raise Refusal("long_pupil_name", most=LONGEST_NAME)
    return name
