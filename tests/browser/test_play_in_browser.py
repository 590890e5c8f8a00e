import json
import random

import nbformat
import pytest
from playwright.sync_api import expect

from karzar_widgets import referee
from tests.support.play import begun, play_until
from tests.support.servers import plain_voila
from tests.support.visitor import SIDEWAYS, SIZES

# A game has some hundreds of taps, so they are made in the page, each once the last is answered.
# Returns what was out of a phone's view when it was needed.
PLAY_TO_THE_END = """async () => {
    const screen = () => document.querySelector("[data-page]");
    const unseen = new Set();
    for (let taps = 0; screen().dataset.mode !== "end"; taps++) {
        const actions = "[data-action=move], [data-action=hold], [data-action=skip], [data-action=uncover]";
        const usable = `button:is(${actions}):enabled:not([aria-pressed=true])`;
        const buttons = [...screen().querySelectorAll(usable)];
        for (const node of [...buttons, screen().querySelector("[data-narration]")]) {
            const {left, right, bottom} = node.getBoundingClientRect();
            if (left < 0 || right > innerWidth || bottom > innerHeight) unseen.add(node.outerHTML);
        }
        await new Promise((answered) => {
            new MutationObserver((_, observer) => (observer.disconnect(), answered()))
                .observe(screen(), {attributes: true, childList: true, subtree: true});
            if (screen().dataset.mode !== "wait") buttons[taps % buttons.length].click();
        });
    }
    return [...unseen];
}"""


def saved(visitor):
    return json.loads(visitor.page.evaluate("localStorage['karzar:play']"))


def wait_for(visitor, mode):
    visitor.page.locator(f'[data-mode="{mode}"]').wait_for()


def resume(visitor, page):
    """Opens the game that `page` has saved."""
    visitor.page.evaluate("location.hash = '/'")
    visitor.page.locator('[data-page="/"]').wait_for()
    store = "text => { localStorage['karzar:play'] = text; location.hash = '/play' }"
    visitor.page.evaluate(store, page.shelf.storage.get("play"))
    visitor.page.locator("[data-mode]").wait_for()


def asked(game, kind, seats=None):
    page = begun(game, seats)
    assert play_until(page, random.Random(1), lambda question: question.kind == kind)
    return page


@pytest.mark.parametrize("game", ["karzar", "karzar-two", "naro-sheriff", "naro-box"])
def test_a_phone_plays_the_game_to_its_end(app, game):
    visitor = app("/play")
    visitor.tap("game", game)
    expect(visitor.control("game", game)).to_have_attribute("aria-pressed", "true")
    visitor.tap("start")
    visitor.page.locator("[data-mode]").wait_for()
    assert saved(visitor)["game"] == game
    # The same game from a known seed, so that a failure can be repeated.
    resume(visitor, begun(game, seed=987654321))
    assert visitor.page.evaluate(PLAY_TO_THE_END) == []
    assert saved(visitor)["seed"] not in visitor.page.url + visitor.page.content()

    visitor.page.locator(".plot svg").first.wait_for()
    expect(visitor.page.locator("[data-page] progress")).to_have_count(0)
    visitor.tap("menu")
    visitor.page.get_by_role("dialog").wait_for()
    assert visitor.out_of_view("[role=dialog]") == []
    visitor.page.keyboard.press("Escape")
    with visitor.page.expect_download() as download:
        visitor.tap("download")
    assert referee(download.value.path())["finished"]
    visitor.tap("replay")
    visitor.page.locator('[data-page="/play/replay"]').wait_for()
    visitor.tap("return")
    wait_for(visitor, "end")


def test_a_double_tap_makes_one_move_which_survives_a_reload_and_can_be_undone(app):
    visitor = app()
    resume(visitor, asked("naro-box", "card"))
    visitor.double_tap("move")
    # Answers come in order, so a second move would have been saved by the time that the menu opens.
    visitor.tap("menu")
    visitor.page.get_by_role("dialog").wait_for()
    visitor.page.reload()
    expect(visitor.sentence).to_contain_text("نشانه می‌گیری")
    assert [turn["turn"] for turn in saved(visitor)["moves"]] == ["card"]
    visitor.changing_sentence(lambda: visitor.tap("undo"))
    assert saved(visitor)["moves"] == []


def test_the_narration_runs_by_itself_up_to_the_next_question(app):
    visitor = app("/play")
    visitor.control("name-1").fill("آرزو")
    visitor.page.keyboard.press("Enter")
    wait_for(visitor, "ask")
    assert saved(visitor)["names"][0] == "آرزو"
    expect(visitor.sentence).to_contain_text("ایران یا توران")


@pytest.mark.parametrize("size", SIZES)
def test_no_screen_has_a_flaw(app, size):
    visitor = app("/play", SIZES[size])
    assert visitor.flaws() == []
    over = begun("naro-sheriff")
    play_until(over, random.Random(1))
    for page in (asked("karzar", "helper"), asked("karzar-two", "remove"), over, asked("naro-box", "aim")):
        resume(visitor, page)
        assert visitor.flaws() == []
    visitor.tap("coach")
    visitor.page.get_by_role("dialog").wait_for()
    assert visitor.flaws() == []
    resume(visitor, asked("karzar", "king", ["human"] * 3))
    assert visitor.flaws() == []
    visitor.changing_sentence(lambda: visitor.tap("back"))
    assert visitor.flaws() == []


def test_the_cover_can_be_lifted_on_a_sideways_phone(app):
    visitor = app("/", SIDEWAYS)
    resume(visitor, asked("karzar", "king", ["human"] * 3))
    assert visitor.out_of_view() == []


def test_play_works_alone_in_a_notebook(visit_voila, tmp_path):
    cell = nbformat.v4.new_code_cell('from karzar_widgets import Play\nPlay("naro-sheriff", seed=3)')
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(
        nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": kernel}), tmp_path / "a.ipynb"
    )
    with plain_voila(tmp_path / "a.ipynb") as server:
        visitor = visit_voila(server.url)
        visitor.page.evaluate(PLAY_TO_THE_END)
        visitor.tap("replay")
        visitor.tap("return")
        wait_for(visitor, "end")
        assert "#" not in visitor.page.url
        assert visitor.page.evaluate("localStorage['karzar:play']") is None
