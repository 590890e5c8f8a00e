"""The stepper, in a real browser against `karzar serve`."""

import re

import pytest
from playwright.sync_api import expect

from karzar_widgets.games.catalog import GAMES
from karzar_widgets.pages.routes import open_route
from tests.support.browser import PLAIN_HTTP_HOST
from tests.support.visitor import OUT_OF_VIEW, PHONE, PROJECTOR, SENTENCE_AND_MAIN_BUTTON, SIDEWAYS, SIZES

WALKED_SIZES = SIZES | {"sideways": SIDEWAYS}
WALK = """async (wanted) => {
    const outOfView = OUT_OF_VIEW;
    const find = (selector) => document.querySelector(selector), seen = [];
    for (;;) {
        const sentence = find("[data-narration]"), next = find("[data-action=next]");
        const text = sentence.textContent;
        const inView = !outOfView(wanted).length;
        seen.push([text, inView && document.documentElement.scrollWidth <= innerWidth]);
        if (next.disabled) return seen;
        next.click();
        while (find("[data-narration]").textContent === text) await new Promise(setTimeout);
    }
}""".replace("OUT_OF_VIEW", OUT_OF_VIEW)


@pytest.mark.parametrize("size", WALKED_SIZES)
@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_is_walked_with_the_sentence_and_the_button_in_view(app, game, size):
    route = f"/step/{game}" + ("" if size == "projector" else f"?players={GAMES[game].player_counts[-1]}")
    visitor, story = app(route, WALKED_SIZES[size]), open_route(route).story
    expect(visitor.control("back")).to_be_disabled()
    seen = visitor.page.evaluate(WALK, SENTENCE_AND_MAIN_BUTTON)
    told = [story.narrator.sentence(step).striptags().split() for step in story.steps]
    assert [text.split() for text, _ in seen] == told
    assert [text for text, fits in seen if not fits] == []
    expect(visitor.page.locator(".plot .scatterlayer .trace")).to_have_count(len(story.names))
    assert sum("plotly" in url for url in visitor.requests) == 1


def test_home_leads_to_a_game_and_the_back_button_returns(app):
    visitor = app("/")
    visitor.page.get_by_role("link", name="بازی گام‌به‌گام: کارزار").click()
    visitor.changing_sentence(lambda: visitor.tap("next"))
    assert not [url for url in visitor.requests if "plotly" in url]
    visitor.page.go_back()
    expect(visitor.page.locator("[data-page]")).to_have_attribute("data-page", "/")
    visitor.page.go_forward()
    expect(visitor.page).to_have_url(re.compile("step=1$"))


def test_keys_the_scrubber_and_the_arches_move_and_a_reload_keeps_the_step(app):
    visitor = app("/step/karzar?seed=31", PROJECTOR)
    page, first = visitor.page, visitor.sentence.text_content()
    visitor.changing_sentence(lambda: page.keyboard.press("ArrowLeft"))
    assert visitor.changing_sentence(lambda: page.keyboard.press("ArrowRight")) == first
    assert "رزم ۴" in visitor.changing_sentence(page.locator(".arch").nth(3).click)
    here = visitor.changing_sentence(page.locator(".scrub input").click)
    page.reload()
    expect(visitor.sentence).to_have_text(here)


def test_the_card_menu_jumps_to_each_helper(app):
    visitor = app("/step/karzar")
    for kind in ("akvan", "mobed", "witch", "dragon", "zal", "rameshgar", "simorgh", "bazur"):
        visitor.tap("open", "cards")
        card = visitor.page.locator(f"[data-card={kind}]")
        name = card.inner_text().strip()
        card.click()
        expect(visitor.page.locator(".rung.focus")).to_contain_text(name)
        expect(visitor.sentence).to_contain_text(name)


def test_a_what_if_stands_beside_the_real_result(app):
    route = "/step/karzar?seed=31&step=30"
    fork = next(
        fork
        for fork in open_route(route).forks().values()
        if fork.here.real.winner != fork.here.imagined.winner
    )
    visitor = app(route)
    visitor.tap("open", "what-if")
    visitor.page.locator(f"[role=dialog] [data-value={fork.kind}]").click()
    for which, arch in (("real", fork.here.real), ("imagined", fork.here.imagined)):
        expect(visitor.page.locator(f"[data-outcome={which}]")).to_have_class(
            f"outcome {arch.winner or 'nobody'}"
        )
    expect(visitor.control("next")).to_be_in_viewport(ratio=1)
    visitor.tap("real")
    expect(visitor.page.locator("[data-outcome]")).to_have_count(0)


def test_the_settings_reach_the_address_and_a_new_deal_can_be_undone(app):
    visitor = app("/step/naro-sheriff?seed=5")
    page = visitor.page
    visitor.tap("open", "settings")
    for tap, key in (
        (("players", 7), "players=7"),
        (("seat", 2), "seat=2"),
        (("ruling", "target", "none"), "target=none"),
    ):
        visitor.tap(*tap)
        expect(page).to_have_url(re.compile(key))
    visitor.tap("new-deal")
    expect(page).not_to_have_url(re.compile("seed=5&"))
    page.go_back()
    expect(page).to_have_url(re.compile("players=7&seed=5&target=none&seat=2"))


def test_a_sheet_takes_the_focus_and_escape_gives_the_focus_back(app):
    visitor = app("/step/naro-box?step=8", PROJECTOR)
    visitor.tap("open", "settings")
    expect(visitor.page.get_by_role("dialog")).to_be_focused()
    visitor.page.keyboard.press("Escape")
    expect(visitor.control("open", "settings")).to_be_focused()


def test_autoplay_goes_on_by_itself_until_it_is_stopped(app):
    visitor = app("/step/karzar-two")
    visitor.tap("autoplay")
    expect(visitor.page).to_have_url(re.compile("step=[2-9]"))
    visitor.tap("autoplay")
    expect(visitor.control("autoplay")).to_have_attribute("aria-pressed", "false")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_cards_move_unless_motion_is_unwanted(app, motion, moves):
    visitor = app("/step/karzar?step=1", motion=motion)
    visitor.page.evaluate(
        "() => { Element.prototype.animate = () => { window.moved = true; return new Animation(); }; }"
    )
    visitor.changing_sentence(lambda: visitor.tap("next"))
    assert visitor.page.evaluate("Boolean(window.moved)") is moves


def test_a_chart_answers_a_hover_in_persian(app):
    page = app("/step/karzar?step=end", PROJECTOR).page
    page.locator(".plot .scatterlayer .point").last.hover(force=True)
    expect(page.locator(".hovertext")).to_contain_text(re.compile("کارزار [۰-۹]: [۰-۹]+"))
    expect(page.locator(".plot .barlayer .trace").first).to_be_attached()


@pytest.mark.parametrize("size", SIZES)
def test_every_screen_is_fit_for_touch_and_for_a_screen_reader(app, size):
    visitor = app("/", SIZES[size])
    assert visitor.flaws() == []
    routes = [f"/step/karzar?{keys}" for keys in ("step=4&seat=2", "step=45", "step=45&if=zal", "step=end")]
    routes += ["/step/karzar-two?step=9", "/step/naro-sheriff?step=12", "/nowhere", "/step/naro-box?step=56"]
    for route in routes:
        visitor.page.evaluate(
            "(route) => { document.querySelector('[data-page]').dataset.page = ''; location.hash = route; }",
            route,
        )
        expect(visitor.page.locator("[data-page]")).to_have_attribute("data-page", route.partition("?")[0])
        assert visitor.flaws() == [], route
    for sheet in ("places", "cards", "settings"):
        visitor.tap("open", sheet)
        expect(visitor.page.get_by_role("dialog")).to_be_visible()
        assert visitor.flaws() == [], sheet
        visitor.page.keyboard.press("Escape")


def test_the_app_works_over_plain_http(server, visit):
    visitor = visit(f"http://{PLAIN_HTTP_HOST}:{server.port}/#/step/naro-box?step=end", PHONE).ready()
    assert visitor.page.evaluate("isSecureContext") is False
    expect(visitor.page.locator(".plot .scatterlayer .trace")).to_have_count(5)
    assert visitor.page.evaluate("[...document.fonts].map((face) => face.status)") == ["loaded"] * 2
    visitor.changing_sentence(lambda: visitor.tap("back"))
