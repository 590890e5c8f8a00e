"""What the bridge does for every screen: Back, dialogs and double taps."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PLAIN_HTTP_HOST
from tests.support.visitor import wait_for_answer

HOLD_MESSAGES = """() => {
    const [send, held] = [WebSocket.prototype.send, []];
    WebSocket.prototype.send = function (data) { held.push(() => send.call(this, data)); };
    window.letGo = () => { WebSocket.prototype.send = send; held.forEach((go) => go()); };
}"""
BAR_WIDTH = """() => {
    const {width, transform} = getComputedStyle(document.querySelector(".kz-notice"), "::before");
    return parseFloat(width) * new DOMMatrix(transform).a;
}"""


def dialog_of(visitor):
    return visitor.page.get_by_role("dialog")


def at_the_stepper(app):
    visitor = app("/")
    visitor.page.locator('a[href="#/step/karzar"]').click()
    visitor.changing_sentence(lambda: visitor.tap("next"))
    return visitor


def expect_home_after_back(visitor):
    visitor.page.go_back()
    expect(visitor.page.locator("[data-page]")).to_have_attribute("data-page", "/")


def test_back_closes_a_dialog_and_keeps_what_was_chosen_in_it(app):
    visitor = at_the_stepper(app)
    visitor.tap("open", "settings")
    visitor.tap("seat", 2)
    expect(visitor.page).to_have_url(re.compile("seat=2"))
    visitor.page.go_back()
    expect(dialog_of(visitor)).to_have_count(0)
    expect(visitor.page).to_have_url(re.compile("seat=2&step=1"))
    expect_home_after_back(visitor)


def test_a_dialog_that_was_closed_or_reloaded_leaves_no_dead_entry(app):
    visitor = at_the_stepper(app)
    for end in (lambda: visitor.page.keyboard.press("Escape"), visitor.page.reload):
        visitor.tap("open", "settings")
        visitor.page.wait_for_function("history.state?.dialog")
        end()
        visitor.page.wait_for_function("history.state === null || 'beneath' in history.state")
        expect(dialog_of(visitor.ready())).to_have_count(0)
    expect_home_after_back(visitor)


def test_a_double_tap_opens_a_dialog_and_does_not_close_it_again(app):
    visitor = app("/step/karzar")
    visitor.double_tap("open", "settings")
    visitor.tap("pace", "fast")
    expect(visitor.control("pace", "fast")).to_have_attribute("aria-pressed", "true")


def test_two_taps_on_a_control_that_stays_both_count(app):
    visitor = app("/step/karzar?step=3")
    visitor.double_tap("next")
    expect(visitor.page).to_have_url(re.compile("step=5"))


@pytest.mark.served
def test_a_bar_shows_while_a_tap_waits_for_its_answer(app):
    visitor = app("/referee")
    page = visitor.page
    page.evaluate(HOLD_MESSAGES)
    visitor.control("hero", "iran:12").click()
    page.wait_for_function(f"({BAR_WIDTH})() > 300")
    page.evaluate("letGo()")
    expect(visitor.control("take-back")).to_be_visible()
    assert page.evaluate(BAR_WIDTH) == 0


@pytest.mark.served
def test_a_slider_that_is_tapped_on_a_slow_link_stays_where_it_was_put(app):
    visitor = app("/lessons/guns?step=explore")
    page, slider = visitor.page, visitor.control("set", "p", 0)
    page.evaluate(HOLD_MESSAGES)
    # The press and the release are two requests, whose answers are the same.
    slider.click(position={"x": slider.bounding_box()["width"] - 2, "y": 22})
    page.evaluate("letGo()")
    wait_for_answer(page)
    expect(page).to_have_url(re.compile("p=1&"))
    assert slider.input_value() == "120"


@pytest.mark.served
def test_a_field_that_had_the_focus_as_its_answer_came_keeps_its_text(app):
    visitor = app("/deck")
    page, power = visitor.page, visitor.control("power")
    page.evaluate(HOLD_MESSAGES)
    power.fill("۳۰")
    power.blur()
    power.focus()
    page.evaluate("letGo()")
    wait_for_answer(page)
    power.blur()
    # The tab that is open already, so the screen stays the same.
    visitor.tap("tab", "iran")
    assert power.input_value() == "۳۰"


def test_a_screens_link_is_copied_over_plain_http_too(server, visit):
    url = f"http://{PLAIN_HTTP_HOST}:{server.port}/#/rules/karzar?rule=karzar-zal"
    visitor = visit(url).ready()
    visitor.tap("share")
    expect(visitor.page.locator("[data-notice]")).to_be_visible()
    visitor.page.get_by_role("searchbox").press("Control+v")
    expect(visitor.page.get_by_role("searchbox")).to_have_value(url)


def test_the_referees_verdict_is_copied_as_text(server, visit):
    visitor = visit(f"http://{PLAIN_HTTP_HOST}:{server.port}/#/referee").ready()
    visitor.tap("hero", "iran:12")
    visitor.tap("open", "why")
    visitor.tap("share-text")
    expect(visitor.page.locator("[data-notice]")).to_contain_text("کپی شد")
    visitor.page.evaluate("location.hash = '/rules/karzar'")
    visitor.page.get_by_role("searchbox").press("Control+v")
    expect(visitor.page.get_by_role("searchbox")).to_have_value(re.compile("^رأی داور بازی‌نامه، کارزار"))


@pytest.mark.served
def test_the_focus_stays_on_a_button_while_the_picture_grows_around_it(app):
    visitor = app("/lessons/learning?step=picture-1")
    visitor.control("touch", "ten").press("Enter")
    expect(visitor.page.locator("[data-picture] .newest")).to_be_attached()
    expect(visitor.control("touch", "ten")).to_be_focused()
