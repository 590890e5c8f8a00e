"""A first visit to the stepper, and a step, beside default Voila showing one stock Button.

.venv/bin/python -m benchmarks.first_visit
"""

import statistics
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from playwright.sync_api import Browser, sync_playwright

from tests.support.browser import launch
from tests.support.servers import karzar_serve, plain_voila

VISITS = 5
CLICKS = 40
TARGETS = {"ready": 0.4, "megabytes": 0.3, "click": 4.0}
BUTTON = """
import ipywidgets
button = ipywidgets.Button(description="0")
button.on_click(lambda _: setattr(button, "description", str(int(button.description) + 1)))
button
"""
WHEN_PRESENT = """(selector) => new Promise((done) => {
    const look = () => (document.querySelector(selector) ? done(performance.now()) : setTimeout(look, 5));
    look();
})"""
# From the click until the frame that shows the change has been drawn.
CLICK = """([button, watched]) => new Promise((done) => {
    const text = () => document.querySelector(watched).textContent;
    const before = text(), start = performance.now();
    const observer = new MutationObserver(() => {
        if (text() === before) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    });
    observer.observe(document.body, {subtree: true, childList: true, characterData: true});
    document.querySelector(button).click();
})"""


class Visit(NamedTuple):
    ready_ms: float
    megabytes: float
    click_ms: float


def measure(browser: Browser, url: str, button: str, watched: str) -> Visit:
    context = browser.new_context(viewport={"width": 360, "height": 640})
    page = context.new_page()
    sizes: list[float] = []

    def count_frame(event: Any) -> None:
        # Uncompressed, and so an upper bound. A binary frame is reported in base64.
        frame = event["response"]
        sizes.append(
            len(frame["payloadData"]) * 0.75 if frame["opcode"] == 2 else len(frame["payloadData"].encode())
        )

    network = context.new_cdp_session(page)
    network.send("Network.enable")
    # Voila's own template asks a CDN for two stylesheets; blocking them only makes the baseline faster.
    network.send("Network.setBlockedURLs", {"urls": ["https://*"]})
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.on("Network.webSocketFrameReceived", count_frame)
    page.goto(url, wait_until="commit")
    ready_ms = page.evaluate(WHEN_PRESENT, button)
    megabytes = sum(sizes) / 1e6
    page.wait_for_timeout(1000)
    clicks = []
    for _ in range(CLICKS):
        clicks.append(page.evaluate(CLICK, [button, watched]))
        page.wait_for_timeout(150)
    page.goto("about:blank")
    context.close()
    return Visit(ready_ms, megabytes, statistics.median(clicks))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        notebook = Path(folder, "button.ipynb")
        nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(BUTTON)]), notebook)
        browser = launch(playwright)
        with plain_voila(notebook) as voila, karzar_serve() as app:
            stock, stepper = [], []
            for _ in range(VISITS):
                stock.append(measure(browser, voila.url, ".jupyter-button", ".jupyter-button"))
                stepper.append(
                    measure(browser, f"{app.url}#/step/karzar", "[data-action=next]", "[data-narration]")
                )
    theirs, ours = (Visit(*map(statistics.median, zip(*visits, strict=True))) for visits in (stock, stepper))
    for name, visit in (("stock Button", theirs), ("stepper", ours)):
        print("{:13} ready {:5.0f} ms, {:5.2f} MB, click {:4.1f} ms".format(name, *visit))
    found = {
        "ready": ours.ready_ms / theirs.ready_ms,
        "megabytes": ours.megabytes,
        "click": ours.click_ms / theirs.click_ms,
    }
    for name, target in TARGETS.items():
        print(
            f"{name:10} {found[name]:.2f} (at most {target}): {'met' if found[name] <= target else 'MISSED'}"
        )


if __name__ == "__main__":
    main()
