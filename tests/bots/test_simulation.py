"""`simulate`, as a notebook uses it."""

import gc
import json
import multiprocessing
import tracemalloc
from itertools import islice

import pytest

from karzar_widgets import referee, simulate
from karzar_widgets.bots.bot import RandomBot
from karzar_widgets.bots.catalog import PLAYERS
from karzar_widgets.bots.simulation import MOST_GAMES, Plan
from karzar_widgets.bots.simulation_jobs import play_games
from karzar_widgets.bots.simulation_tally import wilson_interval
from karzar_widgets.games.catalog import GAMES


def column(rows, key):
    return [row[key] for row in rows]


@pytest.mark.parametrize("game", GAMES)
def test_the_rows_agree_with_the_referee(game):
    rows = simulate(game, games=25, seed=3, keep_logs=True)
    for number in range(1, 26):
        seats = [row for row in rows if row["game"] == number]
        result = referee(json.loads(json.dumps(seats[0]["log"])))
        running = result["scores"]["running"]
        assert result["finished"] and column(seats, "score") == running[-1]
        assert set(column(seats, "rounds")) == {len(running)}
        winners = result.get("winners", {"iran": [1], "turan": [2], None: [1, 2]}[result.get("winner")])
        assert {row["seat"]: row["win"] for row in seats if row["win"]} == {
            seat: 1 / len(winners) for seat in winners
        }


def test_a_two_player_draw_is_half_a_win_each():
    rows = simulate("karzar-two", games=60)
    assert set(column(rows, "win")) == {0, 0.5, 1} and sum(column(rows, "win")) == 60


@pytest.mark.parametrize(("bots", "games"), [("random", 130), ("expert,simple,random", 7)])
def test_the_rows_do_not_depend_on_jobs(bots, games):
    alone, together = (simulate("naro-sheriff", games=games, bots=bots, jobs=jobs) for jobs in (1, 2))
    assert alone == together and len(alone) == 5 * games


def test_a_longer_run_begins_with_a_shorter_one_and_another_seed_shares_no_game():
    short, long, other = (
        column(simulate("naro-box", games=games, seed=seed, keep_logs=True), "log")
        for games, seed in ((3, 1), (6, 1), (6, 2))
    )
    assert long[: len(short)] == short
    assert not any(log in other for log in long)


@pytest.mark.parametrize("bots", ["expert, simple", ["expert", "simple"], ("expert", *["simple"] * 3)])
def test_the_last_bot_fills_the_remaining_seats(bots):
    rows = simulate("naro-sheriff", players=4, games=1, bots=bots)
    assert column(rows, "bot") == ["expert", "simple", "simple", "simple"]


def test_a_bot_is_shown_its_own_hand_only_and_each_choice_is_a_decision(monkeypatch):
    seen = []

    class Watcher(RandomBot):
        needs_view = True

        def choose(self, kind, view, options):
            seen.append(
                [seat for seat, hand in enumerate(view.hands) if hand.cards is not None] == [self.seat]
            )
            return super().choose(kind, view, options)

    monkeypatch.setitem(PLAYERS["simple"], "naro-box", Watcher)
    outcome = Plan("naro-box", ("simple",) * 4, 0, {}).play(1)
    assert seen == [True] * outcome.decisions != []


def test_rulings_reach_the_games():
    usual, long = (simulate("naro-sheriff", games=30, rulings=rulings) for rulings in ({}, {"target": None}))
    assert sum(column(long, "rounds")) > 2 * sum(column(usual, "rounds"))


@pytest.mark.parametrize(
    ("arguments", "where", "words"),
    [
        ({"game": "karzr"}, "game", "منظورت"),
        ({"players": 9}, "players", "۳ تا ۸"),
        ({"games": 0}, "games", "از ۱"),
        ({"games": 2.5}, "games", "عددی صحیح"),
        ({"seed": None}, "seed", "عددی صحیح"),
        ({"jobs": -1}, "jobs", "از ۱"),
        ({"bots": "exprt"}, "bots", "منظورت"),
        ({"bots": [["random"]]}, "bots", "نداریم"),
        ({"bots": []}, "bots", "حداقل"),
        ({"bots": 3}, "bots", "فهرست"),
        ({"bots": ["random"] * 6}, "bots", "۶ ربات"),
        ({"rulings": {"tie": "x"}}, "rulings.tie", "one_each"),
        ({"keep_logs": "folder"}, "keep_logs", "True"),
    ],
)
def test_a_bad_argument_is_refused_in_persian(arguments, where, words):
    with pytest.raises(ValueError, match=words) as caught:
        simulate(**arguments)
    assert caught.value.where == where


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.slow
def test_an_endless_run_holds_few_games_and_leaves_no_worker(jobs):
    children = multiprocessing.active_children()
    outcomes = play_games(Plan("naro-sheriff", ("random",) * 4, 0, {}, keep_logs=True), MOST_GAMES, jobs)
    next(outcomes)
    tracemalloc.start()
    try:
        assert sum(1 for _ in islice(outcomes, 1500)) == 1500
        gc.collect()
        # Keeping the logs would take 2 MB.
        assert tracemalloc.get_traced_memory()[0] < 600_000
    finally:
        tracemalloc.stop()
        outcomes.close()
    assert multiprocessing.active_children() == children


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(50, 100, (0.4038, 0.5962)), (0, 20, (0, 0.1611)), (1, 1, (0.2065, 1))]
)
def test_the_interval_is_wilsons(wins, games, interval):
    assert wilson_interval(wins / games, games) == pytest.approx(interval, abs=1e-4)
