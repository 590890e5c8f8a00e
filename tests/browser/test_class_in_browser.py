"""A chapter in a live room, with names, an added question and the report."""

import csv

import pytest
from playwright.sync_api import expect

from tests.browser.test_room_in_browser import shows
from tests.support.visitor import PROJECTOR

NAME = "<b>سارا</b>"


@pytest.mark.served
def test_a_teacher_runs_a_chapter_adds_a_question_and_reads_the_report(app):
    teacher = app("/learn/karzar/ties", PROJECTOR)
    teacher.tap("open-room")
    phone = app(f"/room/{teacher.page.locator('[data-room]').get_attribute('data-room')}")
    teacher.tap("names", True)
    phone.control("name").fill(NAME)
    phone.page.keyboard.press("Enter")
    shows(phone, "step", "lobby")
    teacher.tap("pace", True)
    teacher.tap("next")
    shows(teacher, "step", "progress")
    while not phone.control("answer").count():
        phone.changing_sentence(lambda: phone.tap("next"))
    shows(phone, "step", "question-1")
    expect(phone.page.locator("[data-shield]")).to_have_count(0)
    assert not phone.out_of_view("[data-narration]", "[data-action=answer]", ".paging") + phone.flaws()

    teacher.tap("open", "menu")
    teacher.tap("open", "ask")
    teacher.control("write-question").fill("کدام کارت زخم می‌زند؟")
    for at, option in enumerate(("بنگ", "کلیک", "هیچ‌کدام")):
        teacher.control("write-option", at).fill(option)
    teacher.control("write-right").fill("۱")
    teacher.page.keyboard.press("Enter")
    shows(phone, "step", "added-1")
    phone.tap("answer", "2")
    shows(teacher, "answered", 1)
    teacher.tap("next")
    shows(phone, "verdict", "wrong")
    teacher.tap("next")
    shows(phone, "step", "question-1")

    with teacher.context.expect_page() as opened:
        teacher.tap("report")
    projector, teacher.page = teacher.page, opened.value
    teacher.tap("uncover")
    expect(teacher.page.locator("[data-reteach]")).to_contain_text("کلیک")
    expect(teacher.page.locator("tbody th")).to_contain_text(NAME)
    assert "سارا" not in projector.content() and not teacher.flaws()
    teacher.tap("open", "csv")
    with teacher.page.expect_download() as download:
        teacher.tap("csv")
    [row] = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert row["نام"] == NAME and "کلیک" in row.values()

    teacher.page.emulate_media(media="print")
    expect(teacher.page.locator(".bar")).to_be_hidden()
    expect(teacher.page.locator("tbody th")).to_be_visible()
