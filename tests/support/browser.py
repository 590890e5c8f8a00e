"""Finds and starts Chromium. Run as a module, it says by its exit status whether that works."""

import os
import shutil

from playwright.sync_api import Browser, Playwright, sync_playwright

PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "chrome")
PLAIN_HTTP_HOST = "classroom.test"

# The address bar's pop-ups cost each new profile 0.7 s of CPU. This list replaces Playwright's, so the
# features that would change how a page loads are named again.
FEATURES_OFF = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,"
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,"
    "PreconnectToSearch,SuppressFullscreenFromUnfocusedView,LensOverlay"
)


def launch(playwright: Playwright) -> Browser:
    """Without a browser on PATH, Playwright's own is used."""
    program = os.environ.get("KARZAR_BROWSER") or next(filter(None, map(shutil.which, PROGRAMS)), None)
    rules = f"--host-resolver-rules=MAP {PLAIN_HTTP_HOST} 127.0.0.1"
    switches = [rules, "--no-proxy-server", f"--disable-features={FEATURES_OFF}"]
    return playwright.chromium.launch(executable_path=program, args=switches)


if __name__ == "__main__":
    with sync_playwright() as driver:
        launch(driver).close()
