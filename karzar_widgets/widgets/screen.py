"""The kernel's end of the bridge: one widget shows one whole page."""

import asyncio
import secrets
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

import anywidget
import traitlets

from karzar_widgets.pages.problem.page import ProblemPage
from karzar_widgets.pages.routes import LONGEST_ROUTE, open_route
from karzar_widgets.ui.page import Page
from karzar_widgets.ui.rendering import page_styles, shared_styles
from karzar_widgets.ui.storage import Storage
from karzar_widgets.widgets.assets import ASSETS, asset_bytes, bridge_script

LONGEST_ADDRESS = 500
LONGEST_KEY = 200


class Screen(anywidget.AnyWidget):
    """A subclass passes its own page, and copies it to its traits in `_copy_traits`.

    A link to another screen, such as a rule's chip, shows that screen as a guest, with a way back.
    """

    _esm = traitlets.Unicode(bridge_script()).tag(sync=True)
    _css = traitlets.Unicode(shared_styles()).tag(sync=True)
    _page_css = traitlets.Unicode().tag(sync=True)
    _frame: Any = traitlets.Dict({"html": "", "answers": None}).tag(sync=True)
    _follows_url = traitlets.Bool(False).tag(sync=True)

    def __init__(self, page: Page, storage: Storage | None = None) -> None:
        self._page: Any = page
        self._guest: Page | None = None
        self._storage = storage or Storage()
        self._uid = f"kz{secrets.token_hex(4)}"
        self._is_heard = False
        # The last place that was asked for or drawn. A broken page cannot be trusted to name its own.
        self._last_route = "/"
        self._next_look: asyncio.TimerHandle | None = None
        super().__init__()
        self.on_msg(self._receive)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle = super()._repr_mimebundle_(**options)
        if bundle:
            # The default holds an address, which would differ in every saved notebook.
            bundle[0]["text/plain"] = repr(self)
        return bundle

    @property
    def _shown(self) -> Page:
        return self._guest or self._page

    @property
    def _way_back(self) -> str | None:
        return self._page.route if self._guest else None

    def _copy_traits(self) -> None:
        """Runs whenever the page may have changed."""

    def _open(self, route: str) -> None:
        if self._guest and route == self._page.route:
            self._guest = None
            return
        page = open_route(route, self._storage)
        if self._page.gives_way_to(page):
            self._page, self._guest = page, None
        else:
            self._guest = page

    def _show(self) -> None:
        """Shows the widget's own page, after Python has changed it."""
        self._guest = None
        self._send_frame(answers=None)

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        self._is_heard = True
        self._mirror(message)
        match message:
            case {"ping": _}:
                self.send({"pong": True})
            case {"asset": str(name)} if name in ASSETS:
                self.send({"asset": name}, [asset_bytes(name)])
            case {"id": str(id)}:
                with self._showing_faults(id):
                    self._answer(id, message)
                self._watch()

    @contextmanager
    def _showing_faults(self, answers: str | None) -> Iterator[None]:
        try:
            yield
        # `karzar serve` interrupts an action that runs too long.
        except (Exception, KeyboardInterrupt):
            _log_fault()
            self._guest = ProblemPage(self._last_route)
            self._send_frame(answers)

    def _watch(self) -> None:
        if self._shown.watch_ms and not self._next_look:
            self._next_look = asyncio.get_running_loop().call_later(self._shown.watch_ms / 1000, self._look)

    def _look(self) -> None:
        is_heard, self._is_heard, self._next_look = self._is_heard, False, None
        with self._showing_faults(self._frame["answers"]):
            if self._shown.has_news(is_heard):
                self._send_frame(self._frame["answers"])
        self._watch()

    def _mirror(self, message: object) -> None:
        if not isinstance(message, dict):
            return
        if message.get("afresh"):
            self._storage.mirror(dict.fromkeys(self._storage.keys("")))
        if isinstance(stored := message.get("stored"), dict):
            self._storage.mirror({key: text for key, text in stored.items() if len(key) <= LONGEST_KEY})
        if isinstance(works := message.get("storage_works"), bool):
            self._storage.works = works
        if isinstance(address := message.get("address"), str):
            self._storage.address = address[:LONGEST_ADDRESS]

    def _answer(self, id: str, request: object) -> None:
        new_entry = False
        match request:
            case {"route": str(route)}:
                self._last_route = route[:LONGEST_ROUTE]
                self._open(route)
            case {"action": "reopen"} if isinstance(self._shown, ProblemPage):
                self._guest = None
                self._open(self._last_route)
            case {"action": str(action), "value": str(value)}:
                subject = self._shown.subject
                self._shown.act(action, value)
                new_entry = self._shown.subject != subject
        self._send_frame(id, new_entry)
        try:
            self._send_likely_frame()
        except Exception:
            # The page that is shown is sound; the tap, if it comes, will meet the fault.
            _log_fault()

    def _send_frame(self, answers: str | None, new_entry: bool = False) -> None:
        with self.hold_sync():
            self._copy_traits()
            frame = self._frame_of(self._shown)
            self._page_css = page_styles(self._shown.styles)
            self._last_route = self._shown.route
            changes = self._storage.take_changes()
            store = changes if self._follows_url else {}
            self._frame = frame | {"answers": answers, "new_entry": new_entry, "store": store}

    def _send_likely_frame(self) -> None:
        """Saves the commonest tap its trip to the kernel, which on a slow network is most of its wait."""
        if likely := self._shown.likely_action:
            twin = copy(self._shown)
            twin.act(*likely)
            self.send({"after": likely, "frame": self._frame_of(twin)})

    def _frame_of(self, page: Page) -> dict[str, Any]:
        return {
            "html": page.render(self._uid, in_app=self._follows_url, back=self._way_back),
            "tick_ms": page.tick_ms,
            "route": page.route if self._follows_url else None,
        }


def _log_fault() -> None:
    # The kernel's own sys.stderr would send it to the browser.
    traceback.print_exc(file=sys.__stderr__)
