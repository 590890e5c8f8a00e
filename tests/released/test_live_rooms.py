"""A server that is upgraded in mid-class keeps its rooms, and knows its teacher and its phones again."""

import json
import sqlite3
import time
from contextlib import closing

import pytest

from karzar_widgets.ui.storage import Storage
from tests.support.released import SAMPLES, Screen, sample
from tests.support.room_tabs import Tab

GUNS, PLANS, BLUFF = "94761", "83184", "74456"
WRITTEN_AT = 1_798_216_597
# Each lesson's steps in a room, in the order of their stored numbers.
STEPS = json.loads((SAMPLES / "room-steps.json").read_bytes())


@pytest.fixture(autouse=True)
def rooms_file(monkeypatch, tmp_path):
    """As if it had been written a moment ago."""
    monkeypatch.setenv("KARZAR_SERVE", "1")
    monkeypatch.setenv("KARZAR_DATA_DIR", str(tmp_path))
    age = {"age": time.time() - WRITTEN_AT}
    with closing(sqlite3.connect(tmp_path / "rooms.sqlite3", isolation_level=None)) as database:
        database.executescript((SAMPLES / "rooms-1.sql").read_text(encoding="utf-8"))
        database.execute("UPDATE rooms SET expires = expires + :age", age)
        database.execute("UPDATE members SET arrived = arrived + :age, seen = seen + :age", age)


def test_the_teacher_finds_each_room():
    links = Screen("/room", "room-teacher").values("a[href^='#/room/']", "href")
    assert {f"#/room/{code}" for code in (GUNS, PLANS, BLUFF)} <= set(links)


def test_a_phone_keeps_its_trials_and_is_not_counted_again():
    assert Screen(f"/room/{GUNS}", "room-phone").shows("9 10 90")
    projector = Screen(f"/room/{GUNS}", "room-teacher")
    assert projector.values("[data-room]", "data-room") == [GUNS]
    assert projector.values("[data-joined]", "data-joined") == ["2"]
    assert projector.values("[data-step]", "data-step") == ["pool"]
    # Five guns, each a Bang one time in four; two phones, and their eleven trials.
    assert projector.shows("5 1 4 2 11 0.763")


def test_the_guesses_stay_with_their_question(tmp_path):
    with closing(sqlite3.connect(tmp_path / "rooms.sqlite3", isolation_level=None)) as database:
        database.execute("UPDATE rooms SET step = 2 WHERE code = ?", [GUNS])
    assert Screen(f"/room/{GUNS}", "room-teacher").values("[data-step]", "data-step") == ["predict-1"]
    assert Screen(f"/room/{GUNS}", "room-phone").shows("35")


def test_a_students_notes_keep_the_plan():
    assert Screen(f"/room/{PLANS}", "room-notes").shows("6 2 8 3 4 7 5 1 6")


def test_a_match_goes_on_where_it_stood():
    assert Screen(f"/room/{BLUFF}", "room-teacher").values("[data-choices]", "data-choices") == ["2"]
    phone = Screen(f"/room/{BLUFF}", "room-phone")
    assert phone.shows("2 بنگ 5 کلیک")
    # It has chosen for the second round, and waits for its rival.
    assert not phone.root.select("[data-action=move]:enabled")


@pytest.mark.parametrize("lesson", STEPS)
def test_every_stored_step_number_means_the_step_that_it_did(tmp_path, lesson):
    with closing(sqlite3.connect(tmp_path / "rooms.sqlite3", isolation_level=None)) as database:
        for number, step in enumerate(STEPS[lesson].split()):
            database.execute(
                "UPDATE rooms SET lesson = ?, step = ? WHERE code = ?", [f"/lessons/{lesson}", number, GUNS]
            )
            assert Screen(f"/room/{GUNS}", "room-phone").values("[data-step]", "data-step") == [step]


def test_the_teacher_gets_a_report_of_it():
    storage = Storage()
    storage.mirror({key.removeprefix("karzar:"): text for key, text in sample("room-teacher").items()})
    rows = Tab(f"/room/{GUNS}/report", storage).tap("uncover").tap("open", "csv").download()
    assert [row["گوشی"] for row in rows] == ["1", "2"]
    assert "۳۵٪" in rows[0].values()
