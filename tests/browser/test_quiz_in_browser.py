"""A quiz in the app, and as a single file with no network."""

from playwright.sync_api import expect

from karzar_widgets import Quiz
from tests.support.quizzes import THREE
from tests.support.visitor import PHONE


def take_the_three(visitor):
    """Wrong, then right after a hint, then right."""
    page, verdict = visitor.page, visitor.page.locator("[data-verdict]")
    visitor.tap("answer", "turan")
    expect(verdict).to_have_attribute("data-verdict", "wrong")
    while not visitor.control("retry").count():
        visitor.changing_sentence(lambda: page.keyboard.press("ArrowLeft"))
    page.keyboard.press("ArrowLeft")

    field = visitor.control("type")
    field.press_sequentially('"><b>')
    field.press("Enter")
    expect(page.locator(".hint")).to_contain_text("عدد نخواندیم")
    expect(field).to_have_value('"><b>')
    assert visitor.flaws() == []
    field.fill("۷۶٫۳٪")
    field.press("Enter")
    expect(verdict).to_contain_text("«۷۶٫۳٪» درست است")
    visitor.changing_sentence(lambda: page.keyboard.press("ArrowLeft"))
    assert visitor.flaws() == []
    visitor.tap("answer", 2)
    visitor.tap("next")

    expect(page.get_by_role("heading", level=2)).to_have_text("۲ جواب درست از ۳")
    expect(page.get_by_role("button", name="پرسش ۱ نادرست")).to_be_visible()
    assert visitor.flaws() == []
    visitor.tap("sheet")
    expect(page.locator(".key")).to_contain_text("۷۸۱")
    page.evaluate("() => { window.print = () => (document.title = 'printed'); }")
    visitor.tap("print")
    expect(page).to_have_title("printed")


def test_a_single_file_judges_all_three_kinds_and_counts_the_marks(visit, tmp_path):
    Quiz(THREE).write_html(file := tmp_path / "quiz.html")
    visitor = visit(file.as_uri(), PHONE, prepare=lambda page: page.context.set_offline(True))
    expect(visitor.page.locator("[data-embed] > script")).to_have_count(0)
    take_the_three(visitor)
    visitor.tap("jump")
    visitor.tap("restart")
    visitor.tap("jump", 3)
    expect(visitor.page.get_by_role("heading", level=2)).to_have_text("۰ جواب درست از ۳")


def test_a_question_from_the_lab_is_downloaded_added_to_and_taken(app):
    visitor = app("/lab/karzar?v=1&battles=i12.t14.simorgh")
    page = visitor.page
    visitor.double_tap("make-question")
    expect(page.get_by_role("link", name="دیدن آزمون")).to_be_visible()
    assert visitor.flaws() == []
    page.get_by_role("link", name="دیدن آزمون").click()
    with page.expect_download() as download:
        visitor.control("download").click()
    made = download.value.path()
    assert Quiz(made).key == ["iran"]

    more = Quiz(THREE[1:])._page.paper.toml().removeprefix("format = 1")
    content = made.read_bytes() + more.encode()
    visitor.control("load").set_input_files(
        {"name": "quiz.toml", "mimeType": "text/plain", "buffer": content}
    )
    expect(visitor.sentence).to_contain_text("۳ پرسش")
    page.reload()
    expect(visitor.sentence).to_contain_text("۳ پرسش")
    assert visitor.flaws() == []
    visitor.tap("start")
    take_the_three(visitor)
