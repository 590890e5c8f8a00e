"""The courses, in a real browser against `karzar serve`."""

import re

import pytest
from playwright.sync_api import expect

from karzar_widgets.courses.syllabus import BOOKS, chapters
from karzar_widgets.pages.routes import open_route
from tests.support.courses import exercise_route
from tests.support.visitor import SIDEWAYS, SIZES

# Returns the sentences at which the sentence or the control was out of view.
TAP_ALL = """async (selectors) => {
    const root = document.querySelector(".kz"), misfits = [];
    for (const selector of selectors) {
        const shown = [root.querySelector("[data-narration]"), root.querySelector(selector)];
        const isOut = shown.some((node) => node.getBoundingClientRect().bottom > innerHeight);
        if (isOut || document.documentElement.scrollWidth > innerWidth) misfits.push(shown[0].textContent);
        const state = () => root.querySelector(".talk, .closing").innerHTML, before = state();
        shown[1].click();
        while (state() === before) await new Promise(setTimeout);
    }
    return misfits;
}"""
BUTTONS = ".course :is(.answers, .moves) button"


@pytest.mark.parametrize(
    ("game", "cards"), [("شروع کارزار", None), ("شروع نارو", "تیر و خالی"), ("شروع نارو", "بنگ و کلیک")]
)
def test_a_newcomer_goes_from_home_to_the_checklist_on_a_phone(app, game, cards):
    visitor = app("/")
    page = visitor.page
    page.get_by_role("link", name=game).click()
    if cards:
        page.get_by_role("link", name=cards).click()
    page.wait_for_url("**at=0")
    twin = open_route(page.url.partition("#")[2])
    while twin.script:
        expect(visitor.sentence).to_have_text(twin.sentence.striptags())
        expect(page.locator(BUTTONS).last).to_be_in_viewport(ratio=1)
        if twin.question:
            visitor.tap("answer", twin.question.right[0])
            expect(page.locator("[data-verdict=right]")).to_be_in_viewport()
            expect(visitor.control("next")).to_be_in_viewport(ratio=1)
        visitor.tap("next")
        twin.go_to(twin.at + 1)
    page.get_by_role("checkbox").first.click()
    expect(page.get_by_role("checkbox").first).to_be_checked()


def taps_through(route):
    """The controls that a learner who is always right would tap."""
    twin = open_route(route)
    while twin.script:
        if twin.question:
            right = twin.question.right[: None if twin.question.is_ordering else 1]
            yield from (f'[data-action=answer][data-value="{value}"]' for value in right)
        yield "[data-action=next]"
        twin.go_to(twin.at + 1)


@pytest.mark.parametrize("book", BOOKS)
def test_a_whole_course_and_its_quiz_are_walked_on_a_phone(app, book):
    visitor = app(f"/learn/{book}")
    page = visitor.page
    page.locator("[data-chapter]").first.click()
    for route in [*(chapter.route for chapter in chapters(book).values()), f"/learn/{book}/quiz"]:
        page.wait_for_url(f"**#{route}?*at=0")
        assert page.evaluate(TAP_ALL, list(taps_through(page.url.partition("#")[2]))) == [], route
        page.locator(".closing .go").click()
    page.wait_for_url("**/quiz?*at=0")
    page.get_by_label("همهٔ فصل‌ها").click()
    expect(page.locator(".chapters .done")).to_have_count(len(chapters(book)))
    expect(page.locator(".chapters .weak")).to_have_count(0)


def test_a_wrong_answer_is_played_out_and_retry_returns_to_the_question(app):
    visitor = app(exercise_route("karzar", "witch-dragon", "find"))
    question = visitor.sentence.text_content()
    assert "اژدها" in visitor.changing_sentence(lambda: visitor.tap("answer", "dragon"))
    assert "کشته می‌شوند" in visitor.changing_sentence(lambda: visitor.tap("next"))
    assert "برنده ندارد" in visitor.changing_sentence(lambda: visitor.tap("next"))
    assert visitor.changing_sentence(lambda: visitor.tap("retry")) == question


def test_an_answer_survives_an_immediate_reload_and_home_offers_to_continue(app):
    visitor = app(exercise_route("karzar", "ties", "next-up"))
    page = visitor.page
    visitor.tap("answer", "iran")
    page.locator("[data-verdict=right]").wait_for()
    page.reload()
    visitor.tap("home")
    visitor.tap("continue")
    expect(visitor.sentence).to_contain_text("کدام جبهه")
    page.get_by_role("link", name="همهٔ فصل‌ها").click()
    expect(page.locator("[data-chapter=ties]")).to_contain_text("۱ تمرین از ۳")
    visitor.tap("ask-reset", "ties")
    expect(page.get_by_role("dialog")).to_be_in_viewport(ratio=0.9)
    visitor.tap("reset")
    expect(page.locator("[data-chapter=ties]")).not_to_contain_text("تمرین از")


@pytest.mark.parametrize("route", ["/learn/karzar/quick?at=5", "/learn/karzar/quiz?seed=7&at=0"])
def test_a_double_tap_on_next_does_not_answer_the_question_that_appears(app, route):
    visitor, twin = app(route), open_route(route)
    if twin.question:
        visitor.tap("answer", twin.question.right[0])
        visitor.page.locator("[data-verdict]").wait_for()
    visitor.double_tap("next")
    # Had the second tap answered, this would only return to the question.
    visitor.page.keyboard.press("ArrowRight")
    expect(visitor.sentence).to_have_text(twin.sentence.striptags())
    expect(visitor.page).to_have_url(re.compile(f"at={twin.at}$"))


def test_a_double_tap_on_an_answer_does_not_skip_the_verdict(app):
    visitor = app("/learn/karzar/quick?at=9")
    visitor.double_tap("answer", "bazur")
    visitor.tap("why")
    expect(visitor.sentence).to_contain_text("رو می‌شوند")
    expect(visitor.page.locator("[data-verdict=right]")).to_be_visible()


def test_back_closes_the_question_about_resetting(app):
    visitor = app("/learn/naro")
    visitor.tap("ask-reset", "all")
    visitor.page.get_by_role("dialog").wait_for()
    visitor.page.go_back()
    expect(visitor.page.get_by_role("dialog")).to_have_count(0)
    expect(visitor.page.locator("[data-chapter]")).to_have_count(10)


def test_a_path_fits_a_phone_held_sideways(app):
    route = "/learn/karzar/quick"
    visitor = app(route, SIDEWAYS)
    assert visitor.page.evaluate(TAP_ALL, list(taps_through(route))) == []
    assert visitor.out_of_view() == []


def test_blocked_storage_is_reported_and_the_course_still_opens(app):
    blocked = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked'); }})"
    page = app("/learn/naro", prepare=lambda page: page.add_init_script(blocked)).page
    expect(page.locator(".trouble")).to_contain_text("چیزی ذخیره نمی‌کند")
    expect(page.locator("[data-chapter]")).to_have_count(10)


@pytest.mark.parametrize("size", SIZES)
def test_the_courses_are_fit_for_touch_and_for_a_screen_reader(app, size):
    visitor = app("/learn/karzar", SIZES[size])
    routes = ["karzar/deal?at=2", "karzar/akvan?at=4", "karzar/quick?at=14", "naro/quick", "naro/loot?at=4"]
    assert visitor.flaws() == []
    for route in routes:
        visitor.page.evaluate("(route) => { location.hash = `/learn/${route}`; }", route)
        expect(visitor.page.locator("[data-page]")).to_have_attribute(
            "data-page", f"/learn/{route.partition('?')[0]}"
        )
        assert visitor.flaws() == [], route
