"""`Game`, users' functions as bots, and tournaments."""

import json
import random
import re
import subprocess
import sys
import threading
from collections import Counter

import pytest
from click.testing import CliRunner

from karzar_widgets import Game, Play, referee, simulate, tournament
from karzar_widgets.bots import views
from karzar_widgets.cli.commands import karzar
from tests.support.servers import ROOT
from tests.support.thumb import Thumb

GAMES = ("karzar", "karzar-two", "naro-sheriff", "naro-box")
MANUAL = (ROOT / "docs/own-bots.md").read_text(encoding="utf-8")


def step(game, chance):
    game.play({seat: chance.choice(moves) for seat, moves in game.turn.moves.items()})


def anything(view, moves, rng):
    return rng.choice(moves)


def clumsy(view, moves, rng):
    return 1 / 0 if view.turn == "duck" else moves[0]


def cheat(view, moves, rng):
    moves.append("seat:99")
    return moves[-1]


def is_plain(value):
    return (
        all(map(is_plain, value))
        if isinstance(value, tuple)
        else type(value) in (int, float, str, bool, type(None))
    )


@pytest.mark.parametrize("name", GAMES)
def test_a_game_is_played_to_the_referees_result_and_a_copy_goes_its_own_way(name):
    game, chance, twins = Game(name, seed=3), random.Random(1), []
    while game.turn:
        for seat in game.turn.moves:
            view = game.view(seat)
            assert is_plain(view) and (view.seat, view.turn) == (seat, game.turn.kind) != (seat, "mobed")
        if len(twins) < 12:
            twins.append((game.copy(), game.view(1)))
        step(game, chance)
    assert game.result["finished"] and game.result == referee(game.log)
    assert all(twin.view(1) == view for twin, view in twins)
    with pytest.raises(ValueError, match="تمام"):
        game.play({})


@pytest.mark.parametrize("spoil", [{1: "dance"}, {1: ["bang"]}, {1: None}, {9: "bang"}])
def test_an_illegal_move_lists_the_legal_ones_and_changes_nothing(spoil):
    game = Game("naro-box", seed=7)
    turn, view = game.turn, game.view(2)
    for moves in (dict.fromkeys(turn.moves, "bang") | spoil, spoil, None):
        with pytest.raises(ValueError, match="bang, click"):
            game.play(moves)
    assert (game.turn, game.view(2)) == (turn, view)


@pytest.mark.parametrize(("name", "turns"), [("karzar", 2), ("karzar-two", 1), ("naro-box", 1)])
def test_others_secret_choices_change_nothing_in_a_view(name, turns):
    first, second = Game(name, seed=5), Game(name, seed=5)
    for _ in range(turns):
        first.play({seat: moves[0] for seat, moves in first.turn.moves.items()})
        second.play({seat: moves[0 if seat == 1 else -1] for seat, moves in second.turn.moves.items()})
    assert first.view(1) == second.view(1) and first.view(2) != second.view(2)


def test_the_manual_names_every_field_and_its_examples_run():
    kinds = (views.SeenBattle, views.SeenKarzar, views.SeenKarzarTwo, views.SeenNaro, views.SeenPlayer)
    assert [field for kind in kinds for field in kind._fields if f"`{field}`" not in MANUAL] == []
    names = {}
    for example in re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL):
        exec(example, names)
    assert len(names["results"]) == 100


def test_a_game_shows_its_table_in_a_cell():
    game = Game("naro-box", seed=7)
    step(game, random.Random(0))
    shown = game._repr_mimebundle_()[0]
    assert (
        shown["text/plain"] == "Game('naro-box', players=5, seed=7)" and "بنگ یا کلیک" in shown["text/html"]
    )


@pytest.mark.parametrize("name", GAMES)
def test_a_function_plays_every_game(name):
    rows = simulate(name, bots=[anything, "random"], games=3, keep_logs=True)
    assert rows[0]["bot"] == "anything" and referee(rows[0]["log"])["finished"]
    assert rows == simulate(name, bots=[anything, "random"], games=3, keep_logs=True)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("bot", "said"),
    [
        (clumsy, r"clumsy.*ZeroDivisionError.*seed=4, game=1, turn=\d \(duck\)"),
        (cheat, r"cheat.*seat:99.*turn=1"),
    ],
)
def test_a_bot_that_raises_or_cheats_is_named_with_its_seed_and_turn(bot, said, jobs):
    with pytest.raises(ValueError, match=said):
        simulate("naro-box", bots=["random", bot], games=40, seed=4, jobs=jobs)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_notebook_shows_a_bots_own_lines_and_none_of_ours(jobs):
    def from_a_cell(view, moves, rng):
        return clumsy(view, moves, rng)

    with pytest.raises(ValueError, match="from_a_cell") as caught:
        simulate("naro-box", bots=from_a_cell, games=40, seed=4, jobs=jobs)
    shown = "\n".join(caught.value._render_traceback_())
    lines = r"simulate\(.*return clumsy\(view.*return 1 / 0.*from_a_cell.*seed=4, game=1, turn=\d"
    assert re.search(lines, shown, re.DOTALL)
    assert set(re.findall('File "(.*)"', shown)) == {__file__}
    assert caught.value.__cause__ is None


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(("answer", "said"), [(lambda: None, "None"), (threading.Lock, "lock")])
def test_what_a_bot_returns_is_quoted_as_python_writes_it(answer, said, jobs):
    with pytest.raises(ValueError, match=f"{said}.*bang, click"):
        simulate("naro-box", bots=lambda *_: answer(), games=40, jobs=jobs)


def test_a_bot_that_cannot_reach_another_process_is_told_to_stay():
    lock = threading.Lock()
    with pytest.raises(ValueError, match="jobs=1"):
        simulate("naro-box", bots=[lambda view, moves, rng: lock and moves[0]], games=40, jobs=2)


def test_a_function_from_a_cell_works_in_processes_started_as_on_windows():
    code = """
import multiprocessing
from karzar_widgets import simulate
multiprocessing.set_start_method("spawn")
NERVE = 2
def bot(view, moves, rng):
    return "yes" if view.turn == "duck" and len(view.aiming_at_me) >= NERVE else rng.choice(moves)
assert simulate("naro-box", bots=bot, games=40, jobs=2) == simulate("naro-box", bots=bot, games=40)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("entrants", [2, 3, 7])
def test_in_a_tournament_every_bot_has_every_seat_of_every_deal(entrants):
    results = tournament("naro-box", {f"b{n}": anything for n in range(entrants)}, games=2 * entrants - 1)
    seated = Counter((row["deal"], row["seat"], row["bot"]) for row in results)
    assert set(seated.values()) == {1} and len(seated) == 2 * 5 * entrants


def test_equal_bots_get_the_same_game_from_one_deal():
    results = tournament("naro-box", {"a": "simple", "b": "simple"}, games=2)
    assert [row["score"] for row in results[:5]] == [row["score"] for row in results[5:]]


def test_the_standings_and_their_chart_tell_a_better_bot_from_a_worse():
    results = tournament("naro-box", {"<b>1</b>": anything, "simple": "simple"}, games=100)
    best, worst = results.standings
    assert best["bot"] == "simple" and worst["high"] < best["low"] < best["win_rate"] < best["high"]
    assert best["win_rate"] == pytest.approx(best["wins"] / 250)
    chart = results.chart()
    assert (
        chart.data[0].x == (best["win_rate"], worst["win_rate"])
        and "<b>1" not in chart.layout.yaxis.ticktext[1]
    )


def test_a_bot_keeps_its_colour_when_it_changes_its_place():
    behind, ahead = (
        tournament("naro-box", bots, games=20).chart().data[0].marker.color
        for bots in ({"mine": "random", "rival": "simple"}, {"mine": "simple", "rival": "random"})
    )
    assert behind == ahead[::-1] != ahead


def test_a_function_takes_a_seat_in_play_and_its_fault_stops_the_game_with_a_message():
    play = Play("naro-box", seats=[anything, anything, "random", "simple"], seed=1)
    thumb = Thumb.on(play)
    while not play.result["finished"]:
        thumb.tap("skip") if thumb.controls("skip") else thumb.tick()
    thumb = Thumb.on(Play("naro-box", seats=["human", clumsy, "random", "random"], seed=1))
    for _ in range(60):
        if "clumsy" not in thumb.html:
            thumb.tap("move") if thumb.controls("move") else thumb.tick()
    assert "ZeroDivisionError" in thumb.html and thumb.frame["tick_ms"] is None


def test_the_command_runs_a_bot_from_a_file_and_names_a_broken_one(tmp_path):
    file = tmp_path / "sara.py"
    file.write_text("print('hello')\ndef bot(view, moves, rng):\n    print(view)\n    return moves[0]\n")

    def run(bots):
        return CliRunner().invoke(karzar, ["simulate", "naro-box", "--games=2", "--json", f"--bots={bots}"])

    assert json.loads(run(f"{file}:bot,simple").stdout)["bots"][:2] == ["sara.py:bot", "simple"]
    for entry, cause in (
        (f"{file}:boot", "boot"),
        (file, "FILE.py:FUNCTION"),
        ("nima.py:bot", "FileNotFound"),
    ):
        refused = run(entry)
        assert refused.exit_code == 2 and cause in refused.stderr
    file.write_text("def bot(view, moves, rng):\n    return view.nothing\n")
    assert "line 2, in bot\n    return view.nothing" in run(f"{file}:bot").stderr


def test_a_tournament_shows_its_standings_as_a_table_in_which_a_name_is_text():
    table = tournament("naro-sheriff", {"<b>x</b>": "random", "simple": "simple"}, games=20)._repr_html_()
    assert table.count("<tr>") == 3 and "ساده" in table and "&lt;b&gt;x" in table


@pytest.mark.parametrize("name", ["karzar-two", "naro-sheriff"])
def test_changing_the_list_of_moves_changes_no_game(name):
    game = Game(name, seed=1)
    legal = list(game.turn.moves[1])
    game.turn.moves[1].clear()
    assert Game(name, seed=1).turn.moves[1] == legal != []
    game.play({seat: (moves or legal)[-1] for seat, moves in game.turn.moves.items()})
    assert game.view(1) != Game(name, seed=1).view(1)
