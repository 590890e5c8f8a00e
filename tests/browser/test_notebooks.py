"""The widgets in Voila's own front end and in JupyterLab, beside stock ones."""

import sys

import nbformat
from playwright.sync_api import expect

from tests.support.servers import ROOT, TOKEN, free_port, plain_voila, running, wait_until
from tests.support.tutorials import TUTORIALS
from tests.support.tutorials import run_cell as run_here

TWO_WIDGETS = """
import ipywidgets
from IPython.display import display
from karzar_widgets import Stepper, referee, score_chart

karzar, naro = Stepper("karzar", players=4, seed=7), Stepper("naro-box", step=10_000)
slider = ipywidgets.IntSlider(max=karzar.last_step)
ipywidgets.link((slider, "value"), (karzar, "step"))
display(ipywidgets.HTML('<p class="card btn" id="mine">mine</p>'), slider, karzar, naro)
score_chart(referee(karzar.log))
"""


def write_notebook(path, code=TWO_WIDGETS):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(code)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
    return path


def check_two_widgets(page):
    karzar, naro = (page.locator(".kz:not(.kz-notice)").nth(at) for at in (0, 1))
    readout = page.locator(".widget-readout")
    naro.scroll_into_view_if_needed()
    expect(naro.locator(".plot .scatterlayer .trace")).to_have_count(5)
    expect(page.locator(".js-plotly-plot:not(.plot) .scatterlayer .trace")).to_have_count(4)
    address, ending = page.url, naro.locator("[data-narration]").text_content()

    opening = karzar.locator("[data-narration]").text_content()
    karzar.locator("[data-action=next]").click()
    expect(readout).to_have_text("1")
    # The slider may move before the stepper does, and a key belongs to the screen that is showing.
    expect(karzar.locator("[data-narration]")).not_to_have_text(opening)
    page.keyboard.press("ArrowLeft")
    expect(readout).to_have_text("2")
    readout.fill("3")
    readout.press("Enter")
    expect(karzar.locator("[data-narration]")).to_contain_text("سارا پنج پهلوان")

    assert (page.url, naro.locator("[data-narration]").text_content()) == (address, ending)
    expect(karzar).to_have_css("direction", "rtl")
    expect(page.locator("#mine")).to_have_css("box-shadow", "none")


def run_cell(page):
    if "*" not in page.locator(".jp-InputPrompt").first.inner_text():
        page.locator(".jp-Cell .cm-content").first.press("Control+Enter")
    page.wait_for_timeout(2000)


def test_a_users_own_notebook_works_under_plain_voila(visit_voila, tmp_path):
    with plain_voila(write_notebook(tmp_path / "mine.ipynb")) as server:
        check_two_widgets(visit_voila(server.url).page)


def test_every_demo_page_opens_under_plain_voila(visit_voila):
    demos = sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))
    assert len(demos) > 2
    with plain_voila(ROOT / "notebooks") as server:
        for name in demos:
            page = visit_voila(f"{server.url}voila/render/{name}").page
            expect(page.locator("[data-page]").first).to_be_visible()
            assert "Traceback" not in page.inner_text("body")


def test_the_quiz_that_the_tutorial_writes_is_served_by_voila(visit_voila, tmp_path):
    names = {}
    for cell in nbformat.read(TUTORIALS[9], as_version=4).cells:
        if cell.cell_type == "code":
            run_here(cell.source, names)
    assert names["publish"](tmp_path / "mine") == ["quiz.html", "quiz.ipynb", "quiz.toml"]
    with plain_voila(tmp_path / "mine/quiz.ipynb") as server:
        page = visit_voila(server.url).page
        expect(page.locator("[data-page]")).to_contain_text("آزمون من")


def check_persian_text(page):
    """Before any cell is run, so no widget has brought the font."""
    paragraph = page.locator(".jp-MarkdownCell [lang=fa] p").first
    expect(paragraph).to_have_css("text-align", "start")
    expect(paragraph).to_have_css("direction", "rtl")
    expect(paragraph).to_have_css("font-family", "Vazirmatn, Tahoma, sans-serif")
    assert page.evaluate("document.fonts.load('16px Vazirmatn', 'ک').then(faces => faces.length)") == 1


def check_a_widget_fits_a_laptop_with_its_slider(page):
    page.set_viewport_size({"width": 1366, "height": 768})
    parts = (".jp-WindowedPanel-outer", ".kz:not(.kz-notice)", ".widget-slider")

    def spare():
        room, *heights = (page.locator(part).first.bounding_box()["height"] for part in parts)
        return room - sum(heights)

    wait_until(lambda: 0 <= spare() < 100, 10)


def test_karzar_tutorials_keeps_your_files_and_the_widgets_work_in_its_jupyterlab(visit, tmp_path):
    shipped = sorted(path.name for path in (ROOT / "tutorials").glob("*.ipynb"))
    mine = write_notebook(tmp_path / shipped[0])
    before, port = mine.read_bytes(), free_port()
    with running([sys.executable, "-m", "karzar_widgets", "tutorials", tmp_path], port) as server:
        assert sorted(path.name for path in tmp_path.glob("*.ipynb")) == shipped
        assert mine.read_bytes() == before
        tall = {"width": 1280, "height": 2200}
        page = visit(f"{server.url}lab/tree/{mine.name}?token={TOKEN}", tall, is_ours=False).page
        page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()
        page.locator(".jp-Cell .cm-content").click()
        # JupyterLab drops the shortcut while it is still settling, so it is pressed until the cell has run.
        wait_until(lambda: page.locator(".jp-OutputArea-child").count() or run_cell(page), 120)
        check_two_widgets(page)

        expect(page.locator("[data-notice]")).to_have_count(0)
        (session,) = page.request.get(f"{server.url}api/sessions?token={TOKEN}").json()
        assert page.request.delete(f"{server.url}api/sessions/{session['id']}?token={TOKEN}").ok
        page.locator("[data-action=next]").first.click()
        expect(page.locator("[data-notice]")).to_contain_text("پایتون جواب نمی‌دهد")
        expect(page.get_by_text("Jupyter news")).to_have_count(0)
        check_a_widget_fits_a_laptop_with_its_slider(page)

        page.goto(f"{server.url}lab/tree/{shipped[1]}?reset")
        expect(page.locator(".jp-OutputArea img[src^='data:image/svg']")).to_be_visible()
        check_persian_text(page)
