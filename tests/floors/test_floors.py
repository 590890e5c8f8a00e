"""The package in an environment that holds the oldest version of each dependency that it allows."""

import shutil
import subprocess
import sys
import tomllib
import venv

import nbformat
import pytest
from packaging.requirements import Requirement
from packaging.version import Version

import karzar_widgets
from karzar_widgets.browser.assets import ASSETS, asset_bytes
from karzar_widgets.cli.serve import NEEDS
from tests.support.cells import cells_in
from tests.support.decks import as_text, as_xlsx, rows
from tests.support.servers import ROOT

LOCK = ROOT / "tests/floors/requirements.txt"
FOLDER = ROOT / ".venv/floors"
FIGURE = "application/vnd.plotly.v1+json"
COLAB = {
    "anywidget": "0.9.21",
    "ipykernel": "6.17.1",
    "ipython": "7.34.0",
    "ipywidgets": "7.7.1",
    "jupyter-client": "7.4.9",
    "notebook": "6.5.7",
    "plotly": "5.24.1",
    "psutil": "5.9.5",
    "traitlets": "5.7.1",
}
# Each widget's arguments, and a tap that changes its screen.
TAPS = {
    "Course": ('chapter="story"', "next"),
    "Game": ('"naro-box", seed=7', "open"),
    "Lab": ("", "step-through"),
    "Lesson": ("", "next"),
    "Play": ('"naro-box", seed=1', "next"),
    "Quiz": ('[{"ask": "کدام؟", "options": ["این", "آن"], "answer": 2}]', "answer"),
    "Referee": ("", "hero"),
    "ScoreSheet": ('names=["سارا", "نیما", "لیلا"]', "edit"),
    "Stepper": ("", "next"),
}
# Each must come out as it does here, with the newest libraries.
VALUES = (
    'Rulebook(query="سیمرق").hits',
    'referee(Stepper(seed=7, deck="deck.xlsx").log)',
    'referee(Stepper(seed=7, deck="deck.csv").log)',
    'simulate("naro-box", games=4, jobs=2, bots=[lambda view, moves, rng: moves[0], "simple"])',
    'tournament("karzar-two", {"a": "simple", "b": "random"}, games=4).standings',
    "odds.guns(k=3, p='3/8', hits=1)",
)


def test_the_lock_holds_every_floor_and_none_is_above_colabs():
    locked = {each.name: bound(each, "==") for each in map(Requirement, LOCK.read_text().splitlines())}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    floors = {each.name: bound(each, ">=") for each in map(Requirement, project["dependencies"])}
    assert {name: locked.get(name) for name in floors} == floors, "Renew the lock, as development.md says."
    assert [name for name, version in COLAB.items() if locked[name] > Version(version)] == []


def bound(requirement, operator):
    (version,) = (each.version for each in requirement.specifier if each.operator == operator)
    return Version(version)


@pytest.fixture(scope="module")
def python():
    """The libraries are kept until the lock changes. The package itself is installed anew in each run."""
    if sys.version_info[:2] != (3, 11):
        pytest.skip("Some of the floors have no wheel for a Python newer than 3.11.")
    python, kept = FOLDER / "bin/python", FOLDER / LOCK.name
    if not kept.exists() or kept.read_bytes() != LOCK.read_bytes():
        venv.create(FOLDER, clear=True, symlinks=True)
        shutil.copyfile(LOCK, kept)
    pip = [sys.executable, "-m", "pip", "--python", python, "install", "-q", "--no-compile"]
    subprocess.run([*pip, "-r", LOCK, ROOT], check=True)
    return python


@pytest.fixture(autouse=True)
def nothing_from_this_checkout(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    for name in ("PYTHONPATH", "JUPYTER_PATH", "PYTHONDONTWRITEBYTECODE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def cells(python, tmp_path):
    with cells_in(python, tmp_path) as cells:
        cells.run("from karzar_widgets import *")
        yield cells


@pytest.mark.slow
def test_all_that_is_public_works_in_a_kernel_at_the_floors(cells, tmp_path):
    assert {*TAPS, "App", "Rulebook"} == {name for name in karzar_widgets.__all__ if name[0].isupper()}
    for name, (arguments, action) in TAPS.items():
        thumb = cells.widget(f"{name}({arguments})")
        assert thumb.html != thumb.tap(action).html, name
    assert 'data-rule="karzar-zal"' in cells.widget("Rulebook()").type("search", "زال").html
    app = cells.widget("App()")
    assert "data-figure" in app.open("/step/karzar?step=end").html
    assert "qr-code" in app.open("/rules/karzar/card").html
    for name in ASSETS:
        assert [bytes(part) for each in app.send(asset=name).heard for part in each["buffers"]] == [
            asset_bytes(name)
        ]

    check_traits_and_closing(cells)
    check_values(cells, tmp_path)
    check_charts(cells)
    for name in ("Stepper", "Course", "Lab", "Quiz"):
        arguments = '"karzar-two"' if name == "Stepper" else TAPS[name][0]
        assert cells.value(f"'data-page' in {name}({arguments}).to_html()") == "True"


def check_traits_and_closing(cells):
    cells.run("import ipywidgets\nslider = ipywidgets.IntSlider()")
    stepper = cells.widget(
        "stepper = Stepper()\nipywidgets.link((slider, 'value'), (stepper, 'step'))\nstepper"
    )
    first = stepper.html
    stepper.tap("next")
    assert cells.value("slider.value") == "1"
    cells.run("slider.value = 0")
    assert stepper.html == first
    cells.tell(stepper.comm, "comm_close")
    assert cells.value("stepper.comm, stepper.layout.comm") == "(None, None)"


def check_values(cells, folder):
    (folder / "deck.xlsx").write_bytes(as_xlsx(rows()))
    (folder / "deck.csv").write_bytes(as_text(rows()).encode("utf-16"))
    public = {name: getattr(karzar_widgets, name) for name in karzar_widgets.__all__}
    for code in VALUES:
        here = eval(code.replace("jobs=2", "jobs=1"), public)
        assert here and cells.value(f"repr({code})") == repr(repr(here))


def check_charts(cells):
    cells.run("import plotly.graph_objects as go, plotly.io\nplotly.io.renderers.default = 'plotly_mimetype'")
    for kind in ("totals", "parts"):
        assert cells.run(f"score_chart(Stepper().result, {kind!r})")[FIGURE]["data"]
    bars = cells.run("tournament('karzar-two', {'a': 'simple', 'b': 'random'}, games=4).chart()")[FIGURE]
    assert len(bars["data"][0]["x"]) == 2
    styled = cells.run("style_chart(go.Figure(go.Bar(x=[1, 2], y=[3, 4])))")[FIGURE]
    assert "\u2066۲\u2069" in styled["layout"]["xaxis"]["ticktext"]


def karzar(python, *arguments):
    command = [python.with_name("karzar"), *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)


@pytest.mark.slow
def test_at_the_floors_a_command_works_or_says_what_to_upgrade(python, tmp_path):
    refused = karzar(python, "serve", "--no-browser", "--port=0")
    said, _, advice = refused.stderr.splitlines()
    assert refused.returncode == 1
    assert said.startswith("Error: `karzar serve` cannot run with ipykernel 6.17.1, ipywidgets 7.7.1, ")
    assert advice.split() == [str(python), "-m", "pip", "install", *(f'"{need}"' for need in NEEDS)]

    refused = karzar(python, "tutorials")
    assert refused.returncode == 1 and refused.stderr.endswith(' -m pip install "ipywidgets>=8,<9"\n')
    assert not (tmp_path / "karzar-tutorials").exists()

    code = "from karzar_widgets import Stepper\nStepper('karzar-two')"
    notebook = [nbformat.v4.new_markdown_cell("# درس"), nbformat.v4.new_code_cell(code)]
    nbformat.write(nbformat.v4.new_notebook(cells=notebook), "in.ipynb")
    exported = karzar(python, "export", "notebook", "in.ipynb", "out.html")
    assert exported.returncode == 0, exported.stderr
    assert "data-narration" in (tmp_path / "out.html").read_text(encoding="utf-8")
    assert karzar(python, "simulate", "naro-box", "--games=2").returncode == 0
