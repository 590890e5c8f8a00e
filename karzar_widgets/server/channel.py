"""A visitor's websocket. It speaks Jupyter's protocol, and passes on only what the gate admits."""

import asyncio
import json
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from karzar_widgets.server.borrowed import frame, frame_older
from karzar_widgets.server.gate import admit
from karzar_widgets.server.handlers import HallHandler

PROTOCOL = "v1.kernel.websocket.jupyter.org"
PARTS = ("header", "parent_header", "metadata", "content")
GOING_AWAY = 1001
MOST_UNREAD = 16 * 2**20
# A visitor's share of the server's one thread, and how far ahead of it a burst may run.
MESSAGES_A_SECOND = 200
BYTES_A_SECOND = 4 * 2**20
BURST_SECONDS = 2


class Channel(HallHandler, WebSocketHandler):
    unread = 0

    def prepare(self) -> None:
        self.tab, self.heard_at = self.tab_of(self.path_args[0]), monotonic()

    def check_origin(self, origin: str) -> bool:
        """The tab's id is the credential, and another site cannot learn it. A proxy may change `Host`."""
        return True

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        self.protocol = PROTOCOL if PROTOCOL in subprotocols else None
        return self.protocol

    def get_compression_options(self) -> dict[str, Any]:
        return {"compression_level": 3}

    def open(self, *_args: str, **_kwargs: str) -> None:
        self.set_nodelay(True)
        self.hall.connect(self.tab, self)

    async def on_message(self, message: str | bytes) -> None:
        """Tornado reads no more from this socket until it returns."""
        self.heard_at = self.tab.heard_at = monotonic()
        self._charge(1 / MESSAGES_A_SECOND + len(message) / BYTES_A_SECOND)
        if (ahead := self.tab.paid_until - self.heard_at - BURST_SECONDS) > 0:
            await asyncio.sleep(ahead)
        if admitted := admit(message):
            await self.tab.tell(admitted)

    def on_close(self) -> None:
        self.hall.disconnect(self.tab, self)
        if self.close_code == GOING_AWAY and not self.tab.sockets:
            self.hall.leave(self.tab)

    def relay(self, channel: str, parts: list[bytes]) -> None:
        framed = frame(parts, channel) if self.protocol else _older(channel, parts)
        if self.unread > MOST_UNREAD:
            self.hall.disconnect(self.tab, self)
            self.close()
            return
        self.unread += len(framed)
        self._charge(len(framed) / BYTES_A_SECOND)
        with suppress(WebSocketClosedError):
            writing = self.write_message(framed, binary=isinstance(framed, bytes))
            writing.add_done_callback(partial(self._written, len(framed)))

    def _written(self, size: int, writing: asyncio.Future[None]) -> None:
        if not writing.cancelled() and not writing.exception():
            self.unread -= size

    def _charge(self, seconds: float) -> None:
        self.tab.paid_until = max(self.tab.paid_until, monotonic()) + seconds


def _older(channel: str, parts: list[bytes]) -> str | bytes:
    message = dict(zip(PARTS, map(json.loads, parts[: len(PARTS)]), strict=True))
    names = {name: message["header"][name] for name in ("msg_id", "msg_type")}
    message |= names | {"channel": channel, "buffers": parts[len(PARTS) :]}
    return bytes(frame_older(message)) if message["buffers"] else json.dumps(message)
