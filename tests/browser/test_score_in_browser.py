"""The score sheet in a real browser."""

import csv
import json

import nbformat
from playwright.sync_api import expect

from karzar_widgets.ui.actions import packed
from karzar_widgets.ui.storage import Storage
from tests.support.score import LONE_IRAN, NAMES, at_the_referee, karzars
from tests.support.servers import plain_voila
from tests.support.visitor import PROJECTOR, TAP_AGAIN_ON_CHANGE, wait_for_answer

FILL_STORAGE = """() => {
    for (let size = 1 << 22, key = 0; size; key++) {
        try { localStorage.setItem(`f${key}`, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("denied", "SecurityError"); } })"""
NOTEBOOK = """
import ipywidgets
from karzar_widgets import ScoreSheet

sheet, label = ScoreSheet(names=["سارا", "نیما", "لیلا"]), ipywidgets.Label()
ipywidgets.dlink((sheet, "result"), (label, "value"), lambda result: str(result["totals"]))
ipywidgets.VBox([label, sheet])
"""


def tap(page, action, *values):
    chosen = f"[data-value='{packed(values)}']" if values else ""
    page.locator(f'button[data-action="{action}"]{chosen}:not([inert] *)').last.click()
    wait_for_answer(page)


def field(page, key):
    return page.locator(f'[data-action=set][data-value="{key}"]')


def fill_karzar(page, iran, turan):
    tap(page, "edit", "next")
    field(page, "iran").fill(iran)
    field(page, "turan").fill(turan)
    for seat, side in enumerate(LONE_IRAN):
        tap(page, "set", f"side{seat}", side)
    expect(page.locator(".score-seats [aria-pressed=true]")).to_have_count(3)


def write_karzar(page, iran, turan):
    fill_karzar(page, iran, turan)
    tap(page, "save")


def expect_totals(page, totals):
    expect(page.locator("[data-total]")).to_have_text(totals.split())


def open_file(page, content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    page.locator("input[type=file]").set_input_files(
        {"name": "a.json", "mimeType": "text/plain", "buffer": data}
    )


def download(page, kind):
    with page.expect_download() as started:
        page.locator(f"[data-action=download-{kind}]:not([inert] *)").click()
    return started.value.suggested_filename, started.value.path().read_bytes()


def test_a_sheet_is_written_corrected_exported_and_reopened(app):
    visitor = app("/score")
    page = visitor.page
    tap(page, "edit")
    tap(page, "set", "players", "3")
    for seat, name in enumerate(NAMES):
        field(page, f"name{seat}").fill(name)
    assert visitor.flaws() == []
    page.keyboard.press("Enter")
    write_karzar(page, "۵", "3")
    fill_karzar(page, "1", "7")
    page.reload()
    expect(field(page, "turan")).to_have_value("۷")
    assert visitor.flaws() == []
    tap(page, "save")
    expect_totals(page, "۱۵ ۱۳ ۱۳")

    tap(page, "show", "2")
    tap(page, "edit", "2")
    field(page, "iran").fill("6")
    field(page, "turan").fill("2")
    tap(page, "save")
    expect_totals(page, "۲۸ ۵ ۵")
    expect(page.locator(".plot .annotation-text").filter(has_text="<b>\u2069: ۵")).to_have_count(1)
    assert visitor.flaws() == []
    tap(page, "undo")
    expect_totals(page, "۱۵ ۱۳ ۱۳")
    tap(page, "redo")
    expect_totals(page, "۲۸ ۵ ۵")

    tap(page, "show", "files")
    _, table = download(page, "csv")
    rows = list(csv.reader(table.decode("utf-8-sig").splitlines()))
    assert [(row[0], row[3]) for row in rows[1:]] == [("سارا", "28"), ("'=1+1", "5"), ("<b>", "5")]
    name, log = download(page, "log")
    assert (name, json.loads(log)) == ("karzar-سارا-1-1-b.json", karzars((5, 3), (6, 2)) | {"format": 1})
    open_file(page, log[:-9])
    expect(page.locator(".dialog [role=alert]")).to_contain_text("فایل باز نشد")
    expect_totals(page, "۲۸ ۵ ۵")
    assert visitor.flaws() == []

    elsewhere = app("/score", PROJECTOR)
    open_file(elsewhere.page, log)
    expect_totals(elsewhere.page, "۲۸ ۵ ۵")
    assert elsewhere.flaws() == []


def test_a_round_of_naro_and_its_final_count(app):
    visitor = app("/score?edit=names&game=naro-sheriff&players=4&target=none")
    page = visitor.page
    tap(page, "save")
    tap(page, "edit", "next")
    for card in (1000, 3000, 5000, 7000):
        tap(page, "push", "pile", str(card))
    tap(page, "set", "stage", "shots")
    field(page, "aim0").select_option("2")
    field(page, "aim2").select_option("2")
    tap(page, "set", "hide1", "yes")
    assert visitor.flaws() == []
    tap(page, "set", "stage", "picks")
    tap(page, "push", "picks", "3000")
    tap(page, "save")
    expect_totals(page, "۳ ۰ ۷ ۵")
    tap(page, "edit", "count")
    field(page, "money0").fill("۱۲")
    field(page, "money1").fill("9,000")
    field(page, "boss").select_option("2")
    assert visitor.flaws() == []
    tap(page, "save")
    expect_totals(page, "۱۲ ۱۴ ۰ ۰")


def test_a_double_tap_neither_undoes_a_save_nor_saves_a_round_unseen(app):
    visitor = app("/score?edit=names&game=naro-sheriff&players=4")
    page = visitor.page
    visitor.tap("save")
    visitor.tap("edit", "next")
    for card in (1000, 3000, 5000, 7000):
        visitor.tap("push", "pile", card)
    tap(page, "set", "stage", "shots")
    field(page, "aim0").wait_for()
    # At this end of the main button, «پس بگیر» comes next.
    for next_screen in ("[data-action=save]", "[data-total]"):
        page.locator("[data-shield]").wait_for(state="detached")
        page.evaluate(TAP_AGAIN_ON_CHANGE)
        page.locator(".btn.go").click(position={"x": 320, "y": 20})
        page.wait_for_function("window.hasTappedAgain")
        page.locator(next_screen).first.wait_for()
    # Answers come in order, so an undo would have been made by the time that the dialog opens.
    visitor.tap("show", "files")
    page.get_by_role("dialog").wait_for()
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect_totals(page, "۷ ۵ ۳ ۱")


def test_a_battle_judged_at_the_referee_comes_to_the_open_sheet(app):
    storage = Storage()
    at_the_referee({"game": "karzar-two", "battles": [{"iran": [3, 5], "turan": [4, 9]}]}, storage)
    visitor = app("/score?edit=names&game=karzar-two")
    page = visitor.page
    for key in storage.keys(""):
        page.evaluate("([key, text]) => localStorage.setItem(`karzar:${key}`, text)", [key, storage.get(key)])
    tap(page, "save")
    expect_totals(page, "۰ ۰")
    page.evaluate("location.hash = '/score?from=referee'")
    expect(page.locator(".score-list [data-action=take]")).to_have_count(1)
    assert visitor.flaws() == []
    page.locator(".score-list [data-action=take]").click()
    expect_totals(page, "۰ ۱")


def test_two_tabs_on_one_sheet_keep_each_others_entries(app):
    visitor = app("/score")
    first, second = visitor.page, visitor.context.new_page()
    open_file(first, karzars())
    expect_totals(first, "۰ ۰ ۰")
    second.goto(first.url)
    fill_karzar(second, "4", "4")
    write_karzar(first, "5", "3")
    expect(second.locator("h1.title")).to_have_text("کارزار ۲")
    tap(second, "save")
    expect(second.locator(".score-problem")).to_contain_text("تب دیگری")
    tap(second, "save")
    for page in (first, second):
        expect_totals(page, "۲۱ ۷ ۷")


def test_full_storage_is_said_and_keeps_what_was_stored(app):
    page = app("/score").page
    open_file(page, karzars((5, 3)))
    expect_totals(page, "۱۳ ۳ ۳")
    page.evaluate(FILL_STORAGE)
    write_karzar(page, "4", "4")
    expect(page.locator("[data-unsaved]")).to_be_visible()
    assert json.loads(download(page, "log")[1]) == karzars((5, 3), (4, 4))
    page.reload()
    expect_totals(page, "۱۳ ۳ ۳")


def test_blocked_storage_is_said_and_the_sheet_still_works(app):
    visitor = app("/score", prepare=lambda page: page.add_init_script(BLOCK_STORAGE))
    expect(visitor.page.locator("[data-unsaved]")).to_be_visible()
    open_file(visitor.page, karzars())
    write_karzar(visitor.page, "5", "3")
    expect_totals(visitor.page, "۱۳ ۳ ۳")
    assert json.loads(download(visitor.page, "log")[1]) == karzars((5, 3))
    assert visitor.flaws() == []


def test_the_widget_works_alone_in_a_notebook(visit_voila, tmp_path):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(NOTEBOOK)], metadata={"kernelspec": kernel}
    )
    nbformat.write(notebook, tmp_path / "score.ipynb")
    with plain_voila(tmp_path / "score.ipynb") as server:
        page = visit_voila(server.url).page
        write_karzar(page, "5", "3")
        expect(page.locator(".widget-label").first).to_have_text("[13, 3, 3]")
        expect(page.locator(".plot .scatterlayer .trace")).to_have_count(3)
        assert page.url == server.url
