"""The one guard on taps: a tap belongs to the screen that it was made on."""

import re
from hashlib import blake2s
from typing import NamedTuple

from markupsafe import escape

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.ui.actions import attributes
from karzar_widgets.ui.page import Page


class Tap(NamedTuple):
    action: str
    # The control's `data-value`, if it has one.
    value: str | None
    # What was typed into the control, or the value of the one that it was dropped on.
    text: str | None
    # Of the frame that was showing when the finger came down.
    context: str


def context_of(page: Page) -> str:
    return blake2s(ascii((page.path, page.context)).encode(), digest_size=6).hexdigest()


def is_offered(tap: Tap, html: str) -> bool:
    """Whether the screen has such a control, enabled. An action can then trust its bound values."""
    tapped = re.escape(attributes(tap.action, tap.value)) + "(?! data-value=)"
    dragged = re.escape(f'data-drag="{tap.action}" data-drag-value="')
    if tap.text is not None and all(
        re.search(f'{dragged}{re.escape(escape(end))}"', html) for end in (tap.value, tap.text)
    ):
        return True
    for found in re.finditer(f"{tapped}[^>]*", html):
        tag = html[html.rfind("<", 0, found.start()) : found.end()]
        is_field = tag.startswith(("<input", "<select", "<textarea"))
        is_usable = not tag.startswith("<a ") and " disabled" not in re.sub('"[^"]*"', "", tag)
        if is_usable and is_field == (tap.text is not None):
            return True
    return False


class Guard:
    def __init__(self) -> None:
        self._last_taken: Tap | None = None

    def pass_on(self, tap: Tap, page: Page, html: str) -> None:
        """Lets `page`, which is drawn as `html`, take the tap if it still stands."""
        found = page.find_action(tap.action)
        if found is None:
            return
        _, action = found
        is_there = bool(page.tick_ms) if tap.action == "tick" else is_offered(tap, html)
        if is_there and (action.is_anytime or tap.context == context_of(page)):
            self._last_taken = self._last_taken if tap.action == "tick" else tap
            page.act(tap.action, *action.texts(tap.value or "", tap.text))
        # The second half of a double tap loses nothing.
        elif action.is_answer and tap != self._last_taken:
            page.problem = page.explain(Refusal("answer_lost"))
