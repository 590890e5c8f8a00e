"""The SQLite file through which kernels share rooms."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from karzar_widgets.games.refusal import Refusal

VERSION = 1
PATIENCE_SECONDS = 20
SCHEMA = Path(__file__).with_name("schema.sql")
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
    return _opened(database_path(), os.getpid())


@cache
def _opened(path: Path, _process: int) -> "Database":
    """One for each process, since a connection must not cross a fork."""
    return Database(path)


class Database:
    """A file that is newer than this code, or is not ours, is refused and left as it is."""

    def __init__(self, path: Path) -> None:
        with _refusing():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(path, timeout=PATIENCE_SECONDS, isolation_level=None)
        try:
            self._prepare()
        except Refusal:
            self.close()
            raise

    def close(self) -> None:
        self._connection.close()

    def rows(self, statement: str, *values: object) -> list[Any]:
        with _refusing():
            return self._connection.execute(statement, values).fetchall()

    def value(self, statement: str, *values: object) -> Any:
        rows = self.rows(statement, *values)
        return rows[0][0] if rows else None

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Takes the lock first, so that what the block reads is still true when it writes. It may nest."""
        if self._connection.in_transaction:
            yield
            return
        self.rows("BEGIN IMMEDIATE")
        with _refusing(), self._connection:
            yield

    def _prepare(self) -> None:
        is_blank = self._is_blank()
        self._log_ahead()
        self.rows("PRAGMA synchronous = NORMAL")
        self.rows("PRAGMA foreign_keys = ON")
        if is_blank:
            with self.writing():
                # Another kernel may have won the race.
                if self._is_blank():
                    for statement in SCHEMA.read_text(encoding="utf-8").split(";"):
                        self.rows(statement)
                    self.rows(f"PRAGMA user_version = {VERSION}")

    def _is_blank(self) -> bool:
        [(version, tables)] = self.rows(
            "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        )
        if version > VERSION:
            raise Refusal("rooms_newer")
        if version < VERSION and tables:
            raise Refusal("rooms_damaged")
        return not tables

    def _log_ahead(self) -> None:
        """Lets readers pass a writer. SQLite does not wait for the lock that this one change needs."""
        deadline = time.monotonic() + PATIENCE_SECONDS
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
