"""Single files and exported notebooks, opened from the disk with no network."""

import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from karzar_widgets import Course, Lab, Stepper
from karzar_widgets.content.rulebook import rulebook
from karzar_widgets.export.embed import embed
from karzar_widgets.export.page import page_html
from karzar_widgets.pages.routes import open_route
from tests.support.visitor import PHONE, PROJECTOR

CELLS = """
import ipywidgets, plotly.graph_objects as go
from karzar_widgets import Lab, Rulebook, Stepper, score_chart
log = {"game": "karzar", "karzars": [{"battles": [{"heroes": ["iran:12", "turan:14"]}]}]}
print("<b>printed</b>")
Stepper(log=log)
---
ipywidgets.VBox([ipywidgets.IntSlider(3, description="گام"), Lab()])
---
Rulebook("karzar", rule="karzar-zal")
---
score_chart(Stepper("naro-box", players=4).result)
---
@ipywidgets.interact(n=(1, 5))
def bars(n):
    go.Figure(go.Bar(y=[1] * n)).show()
"""
PROSE = """# درس من

<details>
<summary>راه‌حل</summary>

جواب <kbd>هفت</kbd> است. ![نقطه](dot.svg) <img alt="نقطه" src="dot.svg">

</details>
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    stepper, file = Stepper("naro-sheriff", players=4, seed=3), tmp_path_factory.mktemp("file") / "game.html"
    stepper.write_html(file)
    return stepper, file


@pytest.fixture
def offline(visit):
    def open_file(file, size=PHONE):
        visitor = visit(file.as_uri(), size, prepare=lambda page: page.context.set_offline(True))
        visitor.page.wait_for_load_state()
        expect(visitor.page.locator("[data-embed] > script")).to_have_count(0)
        return visitor

    return open_file


def written(folder, html):
    (folder / "page.html").write_text(html, encoding="utf-8")
    return folder / "page.html"


def sentence_at(stepper, step):
    stepper.step = step
    return stepper.sentence


def test_a_game_steps_jumps_autoplays_and_shows_its_rules_and_charts(game, offline):
    stepper, file = game
    reader = offline(file)
    page = reader.page
    for step in range(1, stepper.last_step + 1):
        page.keyboard.press("ArrowLeft")
        expect(reader.sentence).to_have_text(sentence_at(stepper, step))
    expect(page.locator(".shown .scatterlayer .trace")).to_have_count(4)
    reader.tap("chart", "parts")
    expect(page.locator(".shown .barlayer .trace").first).to_be_visible()

    reader.tap("open", "places")
    reader.tap("jump", 0)
    page.locator("[data-action=scrub]").fill("3")
    reader.tap("back")
    expect(reader.sentence).to_have_text(sentence_at(stepper, 2))
    assert (reader.flaws(), reader.out_of_view()) == ([], [])

    page.locator(".say [data-action=rule]").click()
    expect(page.get_by_role("dialog")).to_contain_text(rulebook()["sheriff-roles"].text)
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(reader.sentence).to_have_text(sentence_at(stepper, 2))
    reader.tap("autoplay", True)
    expect(reader.sentence).to_have_text(sentence_at(stepper, 4))
    assert page.evaluate("[localStorage.length, sessionStorage.length, location.hash]") == [0, 0, ""]
    assert [url for url in reader.requests if not url.startswith("blob:")] == [file.as_uri()]


def test_back_closes_a_dialog_and_not_the_file(game, offline):
    stepper, file = game
    reader = offline(file)
    page, dialog = reader.page, reader.page.get_by_role("dialog")
    reader.tap("next")
    for opener in (".say [data-action=rule]", ".where"):
        page.locator(opener).click()
        expect(dialog).to_be_visible()
        page.go_back()
        expect(dialog).to_have_count(0)
        expect(reader.sentence).to_have_text(sentence_at(stepper, 1))
    page.locator(".where").click()
    page.keyboard.press("Escape")
    expect(page).to_have_url(file.as_uri())
    page.go_back()
    expect(page).to_have_url("about:blank")


def test_it_fits_a_blogs_sandboxed_frame_and_leaves_its_history_alone(game, offline):
    stepper, file = game
    frame = f'<iframe src="{file.name}" width="640" height="420" sandbox="allow-scripts"></iframe>'
    page = offline(written(file.parent, frame), PROJECTOR).page
    inner, entries = page.frames[1], page.evaluate("history.length")
    expect(inner.locator("[data-embed] > script")).to_have_count(0)
    for control in ("[data-action=next]", ".where", ".dialog .btn.go"):
        inner.locator(control).click()
    expect(inner.locator("[data-narration]")).to_have_text(sentence_at(stepper, stepper.last_step))
    expect(inner.locator(".shown .scatterlayer .trace")).to_have_count(4)
    assert inner.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [640, 420]
    assert page.evaluate("history.length") == entries


def test_with_no_scripts_the_first_screen_shows_and_says_why_it_is_still(game, browser):
    stepper, file = game
    with browser.new_context(java_script_enabled=False, offline=True, viewport=PHONE) as context:
        page = context.new_page()
        page.goto(file.as_uri())
        expect(page.locator("[data-narration]")).to_have_text(sentence_at(stepper, 0))
        expect(page.locator("[data-narration]")).to_be_in_viewport()
        expect(page.locator("#no-script")).to_be_in_viewport()
        expect(page.locator("svg[data-art]").first).not_to_have_css("background-image", "none")


def test_a_chapter_judges_its_exercises_and_knows_which_are_left(offline, tmp_path):
    walk = open_route("/learn/karzar/ties")
    right = {}
    for at in range(walk.length):
        walk.go_to(at)
        if walk.question:
            right[at] = walk.question.right_options()[0].value
    reader, skipped = offline(written(tmp_path, Course(chapter="ties").to_html())), min(right)

    def walk_on(start, answers):
        for at in range(start, walk.length):
            if at in answers:
                reader.tap("answer", right[at])
                expect(reader.page.locator("[data-verdict=right]")).to_be_visible()
            reader.tap("next")

    walk_on(0, set(right) - {skipped})
    reader.page.get_by_text("برو به تمرین حل‌نشده").click()
    reader.page.locator(f"[data-action=answer]:not([data-value='{right[skipped]}'])").first.click()
    expect(reader.page.locator("[data-verdict=wrong]")).to_be_visible()
    reader.tap("back")
    walk_on(skipped, {skipped})
    expect(reader.page.locator("h2")).to_have_text("آفرین، این فصل تمام شد!")


def test_a_paths_checklist_counts_and_ticks(offline, tmp_path):
    length = open_route("/learn/karzar/quick").length
    reader = offline(written(tmp_path, page_html(embed(open_route(f"/learn/karzar/quick?at={length}")))))
    reader.tap("players", 8)
    expect(reader.page.locator(".checklist")).to_contain_text("۸ نفر")
    reader.page.get_by_role("checkbox").first.click()
    expect(reader.page.get_by_role("checkbox", checked=True)).to_have_count(1)


def test_an_exported_notebook_steps_and_draws(offline, tmp_path):
    cells = [nbformat.v4.new_markdown_cell(PROSE), *map(nbformat.v4.new_code_cell, CELLS.split("---"))]
    source, file = tmp_path / "mine.ipynb", tmp_path / "mine.html"
    nbformat.write(nbformat.v4.new_notebook(cells=cells), source)
    (tmp_path / "dot.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    before = source.read_bytes()
    subprocess.run([sys.executable, "-m", "karzar_widgets", "export", "notebook", source, file], check=True)
    assert source.read_bytes() == before

    page = offline(file, PROJECTOR).page
    expect(page).to_have_title("درس من")
    expect(page.get_by_text("هفت", exact=True)).to_be_hidden()
    page.get_by_text("راه‌حل").click()
    expect(page.locator("details kbd")).to_have_text("هفت", use_inner_text=True)
    expect(page.locator('details img[src^="data:"]')).to_have_count(2)
    expect(page.locator(".printed")).to_have_text("<b>printed</b>")
    stepper, lab, book = page.locator("[data-embed]").all()
    other = lab.locator("[data-narration]").text_content()
    stepper.locator("[data-action=next]").click()
    expect(stepper.locator("[data-action=scrub]")).to_have_value("1")
    expect(lab.locator("[data-narration]")).to_have_text(other)
    expect(book).to_contain_text(rulebook()["karzar-zal"].text)
    expect(book.locator("input")).to_be_disabled()
    expect(page.locator("[data-plotly] .scatterlayer .trace")).to_have_count(4)
    expect(page.locator("[data-plotly] .barlayer .point")).to_have_count(3)


def test_a_widgets_picture_is_an_image_that_a_browser_draws(offline, tmp_path):
    page = offline(written(tmp_path, Lab()._repr_mimebundle_()[0]["text/html"])).page
    assert page.evaluate("document.images[0].decode().then(() => document.images[0].height)") == 660


def test_naros_path_leads_back_to_the_choice_of_cards(offline, tmp_path):
    reader = offline(written(tmp_path, page_html(embed(open_route("/learn/naro/quick")))))
    reader.page.locator("a[href$=box]").click()
    reader.page.get_by_role("link", name="قانون دیگر").click()
    reader.page.locator("a[href$=sheriff]").click()
    expect(reader.page.locator("[data-page]")).to_have_attribute("data-page", "/learn/naro/quick/sheriff")
