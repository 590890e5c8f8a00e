"""A visitor's websocket. It speaks Jupyter's protocol, and passes on only what the gate admits."""

import json
from asyncio import Future
from contextlib import suppress
from functools import partial
from typing import Any

from jupyter_server.services.kernels.connection.base import serialize_binary_message, serialize_msg_to_ws_v1
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from karzar_widgets.server.gate import Message, admit
from karzar_widgets.server.handlers import HallHandler

PROTOCOL = "v1.kernel.websocket.jupyter.org"
PARTS = ("header", "parent_header", "metadata", "content")
GOING_AWAY = 1001
MOST_UNREAD = 16 * 2**20


class Channel(HallHandler, WebSocketHandler):
    unread = 0

    def prepare(self) -> None:
        self.visit = self.visit_of(self.path_args[0])

    def check_origin(self, origin: str) -> bool:
        """The kernel's id is the credential, and another site cannot learn it. A proxy may change `Host`."""
        return True

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        return PROTOCOL if PROTOCOL in subprotocols else None

    def get_compression_options(self) -> dict[str, Any]:
        return {"compression_level": 3}

    def open(self, *_args: str, **_kwargs: str) -> None:
        self.set_nodelay(True)
        self.hall.connect(self.visit, self)

    async def on_message(self, message: str | bytes) -> None:
        """Tornado reads no more from this socket until it returns."""
        await self.visit.kernel.pace(len(message))
        if admitted := admit(message):
            if admitted.is_ping:
                self.visit.is_hidden = admitted.is_from_hidden_tab
                self._pong(admitted)
                self.visit.kernel.remind(admitted)
            else:
                await self.visit.kernel.tell(admitted)

    def on_close(self) -> None:
        self.hall.disconnect(self.visit, self)
        if self.close_code == GOING_AWAY and not self.visit.kernel.listeners:
            self.hall.leave(self.visit)

    def relay(self, channel: str, parts: list[bytes]) -> None:
        framed = (
            serialize_msg_to_ws_v1(parts, channel) if self.selected_subprotocol else _older(channel, parts)
        )
        if self.unread > MOST_UNREAD:
            self.hall.disconnect(self.visit, self)
            self.close()
            return
        self.unread += len(framed)
        with suppress(WebSocketClosedError):
            writing = self.write_message(framed, binary=isinstance(framed, bytes))
            writing.add_done_callback(partial(self._written, len(framed)))

    @property
    def selected_subprotocol(self) -> str | None:
        return self.ws_connection.selected_subprotocol if self.ws_connection else None

    def _written(self, size: int, writing: Future[None]) -> None:
        if not writing.cancelled() and not writing.exception():
            self.unread -= size

    def _pong(self, ping: Message) -> None:
        """Answered here, so that a busy kernel is not taken for a broken link."""
        header = self.visit.kernel.manager.session.msg_header("comm_msg")
        content = {
            "comm_id": ping.content["comm_id"],
            "data": {"method": "custom", "content": {"pong": True}},
        }
        parts: tuple[object, ...] = (header, {"msg_id": ping.id}, {}, content)
        self.relay("iopub", [self.visit.kernel.manager.session.pack(part) for part in parts])


def _older(channel: str, parts: list[bytes]) -> str | bytes:
    message = dict(zip(PARTS, map(json.loads, parts[: len(PARTS)]), strict=True))
    names = {name: message["header"][name] for name in ("msg_id", "msg_type")}
    message |= names | {"channel": channel, "buffers": parts[len(PARTS) :]}
    return bytes(serialize_binary_message(message)) if message["buffers"] else json.dumps(message)
