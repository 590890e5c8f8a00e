"""One tab's widget in a shared kernel. To its browser it looks like a kernel of its own."""

import asyncio
import json
from datetime import UTC, datetime
from time import monotonic
from typing import Any, Protocol
from uuid import uuid4

from karzar_widgets.server.gate import Message
from karzar_widgets.server.kernel import Kernel
from karzar_widgets.server.seats import Seat

MOST_WAITING = 3
MOST_GROWTH = 200 * 2**20
SERVICE_RESTART = 1012


class Socket(Protocol):
    heard_at: float

    def relay(self, channel: str, parts: list[bytes]) -> None: ...

    def close(self, code: int | None = None) -> None: ...


class Tab:
    def __init__(self, seat: Seat, kernel: Kernel, comms: list[str]) -> None:
        # The page's `kernelId`, and its only credential. No kernel is told it.
        self.id = str(uuid4())
        self.seat, self.kernel, self.comms = seat, kernel, comms
        self.sockets: list[Socket] = []
        self.heard_at = self.paid_until = monotonic()
        self.has_connected = self.is_hidden = self.has_pinged = self.has_ended = False
        self.asking: Message | None = None
        self._growth = 0
        self._waiting: asyncio.Queue[Message | None] = asyncio.Queue(MOST_WAITING)
        self._states: dict[str, Any] | None = None
        kernel.owners.update(dict.fromkeys(comms, self))

    @property
    def is_unattended(self) -> bool:
        """A page that has yet to connect is about to."""
        return self.is_hidden or (self.has_connected and not self.sockets)

    @property
    def is_sound(self) -> bool:
        return not self.kernel.is_gone and self._growth < MOST_GROWTH

    async def tell(self, message: Message) -> None:
        if message.is_ping:
            # Answered here, so that a busy kernel is not taken for a broken link.
            self.is_hidden, self.has_pinged = message.is_from_hidden_tab, True
            self._say_on_comm(message, {"method": "custom", "content": {"pong": True}})
        elif not self.has_ended:
            await self._waiting.put(message)

    def hear(self, channel: str, parts: list[bytes], is_answer: bool) -> None:
        if is_answer and self._states is not None:
            content = json.loads(parts[3])
            if "comm_id" in content:
                self._states[content["comm_id"]] = content["data"]["state"]
        else:
            # The kernel's own note of the cause may name a neighbour's message.
            self._relay(channel, [parts[0], _packed(_parent(self.asking if is_answer else None)), *parts[2:]])

    def end(self) -> None:
        self.has_ended = True
        for socket in list(self.sockets):
            socket.close(SERVICE_RESTART if self.kernel.is_gone else None)
        while not self._waiting.empty():
            self._waiting.get_nowait()
        self._waiting.put_nowait(None)

    async def live(self) -> None:
        """Takes its messages to the kernel one by one until it ends, and then closes its widgets."""
        while (message := await self._waiting.get()) and not self.has_ended:
            if self.is_sound:
                self.asking = message
                await self._answer(message)
                self.asking = None
        for comm in self.comms:
            del self.kernel.owners[comm]
            await self.kernel.ask("comm_close", {"comm_id": comm, "data": {}})
        if self._growth >= MOST_GROWTH:
            # IPython holds the last cell's value, which may be this tab's widget.
            await self.kernel.run_code("get_ipython().last_execution_result = None; gc.collect()")

    async def _answer(self, message: Message) -> None:
        """What a kernel would answer for all its widgets is answered here for this tab's."""
        wants_states = message.content.get("data") == {"method": "request_states"}
        is_to_widget = message.kind == "comm_msg" and not wants_states
        if message.kind == "kernel_info_request" or (
            is_to_widget and message.content["comm_id"] in self.comms
        ):
            self._growth += await self.kernel.ask(message.kind, message.content, self)
            return
        self._say(message, "status", {"execution_state": "busy"})
        if message.kind == "comm_info_request":
            comms = {comm: {"target_name": "jupyter.widget"} for comm in self.comms}
            self._say(message, "comm_info_reply", {"status": "ok", "comms": comms}, "shell")
        elif wants_states:
            states = await self._gather_states()
            self._say_on_comm(message, {"method": "update_states", "states": states, "buffer_paths": []})
        self._say(message, "status", {"execution_state": "idle"})

    async def _gather_states(self) -> dict[str, Any]:
        states: dict[str, Any] = {}
        self._states = states
        for comm in self.comms:
            await self.kernel.ask("comm_msg", {"comm_id": comm, "data": {"method": "request_state"}}, self)
        self._states = None
        names = ("model_name", "model_module", "model_module_version")
        return {
            comm: {name: state[f"_{name}"] for name in names} | {"state": state}
            for comm, state in states.items()
        }

    def _say_on_comm(self, cause: Message, data: dict[str, Any]) -> None:
        self._say(cause, "comm_msg", {"comm_id": cause.content["comm_id"], "data": data})

    def _say(self, cause: Message, kind: str, content: dict[str, Any], channel: str = "iopub") -> None:
        header = _header(kind, uuid4().hex, "server") | {"date": datetime.now(UTC).isoformat()}
        self._relay(channel, [_packed(header), _packed(_parent(cause)), b"{}", _packed(content)])

    def _relay(self, channel: str, parts: list[bytes]) -> None:
        for socket in list(self.sockets):
            socket.relay(channel, parts)


def _header(kind: str, id: str, session: str) -> dict[str, str]:
    return {"msg_id": id, "msg_type": kind, "session": session, "username": "", "version": "5.3"}


def _parent(cause: Message | None) -> dict[str, str]:
    return _header(cause.kind, cause.id, cause.session) if cause else {}


def _packed(part: object) -> bytes:
    return json.dumps(part).encode()
