import re

import pytest
from playwright.sync_api import expect

from tests.support.visitor import SIZES


def go(visitor, route):
    visitor.page.evaluate("route => location.hash = route", route)
    expect(visitor.page.locator("[data-page]")).to_have_attribute("data-page", route.partition("?")[0])


@pytest.mark.smoke
def test_a_typed_question_leads_to_an_example_and_back(app):
    visitor = app("/rules/karzar")
    first = visitor.page.locator("[data-rule]").first
    visitor.control("search").press_sequentially("سيمرق چيكار ميكنه")
    expect(visitor.page).to_have_url(re.compile("%D9%86%D9%87$"))
    expect(first).to_have_attribute("data-rule", "karzar-simorgh")
    visitor.tap("example")
    expect(visitor.sentence).to_contain_text("سیمرغ")
    visitor.changing_sentence(lambda: visitor.tap("next"))
    visitor.tap("return")
    expect(visitor.control("search")).to_have_value("سيمرق چيكار ميكنه")
    expect(first).to_be_in_viewport()


def test_a_chip_opens_its_entry_and_returns_to_the_same_step(app):
    visitor = app("/step/naro-box?step=9")
    sentence = visitor.sentence.text_content()
    visitor.tap("rule")
    expect(visitor.page.locator('[data-rule="box-duck"]')).to_be_in_viewport()
    visitor.page.get_by_role("link", name="بعد از فرار").last.click()
    expect(visitor.page.locator('.opened[data-rule="sheriff-fled"]')).to_be_in_viewport()
    visitor.tap("return")
    expect(visitor.sentence).to_have_text(sentence)


@pytest.mark.parametrize("size", SIZES)
def test_no_rulebook_screen_has_flaws(app, size):
    visitor = app("/rules/karzar" if size == "phone" else "/rules/naro?chapter=wounds", SIZES[size])
    assert visitor.flaws() == []
    for route in ("/rules/naro/compare", "/rules/naro?rule=sheriff-death"):
        go(visitor, route)
        assert visitor.flaws() == []


@pytest.mark.parametrize(("size", "rows"), [("phone", 2), ("projector", 1)])
def test_no_tab_has_a_row_to_itself(app, size, rows):
    tabs = app("/rules/naro/compare", SIZES[size]).page.locator(".book-tabs a")
    assert len(set(tabs.evaluate_all("tabs => tabs.map((tab) => tab.offsetTop)"))) == rows


@pytest.mark.parametrize("book", ["karzar", "naro"])
def test_a_player_aid_prints_on_one_a4_page(app, book):
    page = app(f"/rules/{book}/aid").page
    pdf = page.pdf(format="A4", margin=dict.fromkeys(("top", "bottom", "left", "right"), "15mm"))
    assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 1
