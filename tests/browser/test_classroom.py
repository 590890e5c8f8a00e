"""The projector's page and the "full" page, as a teacher and a class meet them."""

import pytest
from playwright.sync_api import expect

from karzar_widgets.charts.qr import qr_svg
from tests.support.servers import karzar_serve
from tests.support.tab import fetch
from tests.support.visitor import PROJECTOR


@pytest.fixture
def classroom():
    with karzar_serve(arguments=["--classroom", 1, "--cap", 1, "--base-url", "/class/"]) as server:
        yield server


SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_scanning_again_in_a_full_class_moves_the_seat_to_the_tab_in_view(visit):
    with karzar_serve(arguments=["--cap", 1]) as server:
        visitor = visit(f"{server.url}#/step/karzar").ready()
        first, here = visitor.page, visitor.changing_sentence(lambda: visitor.tap("next"))
        first.evaluate(SET_HIDDEN, True)
        second = first.context.new_page()
        second.goto(f"{server.url}#/rules/naro")
        second.locator('[data-page="/rules/naro"]').wait_for()
        expect(first.locator("#offline")).to_be_visible()
        second.evaluate(SET_HIDDEN, True)
        first.evaluate(SET_HIDDEN, False)
        expect(first.locator("#offline")).to_be_hidden()
        expect(visitor.sentence).to_have_text(here)
        visitor.changing_sentence(lambda: visitor.tap("next"))


def test_the_teacher_is_not_counted_among_those_who_came(classroom, visit):
    url = f"{classroom.url}class/"
    teacher = visit(url).ready()
    assert "هنوز کسی نیامده" in teacher.context.request.get(f"{url}join").text()
    expect(visit(f"{url}join").page.locator("#present")).to_contain_text("۱ نفر از ۱")


def test_one_scans_in_and_keeps_the_seat_while_another_waits_for_it(classroom, visit):
    url = f"{classroom.url}class/"
    projector = visit(f"{url}join", PROJECTOR)
    count = projector.page.locator("#present")
    expect(count).to_contain_text("هنوز کسی نیامده")
    expect(projector.page.locator(".address")).to_have_text(f"127.0.0.1:{classroom.port}/class")
    assert f'd="{projector.page.locator("figure path").last.get_attribute("d")}"' in qr_svg(url)
    assert projector.flaws() == [] and fetch(classroom, "/class/", "HEAD").status == 200
    projector.page.set_viewport_size({"width": 360, "height": 640})
    expect(projector.page.locator("figure")).to_be_in_viewport(ratio=1)

    inside = visit(f"{url}#/step/karzar").ready()
    expect(count).to_contain_text("۱ نفر از ۱")
    waiting = visit(f"{url}#/rules/naro")
    expect(waiting.page.get_by_role("heading")).to_have_text("ظرفیت پر است")
    assert waiting.flaws() == []

    here = inside.changing_sentence(lambda: inside.tap("next"))
    inside.page.reload()
    expect(inside.sentence).to_have_text(here)
    expect(waiting.page.get_by_role("heading")).to_have_text("ظرفیت پر است")

    inside.page.close(run_before_unload=True)
    waiting.page.locator('[data-page="/rules/naro"]').wait_for()
