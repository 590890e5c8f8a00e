"""What each screen's share button hands over."""

from karzar_widgets.persian.numbers import number
from tests.support.score import NAMES, Tab, karzars
from tests.support.thumb import Thumb


def shared_lines(thumb):
    (button,) = thumb.controls("share-text")
    return button.value.split("\n")


def test_a_score_sheet_sends_each_name_as_typed_with_its_total():
    tab = Tab().open_file(karzars((5, 3)))
    title, *totals, standing = shared_lines(tab)
    assert title == "برگهٔ امتیاز کارزار"
    assert totals == [f"{name}: {number(total)}" for name, total in zip(NAMES, tab.tally.totals, strict=True)]
    assert "سارا" in standing


def test_an_empty_sheet_has_nothing_to_send():
    assert Tab().open_file(karzars()).controls("share-text") == []


def test_the_referee_sends_its_reasons_each_with_its_source():
    thumb = Thumb("/referee").tap("hero", "iran:12").tap("hero", "turan:14").tap("open", "why")
    title, *reasons = shared_lines(thumb)
    assert title == "رأی داور بازی‌نامه، کارزار"
    assert len(reasons) == len(thumb.page.editor.reasons()) > 0
    assert "توران" in reasons[-1] and reasons[-1].endswith("(طبق راهنمای فارسی)")
    assert "<" not in "".join(reasons)


def test_a_lesson_sends_a_link_that_leads_to_nobodys_answers():
    thumb = Thumb("/lessons/guns?projector=1&class=2").tap("open", "kit")
    assert "class=" in thumb.route
    in_bar, in_kit = (button.value for button in thumb.controls("share"))
    assert in_bar == in_kit == thumb.page.clean_route
    assert "class=" in thumb.route and "class=" not in in_kit
