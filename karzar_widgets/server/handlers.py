"""The routes that we serve. Voila's own, which read files and render other notebooks, are left out."""

import gzip
import logging
import re
import secrets
from functools import cache
from pathlib import PurePath
from typing import Any

from nbformat import NotebookNode, from_dict
from tornado.web import HTTPError, RequestHandler

from karzar_widgets.browser.assets import ASSETS, asset_bytes
from karzar_widgets.server.hall import Hall
from karzar_widgets.server.notices import APP_PAGE, asset_url, notice
from karzar_widgets.server.tab import Tab

A_YEAR = 365 * 24 * 3600
MEDIA_TYPES = {".svg": "image/svg+xml", ".woff2": "font/woff2", ".js": "text/javascript"}
COOKIE = "karzar-seat"
# How browsers mark a page that nobody has asked for yet.
PURPOSE_HEADERS = ("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz")
DID_NOT_START = "The app did not start for a visitor."
FAILURE = from_dict({"outputs": [{"output_type": "error"}]})

log = logging.getLogger(__name__)


class HallHandler(RequestHandler):
    @property
    def hall(self) -> Hall:
        hall: Hall = self.settings["hall"]
        return hall

    @property
    def base_url(self) -> str:
        return self.hall.settings.base_url

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("X-Content-Type-Options", "nosniff")
        if self.settings["connections"].is_crowded:
            self.set_header("Connection", "close")

    def compute_etag(self) -> None:
        """Each answer is kept either for good or not at all."""

    def tab_of(self, kernel_id: str) -> Tab:
        if kernel_id not in self.hall.tabs:
            raise HTTPError(404)
        return self.hall.tabs[kernel_id]

    def write_error(self, status_code: int, **_details: Any) -> None:
        self.finish(notice("lost", self.base_url, is_our_fault=status_code >= 500))


class Nowhere(HallHandler):
    def prepare(self) -> None:
        if self.request.path in ("/", self.base_url.rstrip("/")):
            self.redirect(self.base_url)
        else:
            raise HTTPError(404)


class PageHandler(HallHandler):
    is_abandoned = False

    def prepare(self) -> None:
        given = self.get_cookie(COOKIE) or ""
        self.browser = given if re.fullmatch("[0-9a-f]{32}", given) else secrets.token_hex(16)
        self.set_cookie(COOKIE, self.browser, httponly=True, samesite="Lax")
        # Reading it sets the cookie that Voila's clients send with their goodbye.
        _ = self.xsrf_token

    def head(self) -> None:
        """The "full" page asks in this way whether there is room."""
        if not self.hall.would_admit(self.browser):
            self._say_later()

    def _say_later(self) -> None:
        self.set_status(503)
        self.set_header("Retry-After", 5)

    async def get(self) -> None:
        is_guess = any(name in self.request.headers for name in PURPOSE_HEADERS)
        seat = None if is_guess else self.hall.admit(self.browser)
        if seat is None:
            self._say_later()
            may_be_reloading = bool(self.hall.seats.of(self.browser))
            self.finish(notice("full", self.base_url, cap=self.hall.seats.cap, is_inside=may_be_reloading))
            return
        cells: list[NotebookNode] = []

        async def kernel_start(_notebook: None) -> str:
            # The splash goes out first. A proxy that buffers would hold it back.
            self.set_header("X-Accel-Buffering", "no")
            self.flush()
            try:
                tab, executed = await self.hall.open_tab(seat)
            except Exception:
                log.exception(DID_NOT_START)
                cells.append(FAILURE)
                return ""
            cells.extend(executed)
            if not tab.comms:
                log.error(DID_NOT_START)
            if self.is_abandoned:
                self.hall.leave(tab)
            return tab.id

        # What Voila gives a template, without building a new exporter for each visitor.
        async for piece in APP_PAGE.generate_async(
            nb=None,
            page_config={},
            resources={"base_url": self.base_url},
            static_url=lambda name: asset_url(self.base_url, name),
            kernel_start=kernel_start,
            cell_generator=lambda *_: cells,
        ):
            self.write(piece)

    def on_connection_close(self) -> None:
        self.is_abandoned = True


class KernelHandler(HallHandler):
    def get(self, kernel_id: str) -> None:
        tab = self.tab_of(kernel_id)
        state = "busy" if tab.asking else "idle"
        self.finish(
            {"id": tab.id, "name": "python3", "execution_state": state, "connections": len(tab.sockets)}
        )

    def write_error(self, status_code: int, **_details: Any) -> None:
        self.finish({"status": status_code})


class GoodbyeHandler(HallHandler):
    def post(self, kernel_id: str) -> None:
        self.hall.leave(self.tab_of(kernel_id))
        self.set_status(204)


class AssetHandler(HallHandler):
    def get(self, name: str) -> None:
        if name not in ASSETS:
            raise HTTPError(404)
        self.set_header("Content-Type", MEDIA_TYPES[PurePath(name).suffix])
        if self.get_query_argument("v", None):
            self.set_header("Cache-Control", f"max-age={A_YEAR}, immutable")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(compressed(name))
        else:
            self.write(asset_bytes(name))


@cache
def compressed(name: str) -> bytes:
    """Doing it for each visitor would hold the server's one thread."""
    return gzip.compress(asset_bytes(name), compresslevel=6)
