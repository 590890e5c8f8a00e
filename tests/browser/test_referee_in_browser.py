"""A real table settles its disputes on one phone."""

import json

import pytest
from playwright.sync_api import expect

from karzar_widgets import referee
from tests.browser.test_notebooks import write_notebook
from tests.support.servers import plain_voila
from tests.support.visitor import PHONE, PROJECTOR, SIDEWAYS

COUNT_TAPS = "() => { window.taps = 0; addEventListener('click', () => window.taps++, true); }"
SLOW_LINK = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), 300); };
"""
ALONE = """
import ipywidgets
from IPython.display import display
from karzar_widgets import Referee

table, label = Referee(), ipywidgets.Label()
ipywidgets.dlink((table, "result"), (label, "value"), lambda result: str(result["karzars"]))
display(label, table)
"""


def lay(visitor, heroes="", helpers=""):
    placed = visitor.page.locator("[data-action=take-back]")
    for action, cards in (("hero", heroes), ("helper", helpers)):
        for card in cards.split():
            before = placed.count()
            expect(visitor.control(action, card)).to_be_in_viewport(ratio=0.99)
            visitor.tap(action, card)
            expect(placed).to_have_count(before + 1)


def says(visitor, words):
    verdict = visitor.page.locator("[data-result]")
    expect(verdict).to_contain_text(words)
    expect(verdict).to_be_in_viewport(ratio=0.99)


def go_to(visitor, index, words):
    visitor.tap("jump", index)
    says(visitor, words)


def choose(visitor, game, words):
    visitor.tap("open", "games")
    visitor.tap("game", game)
    says(visitor, words)


def test_a_battle_of_nine_cards_is_settled_with_its_reasons_in_ten_taps(app):
    visitor = app("/referee")
    page = visitor.page
    assert visitor.flaws() == []
    page.evaluate(COUNT_TAPS)
    lay(visitor, "iran:17 turan:17 turan:14 iran:12 iran:3 turan:9", "simorgh dragon akvan")
    says(visitor, "ایران می‌برد")
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert visitor.flaws() == []
    visitor.tap("open", "why")
    expect(page.get_by_role("dialog")).to_contain_text("کارت اژدها را می‌سوزاند")
    assert page.evaluate("taps") <= 10
    assert visitor.flaws() == []

    visitor.tap("rule")
    page.locator("[data-rule]").first.wait_for()
    page.go_back()
    visitor.tap("step-through")
    expect(visitor.sentence).to_contain_text("رزم ۱")
    visitor.tap("edit")
    visitor.tap("take-back", "helpers", 2, "akvan")
    says(visitor, "بی‌برنده")
    visitor.tap("undo")
    says(visitor, "ایران می‌برد")


def test_zal_reaches_back_in_mid_karzar_and_the_table_outlives_a_reload_and_a_second_tab(app):
    visitor = app("/referee")
    page = visitor.page
    go_to(visitor, 4, "رزم ۵")
    lay(visitor, "iran:9 turan:11", "zal")
    says(visitor, "به رزم ۴ برمی‌گردد")
    go_to(visitor, 3, "رزم ۴")
    lay(visitor, "iran:5")
    visitor.tap("open", "turan")
    visitor.tap("hero", "turan:99")
    expect(visitor.control("take-back", "heroes", 1, "turan:99")).to_be_visible()
    go_to(visitor, 4, "رزم ۴ به ایران می‌رسد")
    visitor.tap("open", "settings")
    visitor.tap("ruling", "tie", "all_equal")
    expect(visitor.control("ruling", "tie", "all_equal")).to_have_attribute("aria-pressed", "true")
    assert visitor.flaws() == []

    page.reload()
    says(visitor, "رزم ۴ به ایران می‌رسد")
    other = visitor.context.new_page()
    other.goto(page.url)
    other.locator("[data-action=helper][data-value=simorgh]").click()
    expect(other.locator("[data-result]")).to_contain_text("رزم ۵: ایران می‌برد")
    page.bring_to_front()
    says(visitor, "رزم ۵: ایران می‌برد")
    visitor.tap("open", "settings")
    with page.expect_download() as download:
        visitor.tap("download")
    log = json.loads(download.value.path().read_text(encoding="utf-8"))
    assert log["rulings"] == {"tie": "all_equal"}
    assert referee(log)["karzars"][0]["battles"] == [None, None, None, "iran", "iran"]


def test_four_quick_taps_on_a_slow_link_all_count_and_undo_outlives_a_reload(app):
    visitor = app("/referee", prepare=lambda page: page.add_init_script(SLOW_LINK))
    keys = [visitor.control("hero", card) for card in ("iran:15", "turan:15", "turan:15", "iran:9")]
    for box in [key.bounding_box() for key in keys]:
        visitor.page.mouse.click(box["x"] + 20, box["y"] + 20, delay=60)
    placed = visitor.page.locator("[data-action=take-back]")
    expect(placed).to_have_count(4)
    says(visitor, "توران می‌برد")
    visitor.page.reload()
    visitor.tap("undo")
    expect(placed).to_have_count(3)


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, PROJECTOR], ids=["phone", "sideways", "projector"])
def test_a_crowded_battle_shows_every_card_and_key(app, size):
    visitor = app("/referee", size)
    lay(visitor, "iran:1 iran:2 iran:3 iran:4 iran:5 iran:6 iran:7 rostam turan:3", "simorgh")
    assert visitor.out_of_view(".lab-placed", ".referee-keypad button", "[data-result]", ".btn.go") == []


def test_a_double_tap_opens_one_round(app):
    visitor = app("/referee?game=naro-sheriff")
    visitor.double_tap("jump", 1)
    visitor.tap("open", "rounds")
    expect(visitor.page.get_by_role("dialog").locator("[data-action=jump]")).to_have_count(2)
    visitor.page.go_back()
    expect(visitor.page.get_by_role("dialog")).to_have_count(0)
    says(visitor, "دور ۲")


def shoot(visitor, shooter, target):
    visitor.tap("seat", shooter)
    expect(visitor.control("seat", shooter)).to_have_attribute("aria-pressed", "true")
    visitor.tap("seat", target)
    expect(visitor.control("seat", shooter)).to_have_attribute("aria-pressed", "false")


def test_the_two_player_game_and_both_kinds_of_naro(app):
    visitor = app("/referee")
    choose(visitor, "karzar-two", "از هر جبهه دو کارت")
    lay(visitor, "iran:3 turan:4 turan:4 iran:6")
    says(visitor, "۹ بر ۸")
    assert visitor.flaws() == []

    visitor.page.evaluate(COUNT_TAPS)
    choose(visitor, "naro-sheriff", "دور ۱")
    shoot(visitor, 1, 2)
    visitor.tap("mode", "hide")
    visitor.tap("seat", 2)
    says(visitor, "حق فرار")
    assert visitor.page.evaluate("taps") <= 10
    visitor.tap("undo")
    go_to(visitor, 1, "دور ۲")
    shoot(visitor, 3, 2)
    says(visitor, "کشته: بازیکن دوم")
    visitor.page.reload()
    says(visitor, "کشته: بازیکن دوم")
    assert visitor.flaws() == []

    choose(visitor, "naro-box", "دور ۱")
    shoot(visitor, 4, 1)
    visitor.tap("mode", "card")
    visitor.tap("seat", 4)
    says(visitor, "زخمی: بازیکن اول")


def test_the_referee_works_alone_in_a_notebook(visit_voila, tmp_path):
    with plain_voila(write_notebook(tmp_path / "alone.ipynb", ALONE)) as server:
        visitor = visit_voila(server.url)
        visitor.tap("hero", "sohrab")
        expect(visitor.page.locator(".jupyter-widgets.widget-label")).to_contain_text("['turan']")
        visitor.tap("open", "why")
        visitor.tap("rule")
        visitor.tap("return")
        expect(visitor.page.get_by_role("dialog")).to_contain_text("توران می‌برد")
