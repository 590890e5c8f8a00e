"""What only the static site does: recordings, progress, installing and working offline."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from karzar_widgets import Stepper
from tests.support.browser import PLAIN_HTTP_HOST
from tests.support.site import export_site, hosted


@pytest.fixture
def host(site_folder):
    with hosted(site_folder) as running:
        yield running


def wait_for(visitor, mark):
    visitor.page.locator(f"html[{mark}]").wait_for(state="attached")
    return visitor


def test_recorded_screens_answer_before_python_comes_and_it_goes_on_from_there(host, visit):
    host.python_may_come.clear()
    visitor = visit(host.url).ready()
    visitor.page.locator('a[href="#/learn/karzar/quick"]').click()
    visitor.changing_sentence(lambda: visitor.tap("next"))
    visitor.tap("rule")
    expect(visitor.page.locator("[data-rule]").first).to_be_visible()
    visitor.page.goto(f"{host.url}#/step/karzar")
    expect(visitor.page.locator("[data-page]")).to_have_attribute("data-page", "/step/karzar")
    for _ in range(3):
        visitor.changing_sentence(lambda: visitor.tap("next"))
    assert visitor.sentence.text_content() == Stepper(step=3).sentence
    before = visitor.page.locator(".kz").first.inner_html()

    host.python_may_come.set()
    wait_for(visitor, "data-python")
    assert visitor.page.locator(".kz").first.inner_html() == before
    assert visitor.changing_sentence(lambda: visitor.tap("next")) == Stepper(step=4).sentence
    visitor.tap("home")
    expect(visitor.control("continue")).to_have_attribute("href", re.compile("quick.*at=1"))


def test_nothing_on_home_moves_when_python_brings_the_continue_link(host, visit):
    host.python_may_come.clear()
    visitor = visit(f"{host.url}#/learn/karzar/quick").ready()
    visitor.changing_sentence(lambda: visitor.tap("next"))
    visitor.tap("home")
    start = visitor.page.get_by_role("link", name="شروع کارزار")
    before = start.bounding_box()
    host.python_may_come.set()
    expect(visitor.control("continue")).to_be_visible(timeout=60_000)
    assert start.bounding_box() == before


def test_a_tap_that_was_not_recorded_shows_progress_and_counts_when_a_cut_download_recovers(host, visit):
    host.cut_once += ["pyodide.asm.wasm", "app.zip"]
    host.python_may_come.clear()
    visitor = visit(f"{host.url}#/step/karzar").ready()
    visitor.tap("open", "settings")
    expect(visitor.page.get_by_role("progressbar")).to_be_visible()
    host.python_may_come.set()
    expect(visitor.page.get_by_role("dialog")).to_be_visible(timeout=60_000)
    assert not host.cut_once


def test_without_a_secure_context_it_works_online_and_says_what_the_server_says(host, visit):
    url = host.url.replace("127.0.0.1", PLAIN_HTTP_HOST)
    visitor = visit(f"{url}#/room/1234", installs=True).ready()
    expect(visitor.page.locator("[data-page]")).to_contain_text("karzar serve")
    for game, seed in (("karzar", 1), ("karzar-two", 2), ("naro-sheriff", 3), ("naro-box", 2**64 - 1)):
        stepper = Stepper(game, seed=seed)
        for step in range(0, stepper.last_step + 1, stepper.last_step // 6):
            stepper.step = step
            visitor.page.goto(f"{url}#/step/{game}?seed={seed}&step={step}")
            expect(visitor.sentence).to_have_text(stepper.sentence)


def test_once_installed_it_referees_a_battle_and_draws_a_chart_with_no_network(host, visit):
    # The page itself never asks for the icon, so this cuts the install short.
    host.cut_once.append("icon-512")
    visitor = visit(host.url, installs=True).ready()
    expect(visitor.page.locator("#ready")).to_be_visible(timeout=90_000)
    assert not host.cut_once
    errors = visitor.context.new_cdp_session(visitor.page).send("Page.getAppManifest")["errors"]
    assert errors == []

    host.is_down = True
    visitor.page.goto("about:blank")
    visitor.page.goto(f"{host.url}#/referee?game=karzar")
    visitor.tap("hero", "iran:12")
    visitor.tap("hero", "turan:14")
    expect(visitor.page.locator("[data-result]")).to_contain_text(re.compile("توران.*۱۴"))
    visitor.page.goto(f"{host.url}#/step/naro-box?step=end")
    expect(visitor.page.locator("[data-figure] .main-svg").first).to_be_visible()


def test_a_new_export_replaces_the_old_cache_whole_and_keeps_the_learners_data(site_folder, visit, tmp_path):
    folder = shutil.copytree(site_folder, tmp_path / "site")
    (folder / "CNAME").write_text("ours")
    with hosted(folder) as host:
        visitor = wait_for(visit(f"{host.url}#/referee?game=karzar", installs=True), "data-offline")
        visitor.tap("hero", "iran:12")
        visitor.tap("hero", "turan:14")
        expect(visitor.page.locator("[data-result]")).to_contain_text("۱۴")
        old_build = visitor.page.locator("html").get_attribute("data-build")

        export_site(
            folder, "--deck", "tests/cases/decks/helper-sheet-skipped.xlsx", "--url", "https://x.test/a"
        )
        host.asked.clear()
        visitor.page.evaluate("navigator.serviceWorker.ready.then((worker) => void worker.update())")
        visitor.page.locator("#renewed button").first.click()
        expect(visitor.page.locator("html")).not_to_have_attribute("data-build", old_build)
        expect(visitor.page.locator("[data-result]")).to_contain_text("۱۴", timeout=60_000)
        kept = visitor.page.evaluate(KEPT)

    written = json.loads((folder / "karzar-site.json").read_text())["files"]
    assert kept == [sorted(host.url + name for name in written if name not in ONLINE_ONLY)]
    assert not [path for path in host.asked if "pyodide" in path]
    on_disk = {file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()}
    assert on_disk == {*written, "karzar-site.json", "CNAME"}
    assert 'property="og:image" content="https://x.test/a/preview.jpg"' in (folder / "index.html").read_text()


ONLINE_ONLY = ("sw.js", "preview.jpg", "licences.txt")
KEPT = """async () => Promise.all((await caches.keys()).map(async (name) =>
    (await (await caches.open(name)).keys()).map((request) => request.url).sort()))"""


def test_the_offline_cache_is_at_most_twelve_megabytes(site_folder):
    assert sum(file.stat().st_size for file in site_folder.rglob("*") if file.is_file()) <= 12_000_000
