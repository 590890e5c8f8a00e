"""One person at a browser."""

from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from karzar_widgets.ui.actions import packed, written

PHONE = {"width": 360, "height": 560}
SIDEWAYS = {"width": 640, "height": 320}
PROJECTOR = {"width": 1280, "height": 720}
SIZES = {"phone": PHONE, "projector": PROJECTOR}
SMALL_TARGETS = """() => [...document.querySelectorAll(".kz :is(a, button, input):not([inert] *)")]
    .filter((node) => node.checkVisibility() && !node.closest("p"))
    .filter((node) => node.offsetHeight < 44 || node.offsetWidth < (node.matches(".arch") ? 38 : 44))
    .map((node) => node.outerHTML.slice(0, 120))"""
# Each of the selectors must match something that is shown, wholly in the window and under nothing else.
OUT_OF_VIEW = """(selectors) => selectors.filter((selector) => {
    const shown = [...document.querySelectorAll(selector)]
        .filter((node) => node.getClientRects().length && !node.closest("[inert]"));
    return !shown.length || shown.some((node) => {
        const {left, right, top, bottom} = node.getBoundingClientRect();
        const isOnTop = (y) => node.contains(document.elementFromPoint((left + right) / 2, y));
        const isInside = left > -1 && top > -1 && right < innerWidth + 1 && bottom < innerHeight + 1;
        return !(isInside && isOnTop(top + 2) && isOnTop(bottom - 2));
    });
})"""
SENTENCE_AND_MAIN_BUTTON = ("[data-narration]", ".btn.go")
# The rest of axe's report is large, and slow to bring over.
VIOLATIONS = "axe.run({resultTypes: ['violations']}).then((report) => report.violations)"
TAP_AGAIN_ON_CHANGE = """() => {
    window.hasTappedAgain = false;
    addEventListener("click", ({clientX, clientY}) => new MutationObserver((_, observer) => {
        observer.disconnect();
        const under = document.elementFromPoint(clientX, clientY);
        under.dispatchEvent(new PointerEvent("pointerdown", {bubbles: true}));
        under.dispatchEvent(new MouseEvent("click", {bubbles: true, detail: 2, clientX, clientY}));
        window.hasTappedAgain = true;
    }).observe(document.querySelector(".kz"), {childList: true, characterData: true, subtree: true}),
    {capture: true, once: true});
}"""


def wait_for_answer(page):
    """Or what a test reads next could still be the old screen."""
    page.wait_for_function("() => !document.querySelector('[data-unanswered]')", polling=10)


class Visitor:
    def __init__(self, browser, url, size, motion="reduce", is_ours=True, prepare=None, installs=False):
        """`is_ours` is false in Voila's or JupyterLab's own front end, for whose errors we do not answer."""
        self.host = urlsplit(url).netloc
        self.is_ours = is_ours
        self.errors, self.requests = [], []
        workers = "allow" if installs else "block"
        self.context = browser.new_context(viewport=size, reduced_motion=motion, service_workers=workers)
        self.context.set_default_timeout(60_000)
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        if prepare:
            prepare(self.page)
        self.page.goto(url, wait_until="commit")
        self.sentence = self.page.locator("[data-narration]")

    def ready(self):
        self.page.locator("[data-page]").first.wait_for()
        return self

    def control(self, action, *values):
        value = packed([written(each) for each in values if each is not None])
        chosen = "" if value is None else f"[data-value='{value}']"
        return self.page.locator(f'[data-action="{action}"]{chosen}:not([inert] *):visible').first

    def tap(self, action, *values):
        self.control(action, *values).click()
        wait_for_answer(self.page)

    def double_tap(self, action, *values):
        """The second tap comes at the worst moment: just as the next screen appears under the finger."""
        control = self.control(action, *values)
        control.hover()
        self.page.evaluate(TAP_AGAIN_ON_CHANGE)
        control.click()
        self.page.wait_for_function("window.hasTappedAgain")

    def changing_sentence(self, act):
        before = self.sentence.text_content()
        act()
        expect(self.sentence).not_to_have_text(before)
        return self.sentence.text_content()

    def out_of_view(self, *selectors):
        """Those that take scrolling to see; by default, of the sentence and the main button."""
        return self.page.evaluate(OUT_OF_VIEW, list(selectors or SENTENCE_AND_MAIN_BUTTON))

    def flaws(self):
        """Sideways scroll, targets under 44 px, and whatever axe finds serious."""
        found = self.page.evaluate(SMALL_TARGETS)
        if self.page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            found.append("scrolls sideways")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        violations = self.page.evaluate(VIOLATIONS)
        serious = [each for each in violations if each["impact"] in ("serious", "critical")]
        return found + [(each["id"], node["html"][:160]) for each in serious for node in each["nodes"]]

    def faults(self):
        outside = [
            url for url in self.requests if url.startswith("http") and urlsplit(url).netloc != self.host
        ]
        return self.errors + outside if self.is_ours else []

    def leave(self):
        for page in self.context.pages:
            page.goto("about:blank")
        self.context.close()
