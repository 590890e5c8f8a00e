"""What a single file holds, and what the commands refuse."""

import gzip
import json
import re
from base64 import b64decode
from xml.etree import ElementTree

import nbformat
import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

import karzar_widgets
from karzar_widgets import App, Lab, Stepper
from karzar_widgets.cli.commands import karzar
from karzar_widgets.content.rulebook import rulebook
from karzar_widgets.export.embed import embed
from karzar_widgets.pages.routes import open_route
from tests.support.servers import ROOT
from tests.support.tutorial_pictures import pictured

HELPERS = ["akvan", "mobed-hero", "mobed-helper", "witch", "dragon", "zal", "rameshgar", "simorgh", "bazur"]
BATTLE = {"heroes": ["iran:12", "turan:14"], "helpers": ["simorgh"]}


def export(*arguments):
    return CliRunner().invoke(karzar, ["export", *map(str, arguments)])


def first_screen(html):
    return BeautifulSoup(html, "html.parser").select_one("[data-embed] .kz")


def image_in(html):
    return ElementTree.fromstring(b64decode(re.search(r'base64,([^"]*)', html)[1]))


@pytest.mark.parametrize("helper", HELPERS)
def test_a_helpers_example_is_small_and_opens_on_its_rule(helper, tmp_path):
    route, file = f"/rules/karzar/example/karzar-{helper}", tmp_path / "example.html"
    assert export("page", f"http://localhost:8866/#{route}", file).exit_code == 0
    assert file.stat().st_size <= 400_000
    shown = first_screen(file.read_text(encoding="utf-8")).select_one("[data-narration]")
    assert shown.text.split() == open_route(route).sentence.striptags().split()


@pytest.mark.slow
def test_a_whole_game_with_its_charts_is_within_its_limit():
    html = Stepper("karzar").to_html()
    assert 'id="plotly"' in html
    assert len(html.encode()) <= 1_500_000


@pytest.mark.slow
@pytest.mark.parametrize("rule", ["karzar-deal", "karzar-ninth", "karzar-points", "two-sum", "box-winner"])
def test_an_example_from_a_whole_game_keeps_its_sentence_but_not_the_game(rule):
    whole = open_route(f"/rules/{rulebook()[rule].book}/example/{rule}")
    held = embed(whole)
    shown = BeautifulSoup(held["html"], "html.parser").select_one("[data-narration]")
    assert shown.text.split() == whole.sentence.striptags().split()
    contexts = set(json.loads(gzip.decompress(b64decode(held["recording"])))["context"])
    assert len(contexts) == len(whole.section.steps) < whole.story.last


def test_what_was_not_recorded_is_not_offered():
    held = embed(open_route("/rules/karzar/example/karzar-zal"))
    screen = BeautifulSoup(held["html"], "html.parser")
    actions = {each["data-action"] for each in screen.select("[data-action]")}
    assert actions == {"open", "autoplay", "jump", "rule", "back", "scrub", "next"}
    assert {each["data-value"] for each in screen.select("[data-action=open]")} == {"places", "cards"}
    assert {each["href"][1:] for each in screen.select("a")} <= set(held["notes"])


def test_a_widget_is_written_from_where_it_is_and_stays_there(tmp_path):
    names = ["</script><b>", "نیما", "لیلا", "امید"]
    rounds = [{"money": [1000, 3000, 5000, 7000], "aims": [2, None, 2, 1], "flee": [2]}]
    stepper = Stepper(log={"game": "naro-sheriff", "players": 4, "names": names, "rounds": rounds}, step=2)
    stepper.write_html(tmp_path / "game.html")
    screen = first_screen((tmp_path / "game.html").read_text(encoding="utf-8"))
    assert (stepper.step, screen.select_one("[data-narration]").text) == (2, stepper.sentence)
    assert names[0] in screen.text

    lab = Lab(position=BATTLE)
    assert first_screen(lab.to_html()).select("[data-action=next]")
    assert lab._page.stepper is None
    with pytest.raises(ValueError, match="فایل"):
        lab.write_html(None)


@pytest.mark.parametrize(
    ("route", "target", "cause"),
    [
        ("/play", "a.html", "بدون پایتون"),
        ("/learn/karzar/quiz", "a.html", "بدون پایتون"),
        ("/step/chess", "a.html", "chess"),
        ("/lab/karzar?battles=rostam.rostam", "a.html", "رستم"),
        ("/step/karzar", "a.ipynb", "does not end in .html"),
        ("/step/karzar", "nowhere/a.html", "There is no folder"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(route, target, cause, tmp_path):
    result = export("page", route, tmp_path / target)
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert cause in result.output


@pytest.mark.parametrize("content", [b"", b"[]", b"{}", b"\xff\xfe", b'{"nbformat": 4}', b'{"nbformat": 9}'])
def test_a_file_that_is_no_notebook_is_refused(content, tmp_path):
    (tmp_path / "a.ipynb").write_bytes(content)
    assert "is not a Jupyter notebook" in export("notebook", tmp_path / "a.ipynb", tmp_path / "a.html").output


@pytest.mark.slow
def test_a_failing_cell_is_named_and_the_earlier_file_is_kept(tmp_path):
    cells = [nbformat.v4.new_markdown_cell("# x"), nbformat.v4.new_code_cell("1 / 0")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "a.ipynb")
    (tmp_path / "a.html").write_text("earlier")
    result = export("notebook", tmp_path / "a.ipynb", tmp_path / "a.html")
    assert "Cell 2 failed with ZeroDivisionError" in result.output
    assert (result.exit_code, (tmp_path / "a.html").read_text()) == (1, "earlier")


@pytest.mark.parametrize(
    "name", ["Stepper", "Course", "Lab", "Lesson", "Play", "Referee", "Rulebook", "ScoreSheet"]
)
def test_a_widgets_output_holds_a_picture_of_its_screen(name):
    widget = getattr(karzar_widgets, name)(*["guns"][: name == "Lesson"])
    pictured_text = "".join(
        image_in(widget._repr_mimebundle_()[0]["text/html"]).find("{*}foreignObject").itertext()
    )
    assert pictured_text.split() == BeautifulSoup(widget._frame["html"], "html.parser").text.split()


def test_the_app_sends_no_picture_to_each_visitor():
    assert "text/html" not in App()._repr_mimebundle_()[0]


def test_each_tutorial_with_one_of_our_widgets_shows_it_before_it_is_run():
    for path in (ROOT / "tutorials").glob("*.ipynb"):
        notebook = nbformat.read(path, as_version=4)
        code = "".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
        outputs = [output for at in pictured(notebook) for output in notebook.cells[at].outputs]
        assert bool(outputs) == bool(re.search(r"\b(Stepper|Course|Lab|Lesson|Referee|Game|Quiz)\(", code)), (
            path.name
        )
        for output in outputs:
            assert set(output.data) == {"text/html", "text/plain"}
            assert image_in(output.data["text/html"]).find(".//*[@data-page]") is not None
        assert path.stat().st_size < 250_000
