"""Finds and starts Chromium. Run as a module, it says by its exit status whether that works."""

import os
import shutil

from playwright.sync_api import Browser, Playwright, sync_playwright

PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "chrome")
PLAIN_HTTP_HOST = "classroom.test"


def launch(playwright: Playwright) -> Browser:
    """Without a browser on PATH, Playwright's own is used."""
    program = os.environ.get("KARZAR_BROWSER") or next(filter(None, map(shutil.which, PROGRAMS)), None)
    rules = f"--host-resolver-rules=MAP {PLAIN_HTTP_HOST} 127.0.0.1"
    return playwright.chromium.launch(executable_path=program, args=[rules, "--no-proxy-server"])


if __name__ == "__main__":
    with sync_playwright() as driver:
        launch(driver).close()
