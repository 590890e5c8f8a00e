import re
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from karzar_widgets.lessons.catalogue import ORDER, find_lesson
from tests.support.pictures import do_picture
from tests.support.servers import plain_voila
from tests.support.visitor import PHONE, PROJECTOR, SIDEWAYS

INSIDE_A4_MARGINS = {"width": 718, "height": 1047}
NOTE_OUTLINES = """() => {
    window.outlines = [];
    const chart = document.querySelector("[data-figure]");
    new MutationObserver(() => {
        if (!chart.layout.transition) return;
        outlines.push(...[...chart.querySelectorAll(".bars path")].map((bar) => bar.getAttribute("d")));
    }).observe(chart, {attributeFilter: ["d"], subtree: true});
}"""
IN_A_NOTEBOOK = """
import ipywidgets
from karzar_widgets import Lesson

lesson, label = Lesson("guns", step="explore"), ipywidgets.Label()
ipywidgets.dlink((lesson, "exact"), (label, "value"), str)
ipywidgets.VBox([label, lesson])
"""


def wait_for_step(visitor, step):
    expect(visitor.page.locator("[data-step]")).to_have_attribute("data-step", step)


def wait_for_chart(visitor):
    expect(visitor.page.locator("[data-figure] .main-svg").first).to_be_visible()


def take_part(visitor, lesson, step):
    page = visitor.page
    if step.kind == "predict":
        expect(visitor.control("next")).to_be_disabled()
        visitor.tap("guess")
    elif step.kind == "try":
        for dealt in (1, 2, 3):
            visitor.tap("deal")
            expect(page.locator(".so-far li")).to_have_count(dealt)
    elif step.kind == "reveal":
        wait_for_chart(visitor)
        expect(page.locator(".compared")).to_contain_text("حدس تو")
    elif step.kind == "thousand":
        expect(page.locator("[data-trials]")).to_have_attribute("data-trials", "1000")
        expect(page.locator("[data-figure]")).to_contain_text("مقدار دقیق")
    elif step.kind == "picture":
        do_picture(visitor, lesson.picture, lesson.picture.tasks()[step.nth])
    elif step.kind == "work":
        expect(page.locator(".working .maths")).to_have_count(step.nth + 1)
    elif step.kind == "explore":
        before = page.locator(".upshot").text_content()
        wait_for_chart(visitor)
        slider = visitor.control("set")
        slider.fill(str(int(slider.input_value()) - 1))
        expect(page.locator(".upshot")).not_to_have_text(before)
    elif step.kind == "check":
        visitor.tap("pick", lesson.text["checks"][step.nth]["right"] - 1)
        expect(page.locator(".picks .right")).to_contain_text("آفرین")


@pytest.mark.parametrize("id", ORDER[:7])
def test_a_lesson_is_walked_from_the_list_to_the_next_lesson(app, id):
    lesson, nth = find_lesson(id), ORDER.index(id)
    visitor = app("/lessons", PROJECTOR if nth % 2 else PHONE)
    visitor.tap("lesson", id)
    for at, step in enumerate(lesson.steps):
        wait_for_step(visitor, step.id)
        take_part(visitor, lesson, step)
        expect(visitor.sentence).to_be_in_viewport()
        # The lessons share their stages, so each has a different few checked.
        if at % 7 == nth:
            assert visitor.flaws() == [], step
        if step.kind != "end":
            expect(visitor.control("next")).to_be_in_viewport()
            visitor.tap("next")
    visitor.page.reload()
    expect(visitor.page.locator(".recap")).not_to_contain_text("نزدی")
    visitor.tap("next-lesson")
    expect(visitor.page.locator("[data-page]")).to_have_attribute("data-page", f"/lessons/{ORDER[nth + 1]}")


@pytest.mark.parametrize("size", [PHONE, PROJECTOR])
def test_the_list_of_lessons_is_flawless(app, size):
    visitor = app("/lessons", size)
    expect(visitor.page.locator("[data-action=lesson]")).to_have_count(10)
    assert visitor.flaws() == []


def test_a_heatmaps_title_stays_clear_of_its_ticks(app):
    for size, link in ((PHONE, "bluff?step=explore&n=20"), (PROJECTOR, "bullets?step=explore&projector=1")):
        visitor = app(f"/lessons/{link}", size)
        wait_for_chart(visitor)
        title = visitor.page.locator(".ytitle").bounding_box()
        ticks = [tick.bounding_box()["x"] for tick in visitor.page.locator(".ytick text").all()]
        assert title["x"] + title["width"] <= min(ticks)


def test_a_small_phone_shows_each_lessons_chart_and_its_first_controls_together(app):
    visitor = app("/lessons")
    for id in ORDER:
        visitor.page.evaluate("(route) => { location.hash = route; }", f"/lessons/{id}?step=explore")
        expect(visitor.page.locator("[data-page]")).to_have_attribute("data-page", f"/lessons/{id}")
        controls = {"plans": ".movable", "bullets": ".dial input"}.get(id, ".dial:nth-child(-n + 2) input")
        assert visitor.out_of_view("[data-narration]", ".board figure", ".upshot", controls) == [], id


def test_a_refused_slider_goes_back_and_says_why_in_view(app):
    visitor = app("/lessons/whose-side?step=explore&prior=1")
    slider = visitor.control("set", "loyal", 0)
    kept = slider.input_value()
    for _ in range(2):
        slider.fill("120")
        expect(slider).to_have_value(kept)
    expect(visitor.page.get_by_text("ممکن نیست")).to_be_in_viewport()


def test_the_first_of_many_bars_keeps_its_label_clear_of_the_axis(app):
    visitor = app("/lessons/mornings?step=explore")
    wait_for_chart(visitor)
    ticks = [tick.bounding_box() for tick in visitor.page.locator(".ytick text").all()]
    label = visitor.page.locator(".bartext").first.bounding_box()
    assert label["x"] >= max(tick["x"] + tick["width"] for tick in ticks)


def test_bars_stay_upright_boxes_while_they_move(app):
    visitor = app("/lessons/whose-side?step=explore")
    wait_for_chart(visitor)
    visitor.page.evaluate(NOTE_OUTLINES)
    visitor.tap("replay")
    expect(visitor.page.locator(".board h3")).to_contain_text("رزم اول")
    expect(visitor.page.locator(".board h3")).to_contain_text("رزم دوم")
    outlines = visitor.page.evaluate("outlines")
    assert outlines and not [each for each in outlines if "A" in each]


def test_a_dragged_slider_ends_on_its_last_value_and_the_chart_with_it(app):
    visitor = app("/lessons/guns?step=explore", PROJECTOR)
    wait_for_chart(visitor)
    page, box = visitor.page, visitor.control("set", "p", 0).bounding_box()
    page.mouse.move(box["x"] + box["width"] * 0.1, box["y"] + 22)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] + 5, box["y"] + 22, steps=60)
    page.mouse.up()
    expect(page).to_have_url(re.compile(r"p=1&"))
    page.wait_for_function("document.querySelector('[data-figure]').data[0].y[1] === 1")
    expect(visitor.control("set", "p", 0)).to_have_value("120")
    page.locator("[data-figure] .bars .point").nth(3).hover(force=True)
    expect(page.locator(".hovertext")).to_contain_text("۱۰۰٪")
    page.keyboard.press("ArrowLeft")
    expect(page).to_have_url(re.compile("step=explore&p=119/120"))


def test_a_teacher_runs_a_lesson_with_a_clicker_and_takes_its_handouts(app):
    visitor = app("/lessons/guns", PROJECTOR)
    page = visitor.page
    visitor.tap("open", "kit")
    visitor.tap("balloons")
    expect(visitor.sentence).to_contain_text("بادکنک")
    assert visitor.flaws() == []
    visitor.tap("projector")
    expect(page.locator(".projector")).to_be_visible()
    for step in ("predict-1", "try"):
        page.keyboard.press("PageDown")
        wait_for_step(visitor, step)
    for dealt in (1, 2, 3):
        page.keyboard.press("PageDown")
        expect(page.locator(".so-far li")).to_have_count(dealt)
    page.keyboard.press("PageDown")
    wait_for_step(visitor, "reveal-1")
    wait_for_chart(visitor)
    page.keyboard.press("PageUp")
    wait_for_step(visitor, "try")
    table = page.locator(".baize").inner_html()
    assert "kz-balloon-" in table
    expect(page).to_have_url(re.compile("step=try"))
    assert app(page.url.partition("#")[2], PROJECTOR).page.locator(".baize").inner_html() == table

    visitor.tap("open", "kit")
    page.locator("[data-link]").click()
    assert page.evaluate("getSelection().toString()").strip() == page.url
    with page.expect_download() as download:
        visitor.tap("csv")
    assert ",387,512," in Path(download.value.path()).read_text(encoding="utf-8-sig")
    for handout in ("plan", "worksheet", "key"):
        visitor.tap(handout)
        expect(page.locator(f".{handout}-sheet")).to_be_visible()
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1
    assert visitor.flaws() == []
    visitor.tap("lesson")
    wait_for_step(visitor, "try")


def test_the_unset_knob_takes_a_tap_and_keys_work_under_a_persian_layout(app):
    visitor = app("/lessons/guns?step=predict-1")
    visitor.page.locator("input[data-action=guess]").click()
    expect(visitor.page.locator(".guess b")).to_contain_text("۵۰٪")
    visitor.double_tap("next")
    wait_for_step(visitor, "try")
    keyboard = visitor.context.new_cdp_session(visitor.page)
    keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "ذ", "code": "KeyB"})
    expect(visitor.page.locator(".so-far li")).to_have_count(1)
    visitor.page.evaluate("location.hash = '/lessons/bluff?step=calm&projector=1'")
    wait_for_step(visitor, "calm")
    keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "۱", "code": "Digit1"})
    expect(visitor.page.locator(".bouts .bang")).to_have_count(1)
    visitor.page.evaluate(
        "() => { document.documentElement.requestFullscreen = async () => (window.isFull = true) }"
    )
    keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "ب", "code": "KeyF"})
    assert visitor.page.evaluate("window.isFull")


def test_back_from_a_fresh_worksheet_shows_its_own_key(app):
    visitor = app("/lessons/guns/key")
    heading = visitor.page.locator(".handout header p")
    visitor.tap("worksheet")
    expect(visitor.page.locator(".worksheet-sheet")).to_be_visible()
    before = heading.text_content()
    visitor.tap("new-seed")
    expect(heading).not_to_have_text(before)
    printed = heading.text_content()
    visitor.page.go_back()
    expect(visitor.page.locator(".key-sheet header p")).to_have_text(printed)
    visitor.control("seed").fill("")
    visitor.control("seed").press_sequentially("۴۳۲۱")
    expect(visitor.page).to_have_url(re.compile(r"key\?seed=4321&"))


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_what_a_step_asks_for_is_in_view_on_a_small_phone(app, size):
    visitor = app("/lessons", size)
    steps = [("guns", "predict-1", "guess"), ("deal", "try", "deal"), ("bluff", "calm", "move")]
    for id, step, control in steps:
        visitor.page.evaluate(f"location.hash = '/lessons/{id}?step={step}'")
        wait_for_step(visitor, step)
        assert visitor.out_of_view() + visitor.out_of_view(f"[data-action={control}]") == [], step


def test_pictures_fit_a_small_phone_and_a_tap_unfolds_a_large_fraction(app):
    visitor = app("/lessons/deal?step=picture-1", PHONE)
    page = visitor.page
    for size, id, step in ((PHONE, "deal", "picture-1"), (SIDEWAYS, "guns", "picture-4")):
        page.set_viewport_size(size)
        page.evaluate(f"location.hash = '/lessons/{id}?step={step}'")
        wait_for_step(visitor, step)
        visitor.tap("next")
        expect(visitor.control("supply")).to_be_enabled()
        expect(visitor.control("supply")).to_be_in_viewport(ratio=1)
        assert visitor.flaws() == [], id
    page.evaluate("location.hash = '/lessons/deal?step=work-3'")
    fraction = page.locator(".folded > :first-child")
    expect(fraction).to_have_css("width", "1px")
    page.locator(".folded").click()
    expect(fraction).not_to_have_css("width", "1px")


def test_every_plan_prints_on_half_a_page(app):
    page = app("/lessons", INSIDE_A4_MARGINS).page
    page.emulate_media(media="print")
    for id in ORDER:
        page.goto(f"{page.url.partition('#')[0]}#/lessons/{id}/plan")
        plan = page.locator(f'[data-page="/lessons/{id}/plan"] .handout')
        assert plan.bounding_box()["height"] <= INSIDE_A4_MARGINS["height"] / 2, id


def test_a_lesson_works_alone_in_a_notebook(visit_voila, tmp_path):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(IN_A_NOTEBOOK)]
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), tmp_path / "a.ipynb"
    )
    with plain_voila(tmp_path / "a.ipynb") as server:
        visitor = visit_voila(server.url)
        wait_for_chart(visitor)
        visitor.control("set", "k", 0).fill("2")
        expect(visitor.page.locator(".widget-label", has_text="39/64")).to_be_visible()
        assert "#" not in visitor.page.url
