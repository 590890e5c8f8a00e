"""Every public argument and trait takes numpy's and pandas's values, and refuses bad ones alike."""

import inspect
import io
import re
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import karzar_widgets
from karzar_widgets import (
    App,
    Course,
    Game,
    Lab,
    Lesson,
    Play,
    Quiz,
    Referee,
    Rulebook,
    ScoreSheet,
    Stepper,
    odds,
    referee,
    score_chart,
    simulate,
    tournament,
)
from karzar_widgets.odds.questions import QUESTIONS
from tests.support.decks import as_text, rows

NAMES = ["سارا", "نیما", "لیلا"]
LOG = {
    "game": "karzar",
    "format": 1,
    "rulings": {"tie": "all_equal"},
    "karzars": [{"sides": ["iran", "turan", "iran"], "won": {"iran": 5, "turan": 3}}],
}
POSITION = {
    "game": "naro-sheriff",
    "players": 4,
    "start": {"wounds": [0, 1, 0, 0], "chief": 2, "deck": 40},
    "rulings": {"target": 30000},
    "rounds": [{"money": [1000, 3000, 5000, 7000], "aims": [2, 1, 1, 1]}],
}
DEAL = {"game": "karzar", "players": 3, "seed": 7, "rulings": {"tie": "all_equal"}, "deck": rows()}
CALLS = [
    (App, {"deck": rows()}),
    (Course, {"game": "karzar", "chapter": "cards", "deck": rows()}),
    (Game, DEAL),
    (tournament, DEAL | {"games": 1, "bots": ["random", "simple"], "jobs": 1}),
    (Lab, {"game": "naro-sheriff", "position": POSITION}),
    (
        Lesson,
        {
            "lesson": "guns",
            "settings": {"k": 5, "p": 0.1},
            "step": "explore",
            "seed": 3,
            "balloons": True,
            "projector": True,
        },
    ),
    (Play, DEAL | {"seats": ["human", "random", "random"], "names": NAMES}),
    (
        Quiz,
        {
            "questions": [
                {
                    "task": "wounds",
                    "position": "money 1 3 5 7; aims 4 4 4 -",
                    "seat": 4,
                    "options": [0, 1, 2],
                },
                {"odds": "guns", "k": 5, "p": 0.1, "hits": 1},
                {"ask": "کدام؟", "options": ["این", "آن"], "answer": 2},
            ]
        },
    ),
    (Referee, {"game": "karzar", "log": LOG}),
    (Rulebook, {"game": "karzar", "query": "زال", "rule": "karzar-zal"}),
    (ScoreSheet, {"game": "karzar", "names": NAMES, "rulings": {"tie": "all_equal"}}),
    (ScoreSheet, {"log": LOG}),
    (Stepper, DEAL | {"seat": 2, "step": 3}),
    (Stepper, {"log": LOG}),
    (referee, {"log": LOG}),
    (score_chart, {"result": referee(LOG), "kind": "parts"}),
    (simulate, DEAL | {"games": 1, "bots": ["random"], "jobs": 1, "keep_logs": True}),
    *((getattr(odds, name.replace("-", "_")), each.defaults()) for name, each in QUESTIONS.items()),
]
TRAITS = [
    (Course, {"chapter": "cards"}),
    (Lab, {"position": POSITION}),
    (lambda: Lesson("guns"), {"settings": {"k": 5, "p": 0.1}, "step": "explore"}),
    (Referee, {"log": LOG}),
    (Rulebook, {"game": "naro", "query": "زخم", "rule": None}),
    (ScoreSheet, {"log": LOG}),
    (
        lambda: Stepper(players=4),
        {"game": "karzar", "players": 3, "seed": 7, "rulings": {"tie": "all_equal"}, "seat": 1, "step": 3},
    ),
]
BAD = [2.5, float("nan"), pd.NA, object(), [[object()]], {"؟": object()}, np.zeros((2, 2)), b"\xff"]
SHOWN = (
    "game",
    "players",
    "seed",
    "seat",
    "step",
    "rulings",
    "log",
    "result",
    "position",
    "settings",
    "exact",
    "chapter",
    "hits",
)
each_call = pytest.mark.parametrize(("call", "arguments"), CALLS, ids=[call.__name__ for call, _ in CALLS])
each_trait = pytest.mark.parametrize(
    ("make", "traits"), TRAITS, ids=["-".join(traits) for _, traits in TRAITS]
)


def foreign(value, number, column):
    if isinstance(value, dict):
        return {key: foreign(item, number, column) for key, item in value.items()}
    if isinstance(value, list | tuple):
        items = [foreign(item, number, column) for item in value]
        return column(items) if {type(item) for item in value} in ({int}, {str}) else items
    kinds = {bool: np.bool_, int: number, float: np.float32, str: np.str_}
    return kinds[type(value)](value) if type(value) in kinds else value


FORMS = [(np.int64, np.array), (np.float64, pd.Series), (np.int32, pd.array)]


def outcome(made):
    """As text, in which a number of numpy's that got through would show."""
    if isinstance(made, list | dict | Fraction | Game):
        return repr(made)
    if hasattr(made, "to_plotly_json"):
        return made.to_json()
    if isinstance(made, Quiz):
        return repr(made.key)
    return repr({name: getattr(made, name) for name in SHOWN if made.has_trait(name)})


def is_refused(action, *args, **named):
    try:
        action(*args, **named)
    except ValueError as error:
        return hasattr(error, "where") and bool(re.search("[آ-ی]", str(error)))
    return False


def test_the_table_holds_every_public_argument():
    public = [getattr(karzar_widgets, name) for name in karzar_widgets.__all__]
    public = [*filter(callable, public), *(getattr(odds, name) for name in odds.__all__)]
    functions = {each: each.__init__ if inspect.isclass(each) else each for each in public}
    wanted = {(each, name) for each in public for name in inspect.signature(functions[each]).parameters}
    given = {(call, name) for call, arguments in CALLS for name in arguments}
    # A figure holds no numbers of ours. test_style_chart.py tries it.
    given.add((karzar_widgets.style_chart, "figure"))
    assert {(each, name) for each, name in wanted if name != "self"} == given


@each_call
def test_arguments_of_numpy_and_pandas_mean_what_plain_ones_do(call, arguments):
    plain = outcome(call(**arguments))
    assert [outcome(call(**foreign(arguments, *form))) for form in FORMS] == [plain] * len(FORMS)


@each_call
def test_a_bad_argument_is_refused_in_persian(call, arguments):
    tries = [(name, bad) for name in arguments for bad in BAD]
    assert [(name, bad) for name, bad in tries if not is_refused(call, **arguments | {name: bad})] == []


@each_trait
@pytest.mark.parametrize("form", FORMS)
def test_traits_take_them_too(make, traits, form):
    plain, other = make(), make()
    for name, value in traits.items():
        setattr(plain, name, value)
        setattr(other, name, foreign(value, *form))
        assert outcome(other) == outcome(plain)


@each_trait
def test_a_bad_trait_is_refused_and_changes_nothing(make, traits):
    widget = make()
    before = outcome(widget)
    tries = [(name, bad) for name in traits for bad in [*BAD, True]]
    assert [(name, bad) for name, bad in tries if not is_refused(setattr, widget, name, bad)] == []
    assert outcome(widget) == before


@pytest.mark.parametrize(
    ("action", "where", "words"),
    [
        (lambda: Stepper(players=1000), "players", "۳ تا ۸"),
        (lambda: Stepper("naro-box", players=np.int64(-1)), "players", "۴ تا ۸"),
        (lambda: Play(players=2.5), "players", "۳ تا ۸"),
        (lambda: simulate(players="many"), "players", "۳ تا ۸"),
        (lambda: Stepper(players=3, seat=4), "seat", "۱ تا ۳"),
        (lambda: Stepper(step="3"), "step", "از ۰ تا"),
        (lambda: Stepper(seed=2.0**60), "seed", "عددی صحیح"),
        (lambda: Lesson("guns", settings={"k": np.int64(9)}), "settings", "۰ تا ۷"),
        (lambda: score_chart({"scores": [1, 2]}), "scores", "referee"),
        (lambda: score_chart(referee(LOG) | {"names": ["سارا"]}), "names", "۳ بازیکن"),
    ],
)
def test_a_refusal_gives_the_place_and_the_true_range(action, where, words):
    with pytest.raises(ValueError, match=words) as caught:
        action()
    assert caught.value.where == where


@pytest.mark.parametrize("backend", [{}, {"dtype_backend": "numpy_nullable"}])
def test_a_data_frame_with_empty_cells_is_a_deck(backend):
    table = [*rows(), ["iran", None, 7, None, None]]
    frame = pd.read_csv(io.StringIO(as_text(table)), **backend)
    given = (table, frame, frame.to_dict("records"), [frame.columns, *frame.values])
    first, *others = (karzar_widgets.api.deck_argument(each) for each in given)
    assert others == [first] * 3


@pytest.mark.parametrize("call", [App, Course, Play, Stepper, lambda deck: simulate(games=1, deck=deck)])
def test_a_notebook_is_told_what_was_not_read_of_a_deck(call):
    with pytest.warns(UserWarning, match="تهمینه") as caught:
        call(deck=[*rows(), ["helper", "تهمینه"]])
    assert [each.filename for each in caught] == [__file__]


def test_a_deck_without_champions_gets_one_sentence_for_both():
    nameless = [{"side": side, "power": 10, "count": 10} for side in ("iran", "turan") * 4]
    with pytest.warns(UserWarning, match="رستم و سهراب در این دسته نیستند") as caught:
        simulate(games=1, deck=nameless)
    assert "فایل" not in str(caught[0].message)


def test_the_product_loads_neither_library():
    code = "import sys, karzar_widgets as k; k.simulate(games=1); k.Stepper(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"numpy", "pandas", "charset_normalizer"} & set(loaded)
