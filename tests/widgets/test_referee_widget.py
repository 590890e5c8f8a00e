import json
from pathlib import Path

import pytest

from karzar_widgets import Lab, Referee, Stepper, referee
from tests.support.thumb import Thumb

WORKED = (Path(__file__).parents[1] / "cases" / "worked.jsonl").read_text(encoding="utf-8").splitlines()
LOGS = [case["log"] for case in map(json.loads, WORKED) if "error" not in case["expect"]]
FOUGHT = [log for log in LOGS if "count" not in log and "won" not in (log.get("karzars") or [{}])[-1]]


def test_taps_reach_observers_with_both_traits_up_to_date():
    widget, seen = Referee(), []
    widget.observe(lambda change: seen.append((change.new, widget.log and referee(widget.log))), "result")
    Thumb.on(widget).tap("hero", "rostam")
    assert seen == [(widget.result, widget.result)] and widget.result["karzars"][0]["battles"] == ["iran"]
    Thumb.on(widget).tap("hero", "rostam")
    assert (widget.log, widget.result) == (None, None)


def test_every_worked_log_opens_with_the_judges_result():
    assert len(FOUGHT) > 30
    widget = Referee()
    for log in FOUGHT:
        widget.log = log
        assert (widget.game, widget.result) == (log["game"], referee(log))


@pytest.mark.parametrize("game", ["karzar", "karzar-two"])
def test_a_whole_game_reads_back_as_it_was_given(game):
    log = Stepper(game, seed=3).log
    assert Referee(log=log).log == log


def test_after_a_karzar_of_battles_won_the_next_one_opens():
    log = {"game": "karzar", "karzars": [{"sides": ["iran", "turan", "turan"], "won": {"iran": 5}}]}
    widget = Referee(log=log)
    assert widget.log == log
    Thumb.on(widget).tap("hero", "rostam")
    assert widget.log["karzars"][1:] == [{"battles": [{"heroes": ["rostam"]}]}]


ROUND = {"money": [1000] * 4, "aims": [None] * 4}
NARO = {"game": "naro-sheriff", "players": 4}


@pytest.mark.parametrize("open_log", [lambda log: Referee(log=log), lambda log: Lab(position=log)])
@pytest.mark.parametrize(
    ("log", "cause"),
    [
        (NARO | {"rounds": [ROUND], "count": {"money": [9000] * 4}}, "شمارش پایانی"),
        (NARO | {"rounds": [], "count": {"money": [9000] * 4}}, "شمارش پایانی"),
        (NARO | {"rounds": [ROUND | {"money": [0] * 4}]}, "نداریم"),
        ({"game": "karzar", "karzars": [{"won": {"iran": 5}}]}, "تعداد بردها"),
    ],
)
def test_a_log_that_cannot_be_laid_on_a_table_is_refused_with_the_cause(open_log, log, cause):
    with pytest.raises(ValueError, match=cause):
        open_log(log)


def test_a_refused_log_changes_nothing():
    widget = Referee(log={"game": "karzar-two", "battles": [{"iran": ["۳", 5], "turan": [4, 3]}]})
    with pytest.raises(ValueError, match="نداریم"):
        widget.log = {"game": "chess"}
    assert widget.log["battles"] == [{"iran": [3, 5], "turan": [4, 3]}]


@pytest.mark.parametrize(
    "arguments", [{"game": "chess"}, {"game": []}, {"game": "naro-box", "log": FOUGHT[0]}]
)
def test_a_wrong_game_is_refused_by_name(arguments):
    with pytest.raises(ValueError, match=r"\(game\)|نداریم"):
        Referee(**arguments)


def test_two_widgets_share_nothing():
    first, second = Referee(), Referee()
    Thumb.on(first).tap("hero", "iran:5")
    Thumb.on(second).tap("hero", "turan:5")
    assert [each.result["karzars"][0]["battles"] for each in (first, second)] == [["iran"], ["turan"]]
