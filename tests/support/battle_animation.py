"""Run as a module, it renews `docs/battle.gif` from an exported battle. It needs `pip install pillow`."""

import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.browser import launch
from tests.support.servers import ROOT

BATTLE = "/lab/karzar?v=1&battles=i6.t16_i9_i12.t14.akvan.dragon.zal.simorgh&step=13"
STEPS = 5
WINDOW = {"width": 640, "height": 320}
MOMENTS_MS = (120, 240, 360, 480, 600, 720, 1200)
MOVING_MS, STILL_MS = 120, 2200
NEXT = """() => {
  document.querySelector("[data-action=next]").click();
  return new Promise((done) => requestAnimationFrame(() => done(window.moves = document.getAnimations())));
}"""
SEEK = "(ms) => moves.forEach((move) => { move.pause(); move.currentTime = ms; })"


def frames(page):
    """Each picture, and how long it shows."""

    def frame(ms):
        return Image.open(BytesIO(page.screenshot())).convert("RGB"), ms

    page.wait_for_selector(".ladder")
    page.evaluate("document.fonts.ready")
    yield frame(STILL_MS)
    for _ in range(STEPS):
        page.evaluate(NEXT)
        for ms in MOMENTS_MS:
            page.evaluate(SEEK, ms)
            yield frame(STILL_MS if ms == MOMENTS_MS[-1] else MOVING_MS)
        page.evaluate("moves.forEach((move) => move.finish())")


def renew(folder):
    exported = folder / "battle.html"
    subprocess.run([sys.executable, "-m", "karzar_widgets", "export", "page", BATTLE, exported], check=True)
    with sync_playwright() as driver:
        page = launch(driver).new_page(viewport=WINDOW)
        page.goto(exported.as_uri())
        pictures, durations = zip(*frames(page), strict=True)
    # With one palette for all, a frame stores only what has changed.
    size = WINDOW["width"], WINDOW["height"] * len(pictures)
    strip = Image.frombytes("RGB", size, b"".join(picture.tobytes() for picture in pictures))
    palette = strip.quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    first.save(ROOT / "docs/battle.gif", save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        renew(Path(scratch))
