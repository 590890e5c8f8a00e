"""The released `rooms.sqlite3` is upgraded whole, or not at all."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.rooms import database
from karzar_widgets.rooms.database import UPGRADES, VERSION, Database
from tests.support.released import SAMPLES


@pytest.fixture
def released(tmp_path):
    path = tmp_path / "rooms.sqlite3"
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        file.executescript((SAMPLES / "rooms-1.sql").read_text(encoding="utf-8"))
    return path


def contents(path):
    """The version, and each table's columns with their values."""
    with closing(sqlite3.connect(path)) as file:
        tables = [name for (name,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        columns = {
            (table, column): file.execute(f'SELECT "{column}" FROM {table} ORDER BY rowid').fetchall()
            for table in tables
            for (column,) in file.execute("SELECT name FROM pragma_table_info(?)", [table]).fetchall()
        }
        return file.execute("PRAGMA user_version").fetchone()[0], columns


def test_the_released_file_keeps_every_value_and_gets_all_that_a_new_one_has(released, tmp_path):
    old_version, before = contents(released)
    Database(released).close()
    Database(tmp_path / "new.sqlite3").close()
    version, after = contents(released)
    assert (old_version, version) == (1, VERSION) and VERSION > 1
    assert before["guesses", "guess"] and {key: after[key] for key in before} == before
    assert after.keys() == contents(tmp_path / "new.sqlite3")[1].keys() > before.keys()


def test_an_upgrade_that_fails_at_its_end_leaves_the_file_as_it_was(released, tmp_path, monkeypatch):
    before, broken = contents(released), tmp_path / "broken.sql"
    broken.write_text("DELETE FROM guesses; INSERT INTO nowhere VALUES (1)")
    with monkeypatch.context() as patch:
        patch.setattr(database, "UPGRADES", [*UPGRADES, broken])
        patch.setattr(database, "VERSION", VERSION + 1)
        with pytest.raises(Refusal, match="rooms_damaged"):
            Database(released)
    assert contents(released) == before
    Database(released).close()
    assert contents(released)[0] == VERSION


def test_kernels_that_all_find_the_old_file_upgrade_it_once(released, monkeypatch):
    kernels = 4
    before, all_have_looked, log_ahead = contents(released)[1], Barrier(kernels), Database._log_ahead

    def after_the_others(self):
        all_have_looked.wait(20)
        log_ahead(self)

    monkeypatch.setattr(Database, "_log_ahead", after_the_others)
    with ThreadPoolExecutor(kernels) as pool:
        list(pool.map(lambda _: Database(released).close(), range(kernels)))
    version, after = contents(released)
    assert version == VERSION and {key: after[key] for key in before} == before
