"""A cold visit to the static site, beside default Voila showing one stock Button.

.venv/bin/python -m benchmarks.site
"""

import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil
from playwright.sync_api import Browser, sync_playwright

from benchmarks.first_visit import WHEN_PRESENT
from benchmarks.measuring import print_table, stock_button
from tests.support.browser import launch
from tests.support.site import export_site, hosted

VISITS = 3
SLOWDOWN = 4
TURN_SECONDS = 0.01
SCREENS = {
    "Home, recorded": "/",
    "Stepper, recorded": "/step/karzar",
    "Another deal": "/step/karzar?seed=7",
    "Lab": "/lab/karzar",
    "Referee": "/referee",
}


class Visit(NamedTuple):
    ready_ms: float
    megabytes: float
    tab_mebibytes: float


def renderers() -> list[psutil.Process]:
    """Of the browser that this process started."""
    found = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found += [child] * ("--type=renderer" in " ".join(child.cmdline()))
    return found


@contextmanager
def slowed(times: int) -> Iterator[None]:
    """Pauses the tabs' processes for most of the time. Chromium's own throttle does not reach a worker."""
    done, tabs = threading.Event(), renderers()

    def pause_in_turns() -> None:
        while times > 1 and not done.is_set():
            for turn, seconds in (("suspend", (times - 1) * TURN_SECONDS), ("resume", TURN_SECONDS)):
                for tab in tabs:
                    with suppress(psutil.Error):
                        getattr(tab, turn)()
                time.sleep(seconds)

    thread = threading.Thread(target=pause_in_turns)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def visit(browser: Browser, url: str, selector: str, slowdown: int) -> Visit:
    context = browser.new_context(viewport={"width": 360, "height": 560}, service_workers="block")
    page = context.new_page()
    network = context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.setBlockedURLs", {"urls": ["https://*"]})
    sizes: list[float] = []
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    page.goto(url, wait_until="commit")
    with slowed(slowdown):
        ready_ms = page.evaluate(WHEN_PRESENT, selector)
    memory = max(tab.memory_full_info().pss for tab in renderers()) / 2**20
    found = Visit(ready_ms, sum(sizes) / 1e6, memory)
    page.goto("about:blank")
    context.close()
    return found


def median_visit(browser: Browser, url: str, selector: str, slowdown: int) -> Visit:
    visits = [visit(browser, url, selector, slowdown) for _ in range(VISITS if slowdown == 1 else 1)]
    return Visit(*map(statistics.median, zip(*visits, strict=True)))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        export_site(folder)
        size = sum(file.stat().st_size for file in Path(folder).rglob("*") if file.is_file())
        browser = launch(playwright)
        with stock_button() as voila, hosted(folder) as site:
            stock = [median_visit(browser, voila.url, ".jupyter-button", times) for times in (1, SLOWDOWN)]
            rows = [["Default Voila's Button", *(f"{each.ready_ms / 1000:.2f} s" for each in stock), "", ""]]
            for name, route in SCREENS.items():
                ours = [median_visit(browser, f"{site.url}#{route}", "[data-page]", n) for n in (1, SLOWDOWN)]
                times = [
                    f"{each.ready_ms / 1000:.2f} s ({each.ready_ms / theirs.ready_ms:.2f})"
                    for each, theirs in zip(ours, stock, strict=True)
                ]
                # Only the page's own downloads are counted, and the worker fetches Python.
                fetched = f"{ours[0].megabytes:.2f}" if "recorded" in name else ""
                rows.append([name, *times, fetched, f"{ours[0].tab_mebibytes:.0f}"])
    print_table(["Screen", "Ready", f"Ready, {SLOWDOWN} times slower", "Fetched, MB", "Tab, MiB"], rows)
    print(f"The whole site is {size / 1e6:.1f} MB.")


if __name__ == "__main__":
    main()
