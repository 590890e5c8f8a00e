"""The kernel's end of the bridge: one widget shows one whole page."""

import secrets
from copy import copy
from typing import Any

import anywidget
import traitlets

from karzar_widgets.pages.page import Page
from karzar_widgets.pages.rendering import stylesheet
from karzar_widgets.widgets.assets import ASSETS, asset_bytes, bridge_script

BLANK_FRAME: dict[str, Any] = {
    "html": "",
    "answers": None,
    "tick_ms": None,
    "route": None,
    "new_entry": False,
}


class Screen(anywidget.AnyWidget):
    _esm = traitlets.Unicode(bridge_script()).tag(sync=True)
    _css = traitlets.Unicode(stylesheet()).tag(sync=True)
    _frame = traitlets.Dict(BLANK_FRAME).tag(sync=True)
    _follows_url = traitlets.Bool(False).tag(sync=True)
    _page: Page

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self._uid = f"kz{secrets.token_hex(4)}"
        self.on_msg(self._receive)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle = super()._repr_mimebundle_(**options)
        if bundle:
            # The default holds an address, which would differ in every saved notebook.
            bundle[0]["text/plain"] = repr(self)
        return bundle

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        match message:
            case {"ping": _}:
                self.send({"pong": True})
            case {"asset": str(name)} if name in ASSETS:
                self.send({"asset": name}, [asset_bytes(name)])
            case {"id": str(id), "action": str(action), "value": str(value)}:
                self._act(action, value, id)
                self._send_likely_frame()
            case {"id": str(id), "route": str(route)}:
                self._open(route, id)
                self._send_likely_frame()

    def _act(self, action: str, value: str, answers: str) -> None:
        subject = self._page.subject
        self._page.act(action, value)
        self._show(answers, new_entry=self._page.subject != subject)

    def _open(self, route: str, answers: str) -> None:
        """Only the app follows links."""

    def _show(self, answers: str | None = None, new_entry: bool = False) -> None:
        self._frame = self._frame_of(self._page) | {"answers": answers, "new_entry": new_entry}

    def _send_likely_frame(self) -> None:
        """Saves the commonest tap its trip to the kernel, which on a classroom's Wi-Fi is most of its wait."""
        if likely := self._page.likely_action:
            twin = copy(self._page)
            twin.act(*likely)
            self.send({"after": likely, "frame": self._frame_of(twin)})

    def _frame_of(self, page: Page) -> dict[str, Any]:
        return {
            "html": page.render(self._uid, in_app=self._follows_url),
            "tick_ms": page.tick_ms,
            "route": page.route if self._follows_url else None,
        }
