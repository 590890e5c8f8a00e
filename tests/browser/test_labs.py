import pytest
from playwright.sync_api import expect

from tests.support.visitor import SIZES


def live_result(visitor):
    return visitor.page.locator("[data-result]")


def taps(visitor, *controls):
    """Waits for each tap's answer, since the bridge holds only the latest of a burst."""
    for action, value in controls:
        before = visitor.page.locator(".kz").inner_html()
        visitor.tap(action, value)
        visitor.page.wait_for_function("html => document.querySelector('.kz').innerHTML !== html", arg=before)


@pytest.mark.parametrize("size", SIZES.values(), ids=SIZES)
def test_a_battle_is_built_mended_stepped_through_and_reopened(app, size):
    visitor = app("/lab/karzar", size)
    result = live_result(visitor)
    expect(visitor.control("helper", "simorgh")).to_contain_text("ایران می‌برد")
    taps(visitor, ("helper", "simorgh"))
    expect(result).to_contain_text("ایران می‌برد")
    assert visitor.flaws() == []

    taps(visitor, ("jump", 1), ("hero", "rostam"), ("hero", "rostam"))
    expect(result).to_contain_text("فقط یک کارت")
    expect(result).to_be_in_viewport(ratio=1)
    assert visitor.flaws() == []
    taps(visitor, ("take-back", "heroes 1 rostam"), ("step-through", None))
    sentence = visitor.changing_sentence(lambda: visitor.tap("next"))
    assert visitor.flaws() == []

    visitor.page.reload()
    expect(visitor.sentence).to_have_text(sentence)
    visitor.tap("edit")
    expect(result).to_contain_text("رزم ۲: ایران می‌برد")
    visitor.page.go_back()
    expect(visitor.sentence).to_have_text(sentence)


@pytest.mark.parametrize("size", SIZES.values(), ids=SIZES)
def test_a_round_of_eight_is_built_with_its_result_in_view(app, size):
    visitor = app("/lab/naro", size)
    result = live_result(visitor)
    taps(visitor, ("open", "settings"), ("game", "naro-box"), ("players", 8))
    assert visitor.flaws() == []
    visitor.page.keyboard.press("Escape")
    taps(visitor, ("seat", 8), ("seat", 2), ("mode", "card"), ("seat", 8))
    expect(result).to_contain_text("کشته: بازیکن ۲")
    taps(visitor, ("mode", "loot"), ("face", "painting"))
    expect(result).to_be_in_viewport(ratio=1)
    assert visitor.flaws() == []

    taps(visitor, ("open", "gallery"), ("case", "cheap-diamonds"))
    expect(result).to_contain_text("برنده: بازیکن ۲")
    taps(visitor, ("undo", None), ("step-through", None))
    expect(visitor.control("next")).to_be_in_viewport(ratio=1)
