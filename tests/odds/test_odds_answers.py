"""The public functions and `karzar odds`: worked values, and what they refuse."""

import inspect
import json
import re
import subprocess
import sys
from fractions import Fraction

import pytest
from click.testing import CliRunner

from karzar_widgets import odds
from karzar_widgets.cli.commands import karzar
from karzar_widgets.odds import bluffing, draws, sides
from karzar_widgets.odds.questions import QUESTIONS
from tests.support.servers import ROOT

WORKED = {
    "deal deck=82 marked=41 hand=5 low=5 high=5": "703/25596",
    "deal deck=10 marked=5 hand=5 low=5 high=5": "1/252",
    "mornings iran=41 turan=41 battles=5": "3995113/328482",
    "bullets clicks=3 bangs=0 unseen=0": "3/5",
    "bullets clicks=3 bangs=0 unseen=3": "3/5",
    "no-bangs clicks=3 bangs=0 unseen=3": "1/10",
    "guns k=3 p=3/8 hits=1": "387/512",
    "guns k=3 p=3/8 hits=3": "27/512",
    "duck k=2 p=3/8 wounds=0 loot=30 hurt=10 death=100": "135/32",
    "duck k=2 p=3/8 wounds=1 loot=30 hurt=10 death=100": "-225/32",
    "whose-side others=4 prior=1/2 loyal=4/5 seen=3": "13/20",
    "whose-side others=4 prior=1/2 loyal=4/5 seen=3,3": "49/68",
    "minority players=7 size=2 p=1/2": "2327/256",
    "minority players=7 size=2 p=1/3": "12241/2187",
    "minority players=7 size=6 p=2/3": "16528/2187",
    "bluff n=8 b=3 prize=1 wound=2": "269/243",
    "bluff-stand n=8 b=3 prize=1 wound=2": "313/729",
    "bluff-stand n=8 b=0 prize=1 wound=2": "1",
    "bluff-stand n=8 b=8 prize=1 wound=2": "0",
    "vs-random plan=1,2,3,5,4,6": "1/5",
    "vs-random plan=1,2,3,6,4,5": "4/15",
    "best-reply plan=1,2,3,4,5,6 shuffle=0": "1",
    "best-reply plan=1,2,3,4,5,6 shuffle=1": "1/3",
    "band n=10 p=1/2 eps=1/10": "21/32",
    "matrix rows=2 cells=-1,1,1,0": "1/3",
}
REFUSED = {
    "guns k=8 p=1/2 hits=1": "k",
    "guns k=-1 p=1/2 hits=1": "k",
    "guns k=2.5 p=1/2 hits=1": "k",
    "guns k=1_0 p=1/2 hits=1": "k",
    "guns k= p=1/2 hits=1": "k",
    f"guns k={'9' * 9000} p=1/2 hits=1": "k",
    "guns k=3 p=9/8 hits=1": "p",
    "guns k=3 p=-0.1 hits=1": "p",
    "guns k=3 p=1/0 hits=1": "p",
    "guns k=3 p=nan hits=1": "p",
    "guns k=3 p=1e999999999 hits=1": "p",
    "guns k=3 p=1e-999999999 hits=1": "p",
    "guns k=3 p=1/1001 hits=1": "p",
    "guns k=3 p=0.3333 hits=1": "p",
    "guns k=3 p=1/2 hits=0": "hits",
    "deal deck=10 marked=11 hand=5 low=0 high=5": "marked",
    "deal deck=10 marked=5 hand=5 low=3 high=2": "high",
    "mornings iran=4 turan=41 battles=5": "iran",
    "bullets clicks=5 bangs=3 unseen=0": "bangs",
    "no-bangs clicks=3 bangs=1 unseen=4": "unseen",
    "whose-side others=4 prior=1/2 loyal=1 seen=3,2": "seen",
    "whose-side others=4 prior=1/2 loyal=4/5 seen=5": "seen",
    "whose-side others=4 prior=1/2 loyal=4/5 seen=": "seen",
    "whose-side others=4 prior=1/2 loyal=4/5 seen=1,1,1,1,1,1,1,1,1": "seen",
    "minority players=7 size=8 p=1/2": "size",
    "bluff n=3 b=4 prize=1 wound=2": "b",
    "vs-random plan=1,2,3,4,5,5": "plan",
    "vs-random plan=1,2,3,4,5,7": "plan",
    "vs-random plan=1,2,3,4,5,6,7": "plan",
    "best-reply plan=1,2,3,4,5,6 shuffle=2": "shuffle",
    "matrix rows=2 cells=1,2,3": "cells",
    "matrix rows=1 cells=1,2,3,4,5,6": "cells",
    "matrix rows=1 cells=101": "cells",
}


def command(line):
    return CliRunner().invoke(karzar, ["odds", *line.split(), "--json"])


def call(line):
    name, *pairs = line.split()
    return getattr(odds, name.replace("-", "_"))(**dict(pair.split("=") for pair in pairs))


@pytest.mark.parametrize(("line", "exact"), WORKED.items())
def test_the_function_and_the_command_give_the_worked_value(line, exact):
    assert isinstance(call(line), Fraction) and call(line) == Fraction(exact)
    assert json.loads(command(line).stdout) == {"exact": exact, "value": float(Fraction(exact))}


def test_the_worked_values_that_no_command_asks_for():
    waits = draws.waiting_time(41, 41, 5)
    assert max(waits, key=waits.get) == 10 and waits[10] == Fraction(749398, 2854665)
    assert draws.binomial(5, Fraction(1, 2))[5] == Fraction(1, 32)
    assert round(sides.crossing(7, 2), 2) == Fraction("0.39")
    assert bluffing.bang_chance(8, 3, 1, 2) == bluffing.bang_chance(8, 6, 1, 2) == Fraction(1, 3)
    assert round(odds.band(n=100, p="1/2", eps="1/10"), 3) == Fraction("0.965")


@pytest.mark.parametrize(("line", "key"), REFUSED.items(), ids=[line[:60] for line in REFUSED])
def test_a_bad_value_is_refused_by_its_key_in_persian(line, key):
    with pytest.raises(ValueError, match=r"[آ-ی]") as refusal:
        call(line)
    assert refusal.value.where == key
    run = command(line)
    assert (run.exit_code, run.stdout) == (2, "") and re.match(f"{key}: [آ-ی].{{9,200}}$", run.stderr)


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("gunz k=3", "guns"),
        ("guns k=3 p=1/2", "hits"),
        ("guns k=3 p=1/2 hit=1", "hits"),
        ("guns k=3 k=4 p=1/2 hits=1", "دو بار"),
        ("guns 3", "key=value"),
    ],
)
def test_the_command_names_a_wrong_or_missing_word(line, named):
    run = command(line)
    assert run.exit_code == 2 and named in run.stderr


@pytest.mark.parametrize(
    "p", [Fraction(3, 8), 0.375, 0.1 * 3.75, "۳/۸", "۰٫۳۷۵", "٣/٨", ".3750", "3000/8000"]
)
def test_a_chance_is_read_however_it_is_written(p):
    assert odds.guns(k="۳", p=p, hits=1) == Fraction(387, 512)


def test_a_list_is_read_from_python_or_from_persian_text():
    for seen in ([3, 3], (3, 3), "۳،۳", "3, 3"):
        assert odds.whose_side(others=4, prior=1 / 2, loyal=4 / 5, seen=seen) == Fraction(49, 68)


@pytest.mark.parametrize(
    "value",
    [None, True, 1e-30, 0.3333, float("nan"), float("inf"), 10**9000, [1], {1}, range(10**12), b"\1"],
    ids=lambda value: type(value).__name__,
)
def test_a_python_value_of_the_wrong_kind_is_refused(value):
    for wrong in ({"k": value}, {"p": value}):
        with pytest.raises(ValueError, match=r"[آ-ی]"):
            odds.guns(**{"k": 3, "p": 1, "hits": 1} | wrong)
    with pytest.raises(ValueError, match=r"[آ-ی]"):
        odds.vs_random(plan=value)


def test_the_longest_fraction_prints_in_full():
    line = "odds band n=500 p=499/999 eps=1/1000"
    printed = subprocess.check_output(
        [sys.executable, "-m", "karzar_widgets", *line.split()], encoding="utf-8"
    )
    exact = Fraction(printed.split()[0])
    assert exact == draws.binomial(500, Fraction(499, 999))[250] and len(printed) > 2900


def test_every_question_is_a_documented_function_that_takes_its_keys():
    manual = (ROOT / "docs/odds.md").read_text(encoding="utf-8")
    assert sorted(name.replace("-", "_") for name in QUESTIONS) == odds.__all__
    for name, question in QUESTIONS.items():
        function, keys = getattr(odds, name.replace("-", "_")), [key.name for key in question.keys]
        assert set(inspect.signature(function).parameters) == set(keys)
        assert [word for word in (function.__name__, *keys) if f"`{word}`" not in manual] == []
        assert f"{name} {question.example}" in WORKED
