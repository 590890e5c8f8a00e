"""Whatever breaks, the page says so and comes back by itself to where it was."""

import os
import time
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.test_score_in_browser import field, fill_karzar, tap, write_karzar
from tests.support.cable import Cable
from tests.support.courses import exercise_route
from tests.support.play import begun
from tests.support.recovery import coming_back
from tests.support.servers import karzar_serve, with_faulty_screen

# The long cut outlasts the kernels, as two minutes do those whose sockets have closed.
IDLE_SECONDS = int(os.environ.get("KARZAR_TEST_IDLE_SECONDS", "15"))
CUT_SECONDS = int(os.environ.get("KARZAR_TEST_CUT_SECONDS", "18"))
# The banner may come and go between two looks from here.
NOTE_THE_BANNER = """new MutationObserver(() => {
    const banner = document.getElementById("offline");
    if (banner?.checkVisibility()) sessionStorage.said = banner.textContent;
}).observe(document, {subtree: true, attributeFilter: ["hidden"]})"""
PLACE = """() => [
    location.hash,
    document.querySelector("[data-page]").innerText,
    [...document.querySelectorAll("[data-page] input")].map((input) => input.value),
]"""
# A chart is drawn after the page.
IS_BACK = """() => document.querySelector("[data-page]") && document.getElementById("offline").hidden
    && [...document.querySelectorAll("[data-figure]")].every((node) => node.querySelector(".main-svg"))"""


def in_a_game(visitor):
    saved = begun("naro-box").shelf.storage.get("play")
    visitor.page.evaluate("text => { localStorage['karzar:play'] = text; location.hash = '/play' }", saved)
    visitor.page.locator("[data-mode=ask]").wait_for()
    visitor.changing_sentence(lambda: visitor.tap("move"))
    visitor.page.locator("[data-mode=ask]").wait_for()
    return "menu"


def in_a_chapter(visitor):
    visitor.page.evaluate("route => location.hash = route", exercise_route("karzar", "ties", "next-up"))
    visitor.tap("answer", "iran")
    visitor.page.locator("[data-verdict=right]").wait_for()
    visitor.changing_sentence(lambda: visitor.tap("next"))
    return "back"


def in_a_lesson(visitor):
    visitor.page.evaluate("location.hash = '/lessons/guns'")
    visitor.tap("next")
    visitor.tap("guess")
    visitor.tap("next")
    visitor.tap("deal")
    expect(visitor.page.locator(".so-far li")).to_have_count(1)
    return "deal"


def in_a_score_sheet(visitor):
    page = visitor.page
    page.evaluate("location.hash = '/score'")
    tap(page, "edit")
    tap(page, "set", "players", "3")
    field(page, "name0").fill("سارا")
    tap(page, "save")
    write_karzar(page, "۵", "۳")
    fill_karzar(page, "۱", "۷")
    return "save"


SCREENS = (in_a_game, in_a_chapter, in_a_lesson, in_a_score_sheet)


def test_four_screens_come_back_from_every_fault(visit):
    """One test, since the four visitors and their server take longer to set up than to break."""

    def all_say_so():
        for page in pages:
            page.wait_for_function("sessionStorage.said?.includes('ارتباط قطع شده')")

    def all_come_back(fault):
        for page, place in zip(pages, places, strict=True):
            page.wait_for_function(IS_BACK)
            assert page.evaluate(PLACE) == place, fault
            page.evaluate("delete sessionStorage.said")

    arguments = ["--idle-seconds", IDLE_SECONDS, "--cap", len(SCREENS)]
    with ExitStack() as stack:
        server = stack.enter_context(karzar_serve(arguments=arguments))
        cable = stack.enter_context(Cable(server.port))
        visitors = [
            visit(cable.url, prepare=lambda page: page.add_init_script(NOTE_THE_BANNER)).ready()
            for _ in SCREENS
        ]
        next_actions = [go(visitor) for go, visitor in zip(SCREENS, visitors, strict=True)]
        pages = [visitor.page for visitor in visitors]
        places = [page.evaluate(PLACE) for page in pages]
        assert not any(page.evaluate("sessionStorage.removeItem('said')") for page in pages)

        for kernel in server.kernels():
            kernel.kill()
        all_say_so()
        all_come_back("killed kernels")

        server.process.terminate()
        all_say_so()
        server.process.wait()
        server = stack.enter_context(karzar_serve(server.port, arguments=arguments))
        all_come_back("a restarted server")

        for seconds in (0, CUT_SECONDS):
            cable.is_cut = True
            all_say_so()
            time.sleep(seconds)
            cable.is_cut = False
            all_come_back(f"a cut of {seconds} s more")

        for visitor, action, place in zip(visitors, next_actions, places, strict=True):
            visitor.tap(action)
            visitor.page.wait_for_function(
                f"place => JSON.stringify(({PLACE})()) != JSON.stringify(place)", arg=place
            )
        assert "Traceback" not in server.log.read_text()


def test_what_is_typed_as_the_link_or_the_kernel_fails_is_not_lost(visit):
    def comes_back():
        page.wait_for_function("sessionStorage.said")
        cable.is_cut = False
        page.wait_for_function(IS_BACK)
        page.evaluate("delete sessionStorage.said")

    with karzar_serve() as server, Cable(server.port) as cable:
        page = visit(cable.url, prepare=lambda page: page.add_init_script(NOTE_THE_BANNER)).ready().page
        page.evaluate("location.hash = '/score'")
        tap(page, "edit")
        field(page, "name0").wait_for()
        cable.is_cut = True
        field(page, "name0").fill("Sara")
        field(page, "name1").fill("Ni")
        comes_back()
        page.wait_for_url("**name0=Sara&name1=Ni")
        page.keyboard.type("ma")
        page.wait_for_url("**name1=Nima")

        (kernel,) = server.kernels()
        kernel.suspend()
        field(page, "name2").fill("Lei")
        kernel.kill()
        comes_back()
        page.wait_for_url("**name2=Lei")
        page.keyboard.type("la")
        tap(page, "save")
        page.wait_for_function("location.hash.indexOf('edit=') < 0")
        for name in ("Sara", "Nima", "Leila"):
            expect(page.locator("[data-page]")).to_contain_text(name)

        # This form is kept neither in the link nor in the storage.
        page.evaluate("location.hash = '/play'")
        name = page.locator("[data-action=name-1]")
        name.fill("Sara")
        page.locator("[data-action=name-2]").fill("Nima")
        expect(name).to_have_attribute("value", "Sara")
        server.kernels()[0].kill()
        comes_back()
        expect(name).to_have_attribute("value", "Sara")


def test_a_page_whose_kernel_died_comes_back_without_waiting_for_a_timer(visit):
    with karzar_serve() as server:
        route = f"{server.url}#/step/karzar?seed=7&step=20"
        visitor = visit(route, prepare=lambda page: page.add_init_script("setInterval = () => 0")).ready()
        sentence = visitor.changing_sentence(lambda: visitor.tap("next"))
        with coming_back(visitor):
            server.kernels()[0].kill()
        assert visitor.sentence.text_content() == sentence


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    switch = tmp_path_factory.mktemp("faulty") / "broken"
    with karzar_serve(env=with_faulty_screen(FAULTY_WHILE_THIS_EXISTS=switch)) as server:
        yield server, switch


def test_an_exception_gets_a_persian_message_and_a_way_on(visit, faulty):
    server, _ = faulty
    visitor = visit(f"{server.url}#/faulty").ready()
    page = visitor.page
    visitor.tap("raise")
    expect(page.locator(".problem")).to_contain_text("ایراد از ماست")
    assert visitor.flaws() == []
    visitor.tap("reopen")
    expect(visitor.control("raise")).to_be_visible()
    for route in ("/faulty?in=opening", "/faulty?in=rendering"):
        page.evaluate("route => location.hash = route", route)
        expect(page.locator(".problem")).to_contain_text("ایراد از ماست")
        assert page.url.endswith(route) and "only-for-the-log" not in page.content()
        visitor.tap("home")
        page.locator('[data-page="/"]').wait_for()
    assert server.log.read_text().count("ValueError: only-for-the-log") == 3


def test_an_app_that_cannot_start_says_so_and_can_be_tried_again(visit, faulty):
    server, switch = faulty
    switch.touch()
    visitor = visit(f"{server.url}#/rules/naro")
    expect(visitor.page.locator("#failed")).to_contain_text("برنامه بالا نیامد")
    assert "only-for-the-log" not in visitor.page.content()
    assert "The app did not start for a visitor" in server.log.read_text()
    switch.unlink()
    visitor.page.get_by_role("button", name="دوباره امتحان کن").click()
    visitor.page.locator('[data-page="/rules/naro"]').wait_for()


def test_a_browser_whose_storage_is_stuffed_still_gets_in(app):
    stuff = """if (location.port) {
        for (const key of ["play", "a", "b"]) localStorage[`karzar:${key}`] = "\\u0001".repeat(1_500_000);
        for (let key = 0; key < 2000; key++) localStorage[`karzar:z${key}`] = "x";
    }"""
    visitor = app("/step/karzar", prepare=lambda page: page.add_init_script(stuff))
    visitor.changing_sentence(lambda: visitor.tap("next"))
