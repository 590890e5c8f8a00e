"""The SQLite file through which kernels share rooms."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from karzar_widgets.games.refusal import Refusal

# Each script takes the file from the version before it to its own. A released one never changes.
UPGRADES = sorted(Path(__file__).with_name("schema").glob("*.sql"))
VERSION = len(UPGRADES)
PATIENCE_SECONDS = 20
# A kernel that waits holds up all its tabs. Another kernel keeps the lock for about a millisecond.
KERNELS_PATIENCE_SECONDS = 0.25
FAULTS = {
    sqlite3.SQLITE_NOTADB: "rooms_damaged",
    sqlite3.SQLITE_CORRUPT: "rooms_damaged",
    # A table or a column is missing.
    sqlite3.SQLITE_ERROR: "rooms_damaged",
    sqlite3.SQLITE_BUSY: "rooms_busy",
}


def database_path() -> Path:
    from platformdirs import user_data_path

    folder = os.environ.get("KARZAR_DATA_DIR") or user_data_path("karzar", appauthor=False)
    return Path(folder, "rooms.sqlite3")


def shared_database() -> "Database":
    """Only under `karzar serve` do a class's kernels have one folder and one address."""
    if os.environ.get("KARZAR_SERVE") != "1":
        raise Refusal("rooms_need_serve")
    return _opened(database_path())


@cache
def _opened(path: Path) -> "Database":
    """A kernel's tabs share it. They take turns, and none leaves a transaction open."""
    return Database(path, KERNELS_PATIENCE_SECONDS)


class Database:
    """An older file is upgraded whole or not at all. A newer one, or one that is not ours, is refused."""

    def __init__(self, path: Path, patience: float = PATIENCE_SECONDS) -> None:
        self._path, self._patience = path, patience
        self._connect()

    def _connect(self) -> None:
        with _refusing():
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self._path, timeout=self._patience, isolation_level=None)
        self._is_locked_out = self._is_spoilt = False
        try:
            self._prepare()
        except Refusal:
            self.close()
            self._is_spoilt = True
            raise

    def close(self) -> None:
        self._connection.close()

    def rows(self, statement: str, *values: object) -> list[Any]:
        self._mend()
        try:
            with _refusing():
                rows = self._connection.execute(statement, values).fetchall()
        except Refusal as refusal:
            # A connection that was opened while the file was read-only stays so.
            self._is_spoilt = refusal.code == "rooms_unwritable"
            if refusal.code == "rooms_busy":
                self._set_locked_out(True)
            raise
        if self._is_locked_out and not statement.startswith("SELECT"):
            self._set_locked_out(False)
        return rows

    def try_writing(self) -> None:
        """Changes nothing, and is refused as any write would be."""
        with self.writing():
            self.rows(f"PRAGMA user_version = {self.value('PRAGMA user_version')}")

    def scrub(self) -> None:
        """Empties the write-ahead log, which still holds what was deleted. The next sweep does it again."""
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def value(self, statement: str, *values: object) -> Any:
        rows = self.rows(statement, *values)
        return rows[0][0] if rows else None

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Takes the lock first, so that what the block reads is still true when it writes. It may nest."""
        self._mend()
        if self._connection.in_transaction:
            yield
            return
        self.rows("BEGIN IMMEDIATE")
        with _refusing(), self._connection:
            yield

    def _mend(self) -> None:
        if not self._is_spoilt:
            return
        with suppress(sqlite3.ProgrammingError):
            if self._connection.in_transaction:
                return
        self.close()
        self._connect()

    def _set_locked_out(self, is_locked_out: bool) -> None:
        """After one wait in vain, no other tab waits until a write has gone through."""
        self._is_locked_out = is_locked_out
        self._connection.execute(f"PRAGMA busy_timeout = {0 if is_locked_out else 1000 * self._patience:.0f}")

    def _prepare(self) -> None:
        is_behind = self._version() < VERSION
        self._log_ahead()
        self.rows("PRAGMA synchronous = NORMAL")
        self.rows("PRAGMA foreign_keys = ON")
        # Or a deleted name would stay in the file's free pages.
        self.rows("PRAGMA secure_delete = ON")
        if is_behind:
            with self.writing():
                # Another kernel may have won the race.
                for script in UPGRADES[self._version() :]:
                    for statement in script.read_text(encoding="utf-8").split(";"):
                        self.rows(statement)
                self.rows(f"PRAGMA user_version = {VERSION}")

    def _version(self) -> int:
        [(version, tables)] = self.rows(
            "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        )
        if version > VERSION:
            raise Refusal("rooms_newer")
        if version < 0 or (version == 0 and tables):
            raise Refusal("rooms_damaged")
        return int(version)

    def _log_ahead(self) -> None:
        """Lets readers pass a writer. SQLite does not wait for the lock that this one change needs."""
        deadline = time.monotonic() + self._patience
        while True:
            try:
                self.rows("PRAGMA journal_mode = WAL")
                return
            except Refusal as refusal:
                if refusal.code != "rooms_busy" or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except sqlite3.IntegrityError as error:
        # The row's room was deleted a moment ago.
        raise Refusal("room_gone") from error
    except (sqlite3.DatabaseError, OSError) as error:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        raise Refusal(FAULTS.get(primary_code, "rooms_unwritable")) from error
