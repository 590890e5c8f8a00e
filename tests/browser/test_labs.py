import nbformat
import pytest
from playwright.sync_api import expect

from tests.support.servers import plain_voila
from tests.support.visitor import SIZES

TWO_LABS = """
import ipywidgets
from karzar_widgets.widgets.lab import Lab

lab, label = Lab(position={"heroes": ["iran:12", "turan:14"]}), ipywidgets.Label()
ipywidgets.dlink((lab, "result"), (label, "value"), lambda result: result["karzars"][0]["battles"][0])
ipywidgets.VBox([label, lab, Lab("naro-box")])
"""


def live_result(visitor):
    return visitor.page.locator("[data-result]")


def taps(visitor, *controls):
    """Waits for each tap's answer."""
    for action, *values in controls:
        before = visitor.page.locator(".kz").first.inner_html()
        visitor.tap(action, *values)
        visitor.page.wait_for_function("html => document.querySelector('.kz').innerHTML !== html", arg=before)


@pytest.mark.parametrize("size", SIZES.values(), ids=SIZES)
def test_a_battle_is_built_mended_stepped_through_and_reopened(app, size):
    visitor = app("/lab/karzar", size)
    result = live_result(visitor)
    expect(visitor.control("helper", "simorgh")).to_contain_text("ایران می‌برد")
    taps(visitor, ("helper", "simorgh"))
    expect(result).to_contain_text("ایران می‌برد")
    assert visitor.flaws() == []

    taps(visitor, ("jump", 1), ("hero", "rostam"), ("hero", "rostam"))
    expect(result).to_contain_text("فقط یک کارت")
    expect(result).to_be_in_viewport(ratio=1)
    assert visitor.flaws() == []
    taps(visitor, ("take-back", "heroes", 1, "rostam"), ("step-through", None))
    sentence = visitor.changing_sentence(lambda: visitor.tap("next"))
    assert visitor.flaws() == []

    visitor.page.reload()
    expect(visitor.sentence).to_have_text(sentence)
    visitor.tap("edit")
    expect(result).to_contain_text("رزم ۲: ایران می‌برد")
    visitor.page.go_back()
    expect(visitor.sentence).to_have_text(sentence)
    visitor.page.go_back()
    visitor.tap("undo")
    expect(result).to_contain_text("فقط یک کارت")


@pytest.mark.parametrize("size", SIZES.values(), ids=SIZES)
def test_a_round_of_eight_is_built_with_its_result_in_view(app, size):
    visitor = app("/lab/naro", size)
    result = live_result(visitor)
    taps(visitor, ("open", "settings"), ("game", "naro-box"), ("players", 8))
    assert visitor.flaws() == []
    visitor.page.keyboard.press("Escape")
    taps(visitor, ("seat", 8), ("seat", 2), ("mode", "card"), ("seat", 8))
    expect(result).to_contain_text("کشته: بازیکن دوم")
    taps(visitor, ("mode", "loot"), ("face", "painting"))
    expect(result).to_be_in_viewport(ratio=1)
    assert visitor.flaws() == []

    taps(visitor, ("open", "gallery"), ("case", "cheap-diamonds"))
    expect(result).to_contain_text("برنده: بازیکن دوم")
    taps(visitor, ("undo", None), ("step-through", None))
    expect(visitor.control("next")).to_be_in_viewport(ratio=1)


def test_two_labs_work_in_one_notebook_and_leave_the_address_alone(visit_voila, tmp_path):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(TWO_LABS)], metadata={"kernelspec": kernel}
    )
    nbformat.write(notebook, tmp_path / "labs.ipynb")
    with plain_voila(tmp_path / "labs.ipynb") as server:
        visitor = visit_voila(server.url)
        visitor.tap("helper", "simorgh")
        expect(visitor.page.locator(".widget-label", has_text="iran")).to_be_visible()
        expect(live_result(visitor)).to_contain_text(["ایران می‌برد", "زخمی"])
        assert "#" not in visitor.page.url


@pytest.mark.parametrize("route", ["/lab/karzar", "/referee?game=karzar"])
def test_a_double_tap_on_a_companion_lays_no_second_helper(app, route):
    visitor = app(route)
    taps(visitor, ("helper", "mobed"), ("companion", 0))
    visitor.double_tap("helper", "zal")
    taps(visitor, ("helper", "witch"))
    expect(visitor.control("take-back", "helpers", 1, "witch")).to_be_visible()
