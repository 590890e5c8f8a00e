"""A room: who opened it, who is in it, and which step they are on."""

import hashlib
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.rooms.database import Database

LIFETIME_HOURS = 24
MOST_ROOMS = 200
MOST_ROOMS_A_TEACHER = 30
MOST_MEMBERS = 400
CODE_LENGTH = 5
# From the back of a classroom a Persian zero is a speck.
CODE_DIGITS = "123456789"
ABSENT_AFTER_SECONDS = 15
# What a table has for its lesson.
TABLE = "/play"


class Status(NamedTuple):
    step: int
    pairing: int
    expires: float


def hashed(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


class Room:
    """A `key` is the secret that one browser keeps. A `member` is a row's id, which no browser ever sends."""

    def __init__(self, database: Database, code: str) -> None:
        found = database.rows(
            "SELECT id, teacher, lesson FROM rooms WHERE code = ? AND expires > ?", code, time.time()
        )
        if not found:
            raise Refusal("no_such_room", given=code, hours=LIFETIME_HOURS)
        self.database, self.code = database, code
        self.id: int = found[0][0]
        self._teacher: str = found[0][1]
        self.lesson: str = found[0][2]

    @classmethod
    def open(cls, database: Database, key: str, lesson: str) -> "Room":
        """A second click finds the room of the first, while that is still unused."""
        with database.writing():
            sweep(database)
            code = database.value(
                "SELECT code FROM rooms WHERE teacher = ? AND lesson = ? AND revision = 0",
                hashed(key),
                lesson,
            )
            return cls.create(database, key, lesson) if code is None else cls(database, code)

    @classmethod
    def create(cls, database: Database, key: str, lesson: str, parent: "Room | None" = None) -> "Room":
        """A room with a `parent` ends when that does, and counts towards no limit of rooms."""
        with database.writing():
            if parent is None:
                _check_limits(database, key)
            code = _free_code(database)
            expires = parent.status().expires if parent else time.time() + LIFETIME_HOURS * 3600
            database.rows(
                "INSERT INTO rooms (code, teacher, lesson, expires, parent) VALUES (?, ?, ?, ?, ?)",
                *(code, hashed(key), lesson, expires, parent and parent.id),
            )
            return cls(database, code)

    @property
    def is_table(self) -> bool:
        return self.lesson == TABLE

    def is_taught_by(self, key: str) -> bool:
        return secrets.compare_digest(self._teacher, hashed(key))

    def status(self) -> Status:
        return Status(*self._read("step, pairing, expires"))

    def stamp(self, member: int | None = None) -> tuple[int, ...]:
        """Changes whenever that member's phone, or else the projector, has something new to show."""
        if member is None:
            return self._read("revision")
        return self._read("cue, (SELECT cue FROM members WHERE id = ?)", member)

    def members(self) -> list[int]:
        rows = self.database.rows("SELECT id FROM members WHERE room = ? ORDER BY id", self.id)
        return [member for (member,) in rows]

    def present(self, for_seconds: float = 0) -> list[int]:
        now = time.time()
        rows = self.database.rows(
            "SELECT id FROM members WHERE room = ? AND seen > ? AND arrived <= ?",
            *(self.id, now - ABSENT_AFTER_SECONDS, now - for_seconds),
        )
        return [member for (member,) in rows]

    def was_attended(self, within_seconds: float) -> bool:
        since = time.time() - within_seconds
        return bool(self.database.rows("SELECT id FROM members WHERE room = ? AND seen > ?", self.id, since))

    def join(self, key: str) -> int:
        with self.database.writing():
            member: int | None = self.member_of(key)
            if member is None:
                if len(self.members()) >= MOST_MEMBERS:
                    raise Refusal("room_full", most=MOST_MEMBERS)
                self.database.rows(
                    "INSERT INTO members (room, browser, arrived, seen) VALUES (?, ?, 0, 0)",
                    *(self.id, hashed(key)),
                )
                self.announce()
                return self.join(key)
            self.attend(member)
            return member

    def rejoin(self, member: int, key: str) -> int:
        """Two tabs that open at once may each make a key. The browser keeps one, and stays one member."""
        with self.database.writing():
            if self.member_of(key) is None:
                self.database.rows("UPDATE members SET browser = ? WHERE id = ?", hashed(key), member)
            elif self.member_of(key) != member:
                self.database.rows("DELETE FROM members WHERE id = ?", member)
                self.announce(*self.members())
            return self.join(key)

    def attend(self, member: int) -> None:
        now = time.time()
        self.database.rows(
            "UPDATE members SET arrived = CASE WHEN seen > ? THEN arrived ELSE ? END, seen = ? WHERE id = ?",
            *(now - ABSENT_AFTER_SECONDS, now, now, member),
        )

    def announce(self, *members: int | None) -> None:
        """Tells the projector, and those members' phones, to look again."""
        self.database.rows("UPDATE rooms SET revision = revision + 1 WHERE id = ?", self.id)
        for member in members:
            self.database.rows("UPDATE members SET cue = cue + 1 WHERE id = ?", member)

    @contextmanager
    def driven_by(self, key: str) -> Iterator[None]:
        """Every change that only the teacher may make is made in this block, and every phone follows it."""
        if not self.is_taught_by(key):
            raise Refusal("not_the_teacher")
        with self.database.writing():
            yield
            self.database.rows(
                "UPDATE rooms SET revision = revision + 1, cue = cue + 1 WHERE id = ?", self.id
            )

    def go_to(self, key: str, step: int) -> None:
        with self.driven_by(key):
            self.database.rows("UPDATE rooms SET step = ? WHERE id = ?", step, self.id)

    def delete(self, key: str) -> None:
        with self.driven_by(key):
            self.database.rows("DELETE FROM rooms WHERE id = ?", self.id)
        self.database.scrub()

    def member_of(self, key: str) -> int | None:
        member: int | None = self.database.value(
            "SELECT id FROM members WHERE room = ? AND browser = ?", self.id, hashed(key)
        )
        return member

    def _read(self, columns: str, *values: object) -> tuple[int, ...]:
        found = self.database.rows(
            f"SELECT {columns} FROM rooms WHERE id = ? AND expires > ?", *values, self.id, time.time()
        )
        if not found:
            raise Refusal("room_gone")
        return tuple(found[0])


def sweep(database: Database) -> None:
    database.rows("DELETE FROM rooms WHERE expires <= ?", time.time())


def rooms_of(database: Database, key: str, tables: bool = False) -> list[Room]:
    """The classes that this browser opened, or else its `tables`, newest first."""
    rows = database.rows(
        "SELECT code FROM rooms WHERE teacher = ? AND expires > ? AND parent IS NULL AND (lesson = ?) = ?"
        " ORDER BY id DESC",
        *(hashed(key), time.time(), TABLE, tables),
    )
    return [Room(database, code) for (code,) in rows]


def _check_limits(database: Database, key: str) -> None:
    teachers = [teacher for (teacher,) in database.rows("SELECT teacher FROM rooms WHERE parent IS NULL")]
    if teachers.count(hashed(key)) >= MOST_ROOMS_A_TEACHER:
        raise Refusal("too_many_own_rooms", most=MOST_ROOMS_A_TEACHER)
    if len(teachers) >= MOST_ROOMS:
        raise Refusal("too_many_rooms", most=MOST_ROOMS, hours=LIFETIME_HOURS)


def _free_code(database: Database) -> str:
    taken = {code for (code,) in database.rows("SELECT code FROM rooms")}
    while (code := "".join(secrets.choice(CODE_DIGITS) for _ in range(CODE_LENGTH))) in taken:
        pass
    return code
