"""Seeded properties of the score sheet: what is written is read back, and nothing ends in a traceback."""

import json
from random import Random
from urllib.parse import urlencode

import pytest

from karzar_widgets import referee, simulate
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.kits.tally import tally_of
from karzar_widgets.pages.score.shelf import PREFIX
from karzar_widgets.ui.storage import Storage
from tests.support.score import Tab
from tests.support.servers import ROOT

JUNK = [
    "",
    "0",
    "1",
    "2",
    "۳",
    "-1",
    "9" * 40,
    "²",
    "<b>",
    "\ud800",
    "\0",
    "yes",
    "iran",
    "count",
    "5000,,x",
    "none",
]
VALUES = [None, True, -1, 0, 2, 10**17, 1.5, "", "x", "iran", "\ud800", [], [[]], [None], {}, {"a": 1}]
WORKED = [
    json.loads(line)["log"] for line in (ROOT / "tests/cases/worked.jsonl").read_text("utf-8").splitlines()
]
COUNTS = [
    {
        "game": "naro-sheriff",
        "players": 4,
        "boss": 2,
        "rounds": [],
        "count": {"money": [0, None, 1000, 0], "killer": 1},
    },
    {
        "game": "naro-box",
        "players": 4,
        "rounds": [],
        "count": {"bills": [0, None, 0, 0], "diamonds": [[1000], [], [], []]},
    },
]


def played(game, seed):
    log = simulate(game, games=1, seed=seed, keep_logs=True)[0]["log"]
    tally = tally_of(log)
    return tally.up_to(Random(seed).randint(0, tally.size + 2))


def test_any_valid_log_opens_whole_and_downloads_the_same():
    odd_names = {"game": "karzar-two", "names": ["", "a\u2028\0" * 500], "battles": []}
    logs = [*WORKED, *COUNTS, odd_names, {"game": "karzar", "karzars": []}]
    for log in logs + [played(game, seed) for game in GAMES for seed in range(3)]:
        tab = Tab().open_file(log).reloaded()
        assert tab.tally.result == referee(log)
        assert json.loads(tab.download("log")[1]) == log


@pytest.mark.parametrize("game", GAMES)
def test_saving_an_entry_unchanged_changes_no_score(game):
    log = simulate(game, games=1, seed=2, keep_logs=True)[0]["log"]
    tab = Tab().open_file(log)
    for target in ["names", *range(1, tally_of(log).size + 1)]:
        tab.open(f"{tab.page.path}?edit={target}&stage=picks").tap("save")
        assert (tab.page.problem, tab.tally.board) == (None, Tab().open_file(log).tally.board)


@pytest.mark.parametrize("seed", range(8))
def test_taps_and_junk_never_break_a_sheet_and_a_reload_returns_to_it(seed):
    random = Random(seed)
    tab = Tab().open_file(played(list(GAMES)[seed % 4], seed))
    for _ in range(100):
        form, junk = tab.page.form, random.choice(JUNK)
        control = random.choice([each for each in tab.controls() if each.action not in ("shelf", "cancel")])
        if form and random.random() < 0.3:
            field = urlencode({random.choice(list(form.defaults)): junk}, errors="replace")
            tab.open(f"{tab.route}&{field}")
        else:
            tab.send(action=control.action, value=control.value, text=junk if control.is_field else None)
        again = tab.reloaded()
        assert again.page.route == tab.page.route
        assert tab.tally is None or again.tally.log == tab.tally.log
    assert tab.page.shelf.unreadable() == {}


def spoil(data, random):
    key = random.choice(list(data) if isinstance(data, dict) else range(len(data)))
    if isinstance(data[key], dict | list) and data[key] and random.random() < 0.85:
        spoil(data[key], random)
    else:
        data[key] = random.choice(VALUES)


def test_a_spoilt_stored_sheet_opens_or_is_reported_and_is_left_as_it_was():
    random, opened = Random(1), 0
    for log in [*COUNTS, *(played(game, 7) for game in GAMES)] * 25:
        stored = {"sheet": 1, "log": log, "past": [log], "future": [], "marks": ["a"], "changed": 0}
        stored = json.loads(json.dumps(stored))
        spoil(stored["log"] if random.random() < 0.7 else stored, random)
        storage = Storage()
        storage.mirror({PREFIX + "a": json.dumps(stored)})
        tab = Tab("/score/a", storage)
        assert tab.tally or "data-unreadable" in tab.html
        assert tab.frame["store"] == {}
        if tab.tally:
            opened += 1
            tab.open(f"/score/a?edit={tab.tally.counted + 1}&stage=picks").send(action="save")
            tab.send(action="cancel").send(action="undo")
    assert opened > 10
