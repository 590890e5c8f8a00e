"""A move of a lesson's slider, until its chart is drawn, beside a click on default Voila's stock Button.

.venv/bin/python -m benchmarks.lesson_sliders
"""

import statistics
import tempfile
from pathlib import Path

import nbformat
from playwright.sync_api import Page, sync_playwright

from benchmarks.first_visit import BUTTON, measure
from tests.support.browser import launch
from tests.support.servers import karzar_serve, plain_voila

MOVES = 20
TARGET = 8
SLIDERS = {
    "deal": "marked",
    "mornings": "iran",
    "bullets": "clicks",
    "guns": "p",
    "duck": "p",
    "whose-side": "prior",
    "minority": "p",
}
# From the slider's event until the frame after Plotly has drawn the new figure.
MOVE = """([key, by]) => new Promise((done) => {
    const slider = document.querySelector(`[data-action=set][data-value=${key}]`), start = performance.now();
    document.querySelector("[data-figure]").once("plotly_afterplot", () =>
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start))));
    slider.stepUp(by);
    slider.dispatchEvent(new Event("input", {bubbles: true}));
})"""


def move_ms(page: Page, url: str, key: str) -> float:
    page.goto("about:blank")
    page.goto(url)
    page.locator("[data-figure] .main-svg").first.wait_for(timeout=60_000)
    moves = []
    for nth in range(MOVES):
        page.wait_for_timeout(150)
        moves.append(page.evaluate(MOVE, [key, (1, -1)[nth % 2]]))
    return float(statistics.median(moves))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        notebook = Path(folder, "button.ipynb")
        nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(BUTTON)]), notebook)
        browser = launch(playwright)
        with plain_voila(notebook) as voila, karzar_serve() as app:
            click_ms = measure(browser, voila.url, ".jupyter-button", ".jupyter-button").click_ms
            print(f"{'stock Button':13} {click_ms:5.1f} ms")
            page = browser.new_page(viewport={"width": 360, "height": 640})
            for lesson, key in SLIDERS.items():
                ours = move_ms(page, f"{app.url}#/lessons/{lesson}?step=explore", key)
                verdict = "met" if ours <= TARGET * click_ms else "MISSED"
                print(
                    f"{lesson:13} {ours:5.1f} ms, {ours / click_ms:.1f} times (at most {TARGET}): {verdict}"
                )


if __name__ == "__main__":
    main()
