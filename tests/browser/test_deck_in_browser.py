from playwright.sync_api import expect

from karzar_widgets.logs.deck_file import read_deck
from tests.support.decks import as_text, as_xlsx, rows
from tests.support.servers import karzar_serve
from tests.support.visitor import PROJECTOR

FULL_STORAGE = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"


def load(visitor, data):
    visitor.control("load").set_input_files({"name": "deck.xlsx", "mimeType": "text/plain", "buffer": data})


def test_a_deck_is_edited_on_a_phone_and_then_dealt(app):
    visitor = app("/deck")
    page, power = visitor.page, visitor.control("power")
    power.fill("۳۰")
    power.press("Enter")
    expect(page.locator(".stand-in")).to_have_count(0)
    power.fill("سی")
    power.blur()
    expect(page.get_by_role("alert")).to_contain_text("از ۱ تا ۹۹")
    expect(power).to_have_value("۳۰")
    assert visitor.flaws() == []

    visitor.tap("tab", "helpers")
    page.get_by_label("یک زال کمتر").click()
    expect(visitor.control("mend")).to_contain_text("۲۴ کمکی")
    assert visitor.flaws() == []
    visitor.tap("mend")
    expect(visitor.control("players", 8)).to_have_attribute("aria-pressed", "true")
    assert visitor.flaws() == []
    visitor.tap("undo")
    expect(visitor.control("mend")).to_have_count(0)

    page.reload()
    page.get_by_role("link", name="گام‌به‌گام", exact=True).click()
    expect(page.locator(".lead.iran .power")).to_have_text("۳۰")
    expect(page.locator(".stand-in")).to_have_count(0)
    expect(app(page.url.partition("#")[2]).page.get_by_role("alert")).to_contain_text("در این مرورگر نیست")


def test_a_file_is_loaded_and_can_be_taken_away_when_storage_is_full(app):
    visitor = app("/deck", PROJECTOR, prepare=lambda page: page.add_init_script(FULL_STORAGE))
    page, count = visitor.page, visitor.page.locator(".deck-summary h2")
    load(visitor, as_xlsx(rows()))
    expect(count).to_contain_text("۶۰ پهلوان")
    load(visitor, b"side,name,power\nirn,x,1")
    expect(page.locator(".deck-notice", has_text="سطر ۲")).to_contain_text("iran")
    expect(count).to_contain_text("۶۰ پهلوان")
    assert visitor.flaws() == []
    with page.expect_download() as download:
        page.locator("[role=alert]", has_text="ذخیره نمی‌کند").get_by_role("link").click()
    assert read_deck(download.value.path().read_bytes()) == read_deck(as_xlsx(rows()))


def test_a_served_deck_reaches_every_visitor(visit, tmp_path):
    file = tmp_path / "deck.csv"
    file.write_bytes(as_text(rows(), ";").encode("utf-16"))
    with karzar_serve(arguments=["--deck", file]) as server:
        visitor = visit(f"{server.url}#/step/karzar").ready()
        expect(visitor.page.locator(".lead.iran .power")).to_have_text("۹۰")
