"""One running kernel: the line to it, and the limits on it."""

import asyncio
import json
import sys
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any, Protocol

import psutil
from nbformat import NotebookNode

from karzar_widgets.server.gate import Message

# Seconds of processor time for one message, so that a crowded machine does not count against a visitor.
INTERRUPT_AFTER = 4
KILL_AFTER = 7
MUTE_SECONDS = 45
REMIND_SECONDS = 5.5
MOST_MEMORY = 500 * 2**20
MOST_WAITING = 3
MOST_CONTROL_COMMS = 10
CONTROL_VERSION = "1.0.0"
# A visitor's share of the server's one thread, and how far ahead of it a burst may run.
MESSAGES_A_SECOND = 200
BYTES_A_SECOND = 4 * 2**20
BURST_SECONDS = 2
# Whatever else a kernel publishes, such as a traceback, is not for a browser.
FOR_BROWSERS = ("status", "comm_msg", "comm_open", "comm_close")


class Listener(Protocol):
    def relay(self, channel: str, parts: list[bytes]) -> None: ...

    def close(self) -> None: ...


class Kernel:
    def __init__(self, id: str, manager: Any) -> None:
        self.id, self.manager = id, manager
        self.cells: list[NotebookNode] = []
        self.listeners: list[Listener] = []
        self.heard_at = monotonic()
        self._process: psutil.Process | None = None
        self._waiting: asyncio.Queue[Message] = asyncio.Queue(MOST_WAITING)
        self._awaited = ""
        self._answered = asyncio.Event()
        self._asked_at = self._work_before = self._paid_until = 0.0
        self._control_comms = 0
        self._shell, self._iopub = manager.connect_shell(), manager.connect_iopub()
        self._shell.on_recv(self._receiver("shell"))
        self._iopub.on_recv(self._receiver("iopub"))
        self._feeder: asyncio.Task[None] | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._awaited)

    async def open(self, is_forked: bool) -> None:
        """Returns once the kernel has welcomed us, after which nothing that it publishes is missed."""
        while not self._answered.is_set():
            if not await self.manager.is_alive():
                raise RuntimeError("The kernel died as it started.")
            with suppress(TimeoutError):
                await asyncio.wait_for(self._answered.wait(), 0.5)
        process = psutil.Process(self.manager.provisioner.pid)
        # On Windows an environment's python.exe only starts the real one.
        namesakes = [] if is_forked else [each for each in process.children() if "python" in each.name()]
        self._process = [process, *namesakes][-1]

    def serve(self) -> None:
        self._feeder = asyncio.create_task(self._feed())

    def close(self) -> None:
        if self._feeder:
            self._feeder.cancel()
        for listener in list(self.listeners):
            listener.close()
        self._shell.close(linger=0)
        self._iopub.close(linger=0)
        while not self._waiting.empty():
            self._waiting.get_nowait()

    async def pace(self, size: int) -> None:
        """Counts a message from the visitor, and holds back one who floods."""
        self.heard_at = monotonic()
        self._charge(1 / MESSAGES_A_SECOND + size / BYTES_A_SECOND)
        await asyncio.sleep(max(0, self._paid_until - monotonic() - BURST_SECONDS))

    async def tell(self, message: Message) -> None:
        if message.kind == "comm_open":
            self._control_comms += 1
            if self._control_comms > MOST_CONTROL_COMMS:
                return
        if not self._shell.closed():
            await self._waiting.put(message)

    def remind(self, ping: Message) -> None:
        """A live room goes by these to know who is present."""
        if self._waiting.empty() and monotonic() - self._asked_at > REMIND_SECONDS:
            self._waiting.put_nowait(ping)

    async def is_sound(self) -> bool:
        """Interrupts work that has run too long, which the page then reports. If that fails, says no."""
        assert self._process
        try:
            if not await self.manager.is_alive() or self._process.memory_info().rss > MOST_MEMORY:
                return False
            if not self.is_busy:
                return True
            work = self._work() - self._work_before
            if work > INTERRUPT_AFTER:
                await self.manager.interrupt_kernel()
        except (psutil.Error, RuntimeError):
            return False
        return work < KILL_AFTER and monotonic() - self._asked_at < MUTE_SECONDS

    def _work(self) -> float:
        assert self._process
        times = self._process.cpu_times()
        return float(times.user + times.system)

    def _charge(self, seconds: float) -> None:
        self._paid_until = max(self._paid_until, monotonic()) + seconds

    async def _feed(self) -> None:
        """One message at a time, so that none piles up out of our sight."""
        with suppress(psutil.Error):
            while True:
                await self._ask(await self._waiting.get())

    async def _ask(self, message: Message) -> None:
        session = self.manager.session
        header = session.msg_header(message.kind) | {"msg_id": message.id, "session": message.session}
        # Half of a surrogate pair is valid JSON, but cannot be sent on.
        content = json.dumps(message.content, ensure_ascii=False).encode(errors="replace")
        self._awaited, self._asked_at, self._work_before = f"#{message.id}", monotonic(), self._work()
        self._answered.clear()
        metadata = {"version": CONTROL_VERSION}
        session.send(self._shell, message.kind, content, header=header, metadata=metadata)
        await self._answered.wait()

    def _receiver(self, channel: str) -> Callable[[list[bytes]], None]:
        def receive(frames: list[bytes]) -> None:
            _, (_signature, *parts) = self.manager.session.feed_identities(frames)
            kind = json.loads(parts[0])["msg_type"]
            if kind == "iopub_welcome" and not self._process:
                self._answered.set()
            elif kind == "status" and json.loads(parts[3])["execution_state"] == "idle":
                if f"#{json.loads(parts[1]).get('msg_id')}" == self._awaited:
                    self._awaited = ""
                    self._answered.set()
            elif kind in ("stream", "error") and self._feeder:
                output = json.loads(parts[3])
                print(output.get("text") or "\n".join(output.get("traceback", ())), file=sys.stderr)
            if channel == "shell" or kind in FOR_BROWSERS:
                for listener in list(self.listeners):
                    self._charge(sum(map(len, parts)) / BYTES_A_SECOND)
                    listener.relay(channel, parts)

        return receive
