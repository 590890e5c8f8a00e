"""The main screens in other and older engines, under a forced dark theme, and on paper."""

import pytest
from playwright.sync_api import expect

from tests.support.engines import ENGINES, chromium
from tests.support.servers import karzar_serve, wait_until
from tests.support.tab import fetch
from tests.support.visitor import OUT_OF_VIEW, PHONE, SENTENCE_AND_MAIN_BUTTON, SIDEWAYS

SCREENS = ("/", "/rules/karzar", "/lab/karzar", "/play", "/referee", "/score", "/lessons", "/learn/karzar")
LOOK = """() => ({
    isStyled: getComputedStyle(document.querySelector(".screen")).isolation === "isolate",
    hasEmblems: [...document.querySelectorAll("[data-art]")]
        .every((node) => getComputedStyle(node).backgroundImage.startsWith("url")),
    hasFont: [...document.fonts].some((face) => face.status === "loaded"),
    isUncovered: !!document.elementFromPoint(innerWidth / 2, innerHeight / 2).closest(".kz"),
    fitsAcross: document.documentElement.scrollWidth <= innerWidth,
})"""
SENTENCE = "() => document.querySelector('[data-narration]').textContent"
AS_IPHONE = """() => document.querySelectorAll("style").forEach((style) => {
    style.textContent = style.textContent.replace("-webkit-touch-callout", "display");
})"""


def show(engine, server, route):
    engine.open(f"{server.url}#{route}")
    engine.wait_for(f'[data-page="{route.partition("?")[0]}"]')


def step_on(engine):
    before = engine.run(SENTENCE)
    engine.run("() => document.querySelector('[data-action=next]').click()")
    wait_until(lambda: engine.run(SENTENCE) != before)


@pytest.mark.parametrize("name", ENGINES)
def test_the_main_screens_work(server, name):
    with ENGINES[name]() as engine:
        show(engine, server, "/")
        engine.resize(PHONE)
        engine.run("() => addEventListener('error', (event) => (window.failure = event.message))")
        wait_until(lambda: all(engine.run(LOOK).values()))
        for route in SCREENS:
            show(engine, server, route)
            assert [key for key, holds in engine.run(LOOK).items() if not holds] == [], route
        for game in ("karzar", "naro-box"):
            show(engine, server, f"/step/{game}?step=30")
            for size in (SIDEWAYS, PHONE):
                engine.resize(size)
                step_on(engine)
                assert engine.run(OUT_OF_VIEW, SENTENCE_AND_MAIN_BUTTON) == [], (game, size)
        show(engine, server, "/step/naro-sheriff?step=end")
        engine.wait_for(".plot .scatterlayer .trace")
        assert engine.run("() => window.failure") is None


def test_a_browser_that_is_too_old_says_so_and_holds_no_seat():
    with chromium(102) as engine, karzar_serve(arguments=["--classroom", "2"]) as server:
        for path in ("", "join", "no-such-page"):
            engine.open(server.url + path)
            wait_until(lambda: engine.run("() => document.readyState") == "complete")
            assert engine.run("() => document.body.innerText").startswith("مرورگرت قدیمی است")
        engine.open(server.url)
        engine.wait_for("#jupyter-config-data")
        kernel = engine.run("() => JSON.parse(window['jupyter-config-data'].textContent).kernelId")
        wait_until(lambda: fetch(server, f"/api/kernels/{kernel}").status == 404, 10)


def test_the_height_is_measured_where_no_unit_gives_it(app):
    before_108 = "CSS.supports = (...words) => !words.join().includes('dvh')"
    page = app("/", prepare=lambda page: page.add_init_script(before_108)).page
    expect(page.locator("body")).to_have_css("--kz-height", "560px")
    page.set_viewport_size(SIDEWAYS)
    expect(page.locator("body")).to_have_css("--kz-height", "320px")


def test_a_forced_dark_theme_changes_nothing(app):
    page = app("/step/naro-box?step=end").page
    page.locator(".plot .scatterlayer .trace").first.wait_for()
    light = page.screenshot()
    page.emulate_media(color_scheme="dark")
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert page.screenshot() == light
    page.add_style_tag(content=":root, .kz { color-scheme: normal !important }")
    assert page.screenshot() != light


def test_emblems_are_printed_though_backgrounds_are_not(app):
    page = app("/rules/karzar/aid").page
    whole = len(page.pdf(print_background=True))
    assert len(page.pdf()) == whole
    page.add_style_tag(content="* { print-color-adjust: economy !important }")
    assert len(page.pdf()) < whole


def test_only_an_iphone_is_told_that_it_forgets(app):
    visitor = app("/deck")
    note = visitor.page.locator(".safari-forgets")
    expect(note).to_have_count(0)
    visitor.control("power").fill("۳۰")
    visitor.control("power").press("Enter")
    expect(note).to_contain_text("یک هفته")
    expect(note).to_be_hidden()
    visitor.page.evaluate(AS_IPHONE)
    expect(note).to_be_visible()
