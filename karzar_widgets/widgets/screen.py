"""A kernel as the host of a `Session`: one widget shows one whole page."""

import asyncio
import secrets
from typing import Any
from weakref import WeakValueDictionary

import anywidget
import traitlets

from karzar_widgets.browser.assets import ASSETS, asset_bytes, bridge_script
from karzar_widgets.export.picture import picture
from karzar_widgets.session.session import Frame, Session
from karzar_widgets.ui.page import Page
from karzar_widgets.ui.rendering import shared_styles
from karzar_widgets.ui.storage import Storage

BEATS = 2
# By comm: the screens whose pages others can change.
_watching: WeakValueDictionary[str, "Screen"] = WeakValueDictionary()


class Screen(anywidget.AnyWidget):
    """A subclass passes its own page, and copies it to its traits in `_copy_traits`."""

    _session_type = Session
    _esm = traitlets.Unicode(bridge_script()).tag(sync=True)
    _css = traitlets.Unicode(shared_styles()).tag(sync=True)
    _page_css = traitlets.Unicode().tag(sync=True)
    _frame: Any = traitlets.Dict({"html": "", "answers": None}).tag(sync=True)
    _follows_url = traitlets.Bool(False).tag(sync=True)

    def __init__(self, page: Page, storage: Storage | None = None) -> None:
        self._session = self._session_type(page, storage, f"kz{secrets.token_hex(4)}", self._copy_traits)
        self._next_look: asyncio.TimerHandle | None = None
        super().__init__()
        self.on_msg(self._receive)
        self.comm.on_close(lambda _message: self.close())

    def close(self) -> None:
        """ipywidgets alone would keep the layout, and the timer would keep the whole page."""
        if getattr(self, "_next_look", None):
            self._next_look.cancel()  # type: ignore[union-attr]
        if getattr(self, "comm", None):
            self.layout.close()
        super().close()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle = super()._repr_mimebundle_(**options)
        if bundle:
            # The default holds an address, which would differ in every saved notebook.
            bundle[0]["text/plain"] = repr(self)
            # For a front end that cannot show the widget. The app has no screen until a browser asks for one.
            if html := self._frame["html"]:
                bundle[0]["text/html"] = picture(html, self._page_css)
        return bundle

    @property
    def _page(self) -> Any:
        return self._session.page

    @_page.setter
    def _page(self, page: Any) -> None:
        self._session.page = page

    @property
    def _storage(self) -> Storage:
        return self._session.storage

    def _copy_traits(self) -> None:
        """Runs whenever the page may have changed."""

    def _show(self) -> None:
        """Shows the widget's own page, after Python has changed it."""
        with self.hold_sync():
            self._publish(self._session.show_page())

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        match message:
            case {"ping": _}:
                self.send({"pong": True})
            case {"asset": str(name)} if name in ASSETS:
                self.send({"asset": name}, [asset_bytes(name)])
        with self.hold_sync():
            frame = self._session.hear(message)
            self._publish(frame)
        if frame:
            if likely := self._session.foresee():
                self.send(likely)
            self._watch()

    def _publish(self, frame: Frame | None) -> None:
        if frame:
            self._page_css, self._frame = self._session.styles, frame

    def _watch(self) -> None:
        if (ms := self._session.shown.watch_ms) and not self._next_look:
            _watching[self.model_id] = self
            loop = asyncio.get_running_loop()
            # Waking costs more than looking, so a kernel's tabs look together, on a few shared beats.
            beat = ms / 1000 / BEATS
            self._next_look = loop.call_at((round(loop.time() / beat) + BEATS) * beat, self._look)

    def _look(self) -> None:
        self._next_look = None
        if frame := self._session.look():
            with self.hold_sync():
                self._publish(frame)
        self._watch()


def note_presence(reminder: Any, message: dict[str, Any]) -> None:
    """`karzar serve` answers the pings itself, and now and then names the comms that have sent one."""
    for comm in message["content"]["data"]["comms"]:
        if screen := _watching.get(comm):
            screen._session.hear(None)
    reminder.close()
