"""One kernel, which many tabs share: the line to it, whose turn it is, and the limits on it."""

import asyncio
import json
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import Any, Protocol

import psutil
from nbformat import NotebookNode

from karzar_widgets.server.borrowed import NotebookRunner

# Seconds of processor time for one message, so that a crowded machine does not count against a visitor.
INTERRUPT_AFTER = 4
KILL_AFTER = 7
MUTE_SECONDS = 45
START_SECONDS = 120
MOST_MEMORY = 2**30
MORE_MEMORY_A_TAB = 4 * 2**20
REMINDER = "karzar.reminder"
# Home is drawn once, so that the first visitor does not wait for its templates to compile.
# Frozen objects are never scanned again, which shortens every later collection.
# At the usual threshold, scanning the open tabs' games again and again is a third of a crowd's arrival.
PRELUDE = f"""
import gc, os, karzar_widgets.widgets.app
get_ipython().kernel.comm_manager.register_target({REMINDER!r}, karzar_widgets.widgets.screen.note_presence)
karzar_widgets.pages.routes.open_route("/").render("kz", in_app=True)
gc.freeze()
gc.set_threshold(10_000)
"""


class Tenant(Protocol):
    def hear(self, channel: str, parts: list[bytes], is_answer: bool) -> None:
        """`parts` are a message's header, parent's header, metadata, content and buffers."""


class KernelGoneError(Exception):
    pass


@dataclass
class RunTurn:
    """The one thing that the kernel is doing."""

    id: str = ""
    tenant: Tenant | None = None
    # The kernel's saying that it is idle and, for a request, its reply, which travels by another socket.
    endings_due: int = 1
    reply: dict[str, Any] = field(default_factory=dict)
    over: asyncio.Event = field(default_factory=asyncio.Event)
    began: float = field(default_factory=monotonic)
    # The kernel's processor time when this turn was first seen.
    work_before: float | None = None


class Kernel:
    """It starts as it is made. What is asked of it meanwhile waits."""

    def __init__(self, kernels: Any) -> None:
        self.tabs = self.turns_due = 0
        # Who hears each widget's comm. A kernel publishes to all, and nobody else may.
        self.owners: dict[str, Tenant] = {}
        self.is_ready = self.is_gone = False
        self._kernels = kernels
        self._manager: Any = None
        self._lines: list[Any] = []
        self._queue = asyncio.Lock()
        self._turn: RunTurn | None = None
        self.started = asyncio.create_task(self._start())

    async def run_notebook(self, notebook: NotebookNode) -> list[str]:
        """Fills in its outputs, and gives the comms of its widgets."""
        async with self._taking_turn() as turn:
            run: asyncio.Task[list[str]] = asyncio.create_task(self._runner.run(notebook))
            run.add_done_callback(lambda _: turn.over.set())
            await turn.over.wait()
            if self.is_gone:
                run.cancel()
                raise KernelGoneError
            return run.result()

    async def run_code(self, code: str) -> None:
        """For the server's own chores. A tab's words never come here."""
        await self.ask("execute_request", _silently(code))

    async def remind(self, comms: list[str]) -> None:
        """As data and not as code, since a kernel keeps the text of each new cell for good."""
        await self.ask("comm_open", {"comm_id": REMINDER, "target_name": REMINDER, "data": {"comms": comms}})

    async def ask(self, kind: str, content: dict[str, Any], tenant: Tenant | None = None) -> int:
        """Returns when the kernel has dealt with it, with the bytes by which that swelled the kernel."""
        with suppress(KernelGoneError, psutil.Error):
            async with self._taking_turn() as turn:
                before: int = self._process.memory_info().rss
                turn.tenant = tenant
                await self._send(turn, kind, content)
                return int(self._process.memory_info().rss - before)
        return 0

    async def is_sound(self) -> bool:
        """Interrupts work that has run too long, which its page then reports. If that fails, says no."""
        if not self.is_ready:
            return not self.started.done()
        try:
            memory, times = self._process.memory_info().rss, self._process.cpu_times()
            if not await self._manager.is_alive() or memory > MOST_MEMORY + MORE_MEMORY_A_TAB * self.tabs:
                return False
            if not (turn := self._turn):
                return True
            if turn.work_before is None:
                turn.work_before = times.user + times.system
            work: float = times.user + times.system - turn.work_before
            if work > INTERRUPT_AFTER:
                await self._manager.interrupt_kernel()
        except (psutil.Error, RuntimeError):
            return False
        return work < KILL_AFTER and monotonic() - turn.began < MUTE_SECONDS

    async def end(self) -> None:
        """It holds nothing that the browsers lack, so it is not asked nicely."""
        self.is_gone = True
        self.started.cancel()
        if self._turn:
            self._turn.over.set()
        await asyncio.sleep(0)
        for line in self._lines:
            line.close()
        if self._manager:
            await self._kernels.shutdown_kernel(self._manager.kernel_id, now=True)

    async def _start(self) -> None:
        id = await self._kernels.start_kernel(kernel_name="python3", env=dict(os.environ))
        self._manager = manager = self._kernels.get_kernel(id)
        self._runner, self._shell, iopub = self._lines = [
            NotebookRunner.of(manager),
            manager.connect_shell(),
            manager.connect_iopub(),
        ]
        self._shell.on_recv(partial(self._receive, "shell"))
        iopub.on_recv(partial(self._receive, "iopub"))
        # After its welcome, nothing that it publishes is missed.
        self._turn = welcome = RunTurn()
        async with asyncio.timeout(START_SECONDS):
            await self._unless_it_dies(welcome.over.wait())
            self._turn = turn = RunTurn()
            prelude = _silently(PRELUDE) | {"user_expressions": {"pid": "os.getpid()"}}
            await self._unless_it_dies(self._send(turn, "execute_request", prelude))
        if turn.reply["status"] != "ok":
            raise KernelGoneError(turn.reply.get("evalue"))
        # On Windows the process that we started is not the kernel, but only starts it.
        self._process = psutil.Process(int(turn.reply["user_expressions"]["pid"]["data"]["text/plain"]))
        self._turn, self.is_ready = None, True

    async def _unless_it_dies(self, work: Any) -> None:
        task = asyncio.create_task(work)
        while not (await asyncio.wait([task], timeout=0.5))[0]:
            if not await self._manager.is_alive():
                task.cancel()
                raise KernelGoneError("A kernel died as it started.")

    @asynccontextmanager
    async def _taking_turn(self) -> AsyncIterator[RunTurn]:
        """One at a time and in order, so that the work is known to be one tab's, and none is starved."""
        self.turns_due += 1
        try:
            async with self._queue:
                if not self.started.done():
                    await asyncio.wait([self.started])
                if self.is_gone or not self.is_ready:
                    raise KernelGoneError
                self._turn = RunTurn()
                try:
                    yield self._turn
                finally:
                    self._turn = None
        finally:
            self.turns_due -= 1

    async def _send(self, turn: RunTurn, kind: str, content: dict[str, Any]) -> None:
        # Half of a surrogate pair is valid JSON, but cannot be sent on.
        packed = json.dumps(content, ensure_ascii=False).encode(errors="replace")
        turn.id = self._manager.session.send(self._shell, kind, packed)["msg_id"]
        turn.endings_due += kind.endswith("_request")
        await turn.over.wait()

    def _receive(self, channel: str, frames: list[bytes]) -> None:
        _, signed = self._manager.session.feed_identities(frames)
        parts, turn = signed[1:], self._turn
        header, parent, content = (json.loads(parts[at]) for at in (0, 1, 3))
        kind, is_caused = header["msg_type"], turn and turn.id == parent.get("msg_id", "")
        asker = turn.tenant if turn and is_caused else None
        if kind == "comm_msg":
            if owner := self.owners.get(content["comm_id"]):
                owner.hear(channel, parts, owner is asker)
        elif kind == "error":
            print(*content["traceback"], sep="\n", file=sys.stderr)
        elif asker and (kind == "status" or channel == "shell"):
            asker.hear(channel, parts, True)
        if channel == "iopub" and kind != "comm_msg":
            self._runner.overhear(signed)
        is_idle = content.get("execution_state") == "idle"
        if turn and is_caused and (is_idle or channel == "shell" or kind == "iopub_welcome"):
            turn.reply = content if channel == "shell" else turn.reply
            turn.endings_due -= 1
            if not turn.endings_due:
                turn.over.set()


def _silently(code: str) -> dict[str, Any]:
    return {"code": code, "silent": True, "stop_on_error": False}
