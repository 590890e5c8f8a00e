"""Each tutorial's exercises: unanswered, answered by the folded solution, and answered wrongly."""

import re
from fractions import Fraction

import nbformat
import plotly.graph_objects as go
import pytest

from karzar_widgets import Quiz
from karzar_widgets.exercises import check
from karzar_widgets.exercises.judges import JUDGES
from tests.support.tutorials import TUTORIALS, run_cell, tagged

SHEET = {"game": "karzar", "karzars": [{"sides": ["iran", "turan", "turan"], "won": {"iran": 8, "turan": 0}}]}
SHERIFF = {"game": "naro-sheriff", "players": 4, "rounds": [{"money": [1000] * 4, "aims": [2, None, 2, 1]}]}
SHOTS = {"loot": [5000] * 8, "cards": ["bang"] * 4, "aims": [4, 4, 4, 1]}


def by_chance(view, moves, rng):
    return rng.choice(moves)


WRONG = {
    "fourth-karzar": (SHEET, SHEET["karzars"][0]),
    "after-the-duel": (["iran:5", "turan:9"],),
    "two-shots": (SHERIFF, 2),
    "second-takes-most": ([None] * 4, []),
    "wide-gap": ("simorgh",),
    "against-simorgh": (["akvan", "bazur", "zal"],),
    "also-spared": (SHOTS, 4),
    "nobody-shares": (SHOTS,),
    "simple-among-random": (0.2,),
    "longer-game": ({"target": None},),
    "four-bangs": (Fraction(3, 2),),
    "two-hits": (lambda cards: cards.count("bang") == 2,),
    "after-a-bang": ("3/8",),
    "big-enough-deck": (41,),
    "painful-wound": (0.2,),
    "first-stand": (1 / 3,),
    "enough-bangs": (3,),
    "beyond-simorgh": (14,),
    "not-alone": (5,),
    "idle-simorgh": ([4, 7, 9, 13],),
    "worse-than-random": (by_chance,),
    "beat-simple-sheriff": (by_chance,),
    "nobody-wins": ({"task": "winner", "position": "iran:12 turan:14"},),
    "even-chance": ({"odds": "bullets", "clicks": 1, "bangs": 0, "unseen": 0},),
}


def cells_of(path):
    return nbformat.read(path, as_version=4).cells


@pytest.mark.slow
@pytest.mark.parametrize("path", TUTORIALS, ids=lambda path: path.stem)
def test_each_check_waits_for_an_answer_and_takes_the_folded_solution(path, monkeypatch):
    monkeypatch.setattr(go.Figure, "show", lambda figure: None)
    names, verdicts = {}, []
    for cell in cells_of(path):
        if tagged(cell, "solution"):
            (solution,) = re.findall(r"```python\n(.*?)```", cell.source, re.DOTALL)
            verdicts.append(run_cell(solution, names))
        elif tagged(cell, "exercise"):
            verdicts.append(run_cell(cell.source, names))
        elif cell.cell_type == "code":
            run_cell(cell.source, names)
    assert len(verdicts) >= 4
    assert [each.kind for each in verdicts] == ["waiting", "right"] * (len(verdicts) // 2), verdicts
    if "my_bot" in names:
        best, other = names["final"].standings
        assert other["bot"] == "simple" and best["low"] > other["high"]
        _, ducking, greedy, *later = (row["win_rate"] for row in names["history"].values())
        assert greedy < ducking < later[0] and later == sorted(later)


def test_every_exercise_has_a_hint_a_check_and_a_folded_solution():
    checked = []
    for cells in map(cells_of, TUTORIALS):
        for at, cell in enumerate(cells):
            if "### تمرین" in cell.source:
                assert "<summary>راهنمایی" in cell.source and "<summary>راه‌حل" in cells[at + 2].source
                assert tagged(cells[at + 1], "exercise") and tagged(cells[at + 2], "solution")
                checked += re.findall(r'check\("([\w-]+)"', cells[at + 1].source)
    assert sorted(checked) == sorted(JUDGES)


@pytest.mark.parametrize("exercise", JUDGES)
def test_a_wrong_answer_gets_its_own_reply(exercise):
    verdict = check(exercise, *WRONG[exercise])
    assert verdict.kind == "wrong" and verdict.reply and not re.search("[A-Za-z0-9]", repr(verdict))


@pytest.mark.parametrize("answer", [Fraction(2, 7), 2 / 7, 0.286, "۲/۷", "28.6%"])
def test_a_chance_can_be_written_in_any_form(answer):
    assert check("after-a-bang", answer).kind == "right"


def test_an_answer_that_cannot_be_judged_is_explained_as_text():
    assert "simorgh" in repr(check("wide-gap", "simorg"))
    assert "ZeroDivisionError" in repr(check("two-hits", lambda cards: 1 / 0))
    for exercise in ("wide-gap", "not-alone"):
        assert "<img" not in check(exercise, "<img src=x>")._repr_html_()


def test_the_sample_positions_in_the_quiz_tutorial_can_be_asked():
    text = "".join(cell.source for cell in cells_of(TUTORIALS[9]))
    rows = re.findall(r"^\| `(\w+)` \|.*\| `(.* .*)` \|$", text, re.MULTILINE)
    assert len(Quiz([{"task": task, "position": position} for task, position in rows]).key) == 3
