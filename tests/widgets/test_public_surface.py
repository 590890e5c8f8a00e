"""`Stepper`, `referee` and `score_chart`, as a notebook uses them."""

import json
import re
import subprocess
import sys

import ipywidgets
import plotly.graph_objects as go
import pytest

import karzar_widgets
from karzar_widgets import App, Stepper, referee, score_chart
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.stepper.page import StepPage
from tests.support.games import karzar_log, sheriff_log, sheriff_round
from tests.support.servers import ROOT
from tests.support.thumb import Thumb


def tap(widget, action, *values):
    widget._handle_custom_msg({"id": "1", **Thumb.on(widget).aim(action, *values)}, [])


def test_the_step_links_both_ways_with_a_stock_slider():
    stepper = Stepper("karzar", players=5, seed=7)
    slider = ipywidgets.IntSlider(max=stepper.last_step)
    ipywidgets.link((slider, "value"), (stepper, "step"))
    first = stepper.sentence
    slider.value = 30
    assert stepper.step == 30 and stepper.sentence != first
    tap(stepper, "next")
    assert slider.value == 31


def test_a_linked_slider_follows_a_new_deal():
    stepper = Stepper("karzar", seed=7, step=40)
    slider, seeds = ipywidgets.IntSlider(), []
    ipywidgets.dlink((stepper, "last_step"), (slider, "max"))
    ipywidgets.link((stepper, "step"), (slider, "value"))
    stepper.observe(lambda change: seeds.append((change.new, stepper.step)), "seed")
    tap(stepper, "open", "settings")
    tap(stepper, "new-deal")
    assert seeds == [(stepper.seed, 0)] and stepper.seed != 7
    assert (slider.value, slider.max) == (0, stepper.last_step)


def test_setting_a_trait_deals_again():
    stepper = Stepper("karzar", players=3, seed=1, seat=3)
    stepper.rulings = {"tie": "all_equal"}
    assert stepper.log["rulings"] == {"tie": "all_equal"} and stepper.rulings["witch"] == "alone"
    stepper.game = "naro-box"
    assert (stepper.players, stepper.seat, stepper.log["game"]) == (5, 3, "naro-box")
    stepper.step = 10**6
    assert stepper.step == stepper.last_step


def test_traits_can_be_set_together():
    stepper = Stepper("karzar", players=5, seed=1)
    with stepper.hold_trait_notifications():
        stepper.seat, stepper.players = 7, 8
    assert (stepper.seat, len(stepper.log["names"])) == (7, 8)


def test_a_bad_value_is_refused_in_persian_and_loses_nothing():
    stepper = Stepper("naro-box", step=9)
    with pytest.raises(ValueError, match="۴ تا ۸"):
        stepper.players = 3
    assert (stepper.players, stepper.step) == (5, 9)
    for arguments in (
        {"game": "go"},
        {"seed": -1},
        {"rulings": 3},
        {"log": {}},
        {"log": karzar_log(""), "seed": 1},
    ):
        with pytest.raises(ValueError, match=r"[آ-ی]"):
            Stepper(**arguments)


@pytest.mark.parametrize("game", GAMES)
def test_a_steppers_log_opens_in_another_with_the_same_result(game, tmp_path):
    played = Stepper(game, seed=3)
    path = tmp_path / "game.json"
    path.write_text(json.dumps(played.log))
    assert Stepper(log=path).result == referee(played.log) == played.result


@pytest.mark.parametrize("game", GAMES)
def test_the_charts_show_the_referees_totals(game):
    result = Stepper(game, seed=3).result
    totals = result["scores"]["running"][-1]
    lines, bars = score_chart(result), score_chart(result, "parts")
    assert isinstance(lines, go.Figure)
    assert [line.y[-1] for line in lines.data] == totals == result.get("totals", totals)
    assert [sum(parts) for parts in zip(*(bar.x for bar in bars.data), strict=True)] == totals
    assert [shape.y0 for shape in lines.layout.shapes] == [
        goal for goal in [result["scores"]["goal"]] if goal
    ]
    assert not re.search("[0-9]", "".join(lines.layout.yaxis.ticktext + lines.data[0].hovertext))


def test_a_name_stays_text_in_a_chart():
    result = referee(sheriff_log(sheriff_round(), names=["<a href=x>", "$x$", "b", "c"]))
    drawn = json.dumps([score_chart(result, kind).to_dict() for kind in ("totals", "parts")])
    assert "<a" not in drawn and "$" not in drawn


def test_a_game_without_scores_yet_has_an_empty_chart():
    assert score_chart(referee(karzar_log("iran:1"))).data == ()


def test_a_fault_in_a_page_leaves_a_way_on(monkeypatch, capfd):
    app = App()
    app._handle_custom_msg({"id": "1", "route": "/step/karzar"}, [])
    monkeypatch.setattr(StepPage, "_move", lambda *_: 1 / 0)
    tap(app, "next")
    assert 'href="#/"' in app._frame["html"] and "ZeroDivision" not in app._frame["html"]
    assert "ZeroDivisionError" in capfd.readouterr().err


def test_everything_public_is_documented():
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    traits = [name for name in Stepper.class_own_traits() if not name.startswith("_")]
    assert [name for name in [*karzar_widgets.__all__, *traits] if f"`{name}" not in manual] == []


@pytest.mark.parametrize(
    ("code", "unloaded"),
    [
        ("import karzar_widgets.cli.commands", "ipywidgets voila jinja2 plotly pydantic"),
        ("from karzar_widgets import Stepper; Stepper()", "plotly pydantic rapidfuzz click"),
    ],
)
def test_heavy_libraries_load_on_first_use(code, unloaded):
    probe = f"{code}; import sys; print([name for name in {unloaded.split()} if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == "[]"


def test_a_latin_name_keeps_its_own_direction_in_a_charts_label():
    sheet = {"sides": ["iran", "turan", "turan"], "won": {"iran": 5, "turan": 3}}
    result = referee({"game": "karzar", "names": ["Nima", "سارا", "لیلا"], "karzars": [sheet]})
    labels = [note.text for note in score_chart(result).layout.annotations]
    assert any("\u2068Nima\u2069: ۱۳" in text for text in labels)
