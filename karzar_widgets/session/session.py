"""Takes one request at a time, and gives the frame that answers it."""

import re
import sys
import traceback
from collections.abc import Callable, Mapping
from copy import copy
from typing import Any, ClassVar

from markupsafe import escape

from karzar_widgets.pages.problem.page import ProblemPage
from karzar_widgets.pages.routes import open_route
from karzar_widgets.session.taps import Guard, Tap, context_of
from karzar_widgets.ui.address import shared_address
from karzar_widgets.ui.page import LONGEST_ROUTE, Page
from karzar_widgets.ui.rendering import page_styles
from karzar_widgets.ui.storage import Storage

# `Frame` in browser/bridge/types.d.ts has the keys.
Frame = dict[str, Any]
LONGEST_ADDRESS = 500
LONGEST_KEY = 200


class Session:
    """Shows one page. A link to another screen shows that as a guest, with a way back."""

    is_app: ClassVar[bool] = False

    def __init__(
        self,
        page: Page,
        storage: Storage | None = None,
        uid: str = "kz",
        before_drawing: Callable[[], None] = lambda: None,
    ) -> None:
        """`uid` keeps the ids of a notebook's widgets apart."""
        self.page = page
        self.guest: Page | None = None
        self.storage = storage or Storage()
        self.uid = uid
        self._before_drawing = before_drawing
        self._guard = Guard()
        self._html = ""
        # The likely action, the state that it leads to, and that state's frame.
        self._foreseen: tuple[str, object, Frame] | None = None
        self._answered: str | None = None
        self._is_heard = self._has_stored_news = False
        # The last place that was asked for or drawn. A broken page cannot be trusted to name its own.
        self._last_route = "/"

    @property
    def shown(self) -> Page:
        return self.guest or self.page

    @property
    def styles(self) -> str:
        return page_styles(self.shown.styles)

    @property
    def way_back(self) -> str | None:
        return self.page.route if self.guest else None

    def open(self, route: str) -> None:
        if self.guest and route == self.page.route:
            self.guest = None
            return
        page = open_route(route, self.storage)
        if self.page.gives_way_to(page):
            self.page, self.guest = page, None
        else:
            self.guest = page

    def show_page(self) -> Frame:
        """For a host that has changed `page` itself."""
        self.guest = self._answered = None
        return self._draw()

    def hear(self, message: object) -> Frame | None:
        """Any message may bring news of the browser's storage. One with an `id` is a request."""
        self._is_heard = True
        if not isinstance(message, dict):
            return None
        self._mirror(message)
        if not isinstance(message.get("id"), str):
            return None
        self._answered = message["id"]
        return self._showing_faults(lambda: self._answer(message))

    def look(self) -> Frame | None:
        """A frame if others have changed the page. The host asks every `shown.watch_ms`."""
        is_heard, self._is_heard = self._is_heard, False
        return self._showing_faults(lambda: self._draw() if self.shown.has_news(is_heard) else None)

    def foresee(self) -> dict[str, Any] | None:
        """Saves the commonest tap its trip to the host, which on a slow network is most of its wait."""
        try:
            if likely := self.shown.likely_action:
                twin = copy(self.shown)
                twin.act(likely)
                frame = self.frame_of(twin)
                self._foreseen = likely, (twin.state, twin.problem), frame
                return {"after": likely, "frame": frame}
        except Exception:
            # The page that is shown is sound; the tap, if it comes, will meet the fault.
            log_fault()
        return None

    def _showing_faults(self, draw: Callable[[], Frame | None]) -> Frame | None:
        try:
            return draw()
        # `karzar serve` interrupts an action that runs too long.
        except (Exception, KeyboardInterrupt):
            log_fault()
            self.guest = ProblemPage(self._last_route)
            return self._draw()

    def _mirror(self, message: Mapping[str, object]) -> None:
        if message.get("afresh"):
            self.storage.mirror(dict.fromkeys(self.storage.keys("")))
        if isinstance(stored := message.get("stored"), dict) and stored:
            self.storage.mirror({key: text for key, text in stored.items() if len(key) <= LONGEST_KEY})
            self._has_stored_news = True
        if isinstance(works := message.get("storage_works"), bool):
            self.storage.works = works
        if isinstance(address := message.get("address"), str):
            self.storage.address = address[:LONGEST_ADDRESS]

    def _answer(self, request: Mapping[str, object]) -> Frame:
        if isinstance(route := request.get("route"), str):
            self._last_route = route[:LONGEST_ROUTE]
            self.open(route)
            return self._draw()
        page, subject = self.shown, self.shown.subject
        with page.wording_refusals():
            page.refresh()
        tap = _tap_in(request, page)
        if tap:
            # Another tab may have changed which controls there are.
            self._guard.pass_on(
                tap, page, self.frame_of(page)["html"] if self._has_stored_news else self._html
            )
        if isinstance(page, ProblemPage) and page.wants_reopening:
            self.guest = None
            self.open(self._last_route)
            return self._draw()
        if route := page.leads_to:
            page.leads_to = None
            self.open(route)
            return self._draw() | {"new_entry": True}
        frame = self._draw(self._as_foreseen(tap, page)) | {"new_entry": page.subject != subject}
        if tap and tap.action != "tick" and page.problem and escape(page.problem) not in self._html:
            frame["notice"] = page.problem
        return frame

    def _as_foreseen(self, tap: Tap | None, page: Page) -> Frame | None:
        """Drawing it a second time would be half of a step's work."""
        if not (tap and self._foreseen) or self._has_stored_news:
            return None
        action, state, frame = self._foreseen
        return frame if (action, state) == (tap.action, (page.state, page.problem)) else None

    def _draw(self, ready: Frame | None = None) -> Frame:
        self._before_drawing()
        frame, self._foreseen = ready or self.frame_of(self.shown), None
        self._html, self._last_route, self._has_stored_news = frame["html"], self.shown.route, False
        changes = self.storage.take_changes()
        return frame | {
            "answers": self._answered,
            "address": shared_address(self.storage.address),
            "new_entry": False,
            "store": changes if self.is_app else {},
        }

    def frame_of(self, page: Page) -> Frame:
        return {
            "html": page.render(self.uid, in_app=self.is_app, back=self.way_back),
            "context": context_of(page),
            "tick_ms": page.tick_ms,
            "route": page.route if self.is_app else None,
        }


def _tap_in(request: Mapping[str, object], page: Page) -> Tap | None:
    match [request.get(key) for key in ("action", "value", "text")], request.get("context", context_of(page)):
        case [str(action), str() | None as value, str() | None as text], str(context):
            return Tap(action, value, text, context) if re.fullmatch(r"[a-z\d-]{1,40}", action) else None
    return None


def log_fault() -> None:
    # A kernel's own sys.stderr would send it to the browser.
    traceback.print_exc(file=sys.__stderr__)
