"""A lesson's chart following a slider, beside a click on a stock Button in default Voila.

.venv/bin/python -m benchmarks.lesson_slider
.venv/bin/python -m benchmarks.lesson_slider --lesson guns --moves 3
"""

import statistics

import click
from playwright.sync_api import Browser, sync_playwright

from benchmarks.first_visit import measure
from benchmarks.measuring import print_table, stock_button, verdict
from karzar_widgets.lessons.catalogue import ORDER
from tests.support.browser import launch
from tests.support.servers import karzar_serve

TARGET = 8
DRAGS = 3
# That lesson has cards to order, and no slider.
LESSONS = [id for id in ORDER if id != "plans"]
FIRST_SLIDER = "input[type=range]:enabled"
# Its first slider, the number of players, often leaves the chart as it is.
OTHER_SLIDERS = {"minority": "input[type=range][id$=-set-p]"}
# Moves the slider once a frame, and times its last move until the last drawing is on the screen.
MOVE = """async ([selector, path]) => {
    const frame = () => new Promise(requestAnimationFrame);
    const plots = document.querySelectorAll(".js-plotly-plot");
    let moved = 0, drawn = 0;
    const note = () => frame().then(() => setTimeout(() => (drawn = performance.now())));
    plots.forEach((plot) => plot.on("plotly_react", note));
    for (const position of path) {
        if (moved) await frame();
        const slider = document.querySelector(selector);
        moved = performance.now();
        slider.value = position;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
    }
    const isSettled = () => performance.now() - Math.max(moved, drawn) > (drawn > moved ? 400 : 5000);
    while (!isSettled()) await new Promise((done) => setTimeout(done, 100));
    plots.forEach((plot) => plot.removeListener("plotly_react", note));
    if (drawn < moved) throw new Error("The chart did not follow the slider.");
    return drawn - moved;
}"""


def follow(browser: Browser, url: str, lesson: str, moves: int) -> tuple[float, float]:
    """The median wait after one move, and after the last move of a drag."""
    page = browser.new_page(viewport={"width": 360, "height": 640})
    page.set_default_timeout(120_000)
    page.goto(f"{url}#/lessons/{lesson}?step=explore")
    slider = OTHER_SLIDERS.get(lesson, FIRST_SLIDER)
    page.locator(".js-plotly-plot").first.wait_for()
    page.wait_for_timeout(1000)
    low, high, here = page.locator(slider).first.evaluate(
        "(slider) => [+slider.min, +slider.max, +slider.value]"
    )
    there = here + 1 if here < high else here - 1
    single = [page.evaluate(MOVE, [slider, [(there, here)[turn % 2]]]) for turn in range(moves)]
    far = high if high - here > here - low else low
    out = [round(here + (far - here) * turn / 30) for turn in range(31)]
    # A real drag fires no event while the slider stays on one notch.
    paths = [list(dict.fromkeys(out if turn % 2 == 0 else out[::-1]))[1:] for turn in range(DRAGS)]
    if moves % 2:
        page.evaluate(MOVE, [slider, [here]])
    dragged = [page.evaluate(MOVE, [slider, path]) for path in paths]
    page.goto("about:blank")
    page.close()
    return statistics.median(single), statistics.median(dragged)


@click.command(help=__doc__)
@click.option("--lesson", type=click.Choice(LESSONS), multiple=True, help="Only these.")
@click.option("--moves", type=click.IntRange(1, 100), default=10, show_default=True)
def main(lesson: tuple[str, ...], moves: int) -> None:
    with stock_button() as voila, karzar_serve() as app, sync_playwright() as playwright:
        browser = launch(playwright)

        def click_ms() -> float:
            return measure(browser, voila.url, ".jupyter-button", ".jupyter-button").click_ms

        before = click_ms()
        waits = {id: follow(browser, app.url, id, moves) for id in lesson or LESSONS}
        stock = (before + click_ms()) / 2
    rows = [["Default Voila, a stock Button's click", f"{stock:.1f} ms", "1", ""]]
    for id, (single, dragged) in waits.items():
        ratio = f"{single / stock:.1f} ({verdict(single / stock, TARGET)})"
        rows.append([f"`{id}`", f"{single:.0f} ms", ratio, f"{dragged:.0f} ms"])
    print_table(["", "One move", "Ratio", "After a drag's last move"], rows)


if __name__ == "__main__":
    main()
