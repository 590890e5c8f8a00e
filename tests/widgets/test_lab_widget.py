import json
from pathlib import Path

import ipywidgets
import pytest

from karzar_widgets import Stepper, referee
from karzar_widgets.widgets.lab import Lab
from tests.support.thumb import Thumb

WORKED = (Path(__file__).parents[1] / "cases" / "worked.jsonl").read_text(encoding="utf-8").splitlines()
ROUND = {"money": [1000, 2000, 3000, 4000], "aims": [2, None, None, None]}


def test_a_bare_battle_is_judged_and_taps_reach_observers():
    lab, seen = Lab(position={"heroes": ["iran:12", "turan:14"], "helpers": []}), []
    lab.observe(lambda change: seen.append((change.new["karzars"][0]["battles"], referee(lab.log))), "result")
    Thumb.on(lab).tap("helper", "simorgh")
    assert seen == [(["iran"], lab.result)]
    assert lab.position["karzars"] == [
        {"battles": [{"heroes": ["iran:12", "turan:14"], "helpers": ["simorgh"]}]}
    ]


def test_the_traits_keep_the_last_possible_position():
    lab = Lab(position={"heroes": ["rostam"]})
    before = lab.position, lab.result
    Thumb.on(lab).tap("hero", "rostam")
    assert "فقط یک کارت" in lab._frame["html"]
    assert (lab.position, lab.result) == before


def test_setting_the_position_shows_it_and_a_refused_one_changes_nothing():
    lab = Lab("naro")
    lab.position = {"players": 4, "rounds": [ROUND], "start": {"wounds": [0, 1, 0, 0]}}
    assert (lab.game, lab.result["alive"], lab.log) == ("naro-sheriff", [True, False, True, True], None)
    with pytest.raises(ValueError, match="حق فرار"):
        lab.position = {"players": 4, "rounds": [ROUND | {"flee": [2]}]}
    assert Lab(position=lab.position).result == lab.result
    lab.position = Lab("karzar").position
    assert (lab.game, 'data-page="/lab/karzar"' in lab._frame["html"]) == ("karzar", True)


def test_every_worked_log_with_cards_gets_the_referees_result():
    logs = [json.loads(line)["log"] for line in WORKED]
    logs = [log for log in logs if log.get("rounds") or "battles" in log.get("karzars", [{}])[-1]]
    assert len(logs) > 30
    for log in logs:
        lab = Lab(position=log)
        assert lab.result == referee(log) == referee(lab.log)


@pytest.mark.parametrize("game", ["karzar", "naro-sheriff", "naro-box"])
def test_a_whole_game_from_a_file_opens_at_its_end(game, tmp_path):
    log, file = Stepper(game, seed=3).log, tmp_path / "game.json"
    file.write_text(json.dumps(log), encoding="utf-8")
    lab = Lab(game, position=file)
    assert lab.result == referee(log)
    Thumb.on(lab).tap("step-through")
    assert lab._page.stepper.step > 0
    Thumb.on(lab).tap("edit")
    Thumb.on(lab).tap("open", "settings").tap("clear")
    assert referee(lab.log) == lab.result != referee(log)


@pytest.mark.parametrize(
    ("game", "position", "where"),
    [
        ("karzar-two", None, "game"),
        ("naro", {"game": "karzar", "heroes": []}, "game"),
        ("karzar", ["iran:12"], "position"),
        ("karzar", {"heroes": ["rostam", "rostam"]}, "heroes[1]"),
        ("karzar", {"battles": [{"heros": []}]}, "battles[0].heros"),
        ("karzar", {"karzars": [{"won": {"iran": 5}}]}, "karzars[0].won"),
        ("naro", {"players": 4, "rounds": []}, "rounds"),
        ("naro", {"players": 4, "rounds": [ROUND], "start": {"chief": 5}}, "start.chief"),
        ("naro", {"players": 4, "rounds": [ROUND], "start": {"round": 2}}, "start.round"),
        ("naro", {"players": 4, "rounds": [ROUND], "start": {"held": [[], [6], [], []]}}, "start.held[1][0]"),
    ],
)
def test_bad_arguments_name_their_place(game, position, where):
    with pytest.raises(ValueError) as raised:
        Lab(game, position=position)
    assert raised.value.where == where


def test_a_position_changed_in_place_can_be_set_again_and_two_labs_can_be_linked():
    lab, twin = Lab(), Lab()
    ipywidgets.link((lab, "position"), (twin, "position"))
    Thumb.on(lab).tap("helper", "dragon")
    assert twin.result["karzars"][0]["battles"] == [None]
    position = twin.position
    position["karzars"][0]["battles"][0]["helpers"] = ["simorgh"]
    twin.position = position
    assert twin.result["karzars"][0]["battles"] == ["iran"]
