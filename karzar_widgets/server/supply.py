"""Starts kernels on the app's notebook, and keeps some ready where starting one is slow."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from queue import Empty
from typing import Any

import nbformat
from voila.execute import VoilaExecutor

from karzar_widgets.server.kernel import Kernel
from karzar_widgets.server.shipped import NOTEBOOK

CORES = os.cpu_count() or 1
# A fork mostly waits, while a plain kernel keeps a core busy with imports.
FORKS_AT_ONCE = 16
START_SECONDS = 120
WARM_UP = "from karzar_widgets.server.warming import open_first_pages\nopen_first_pages()"


class Supply:
    def __init__(self, manager: Any, forks: bool) -> None:
        self.manager, self.forks = manager, forks
        self.spares: list[Kernel] = []
        self._warming = 0
        self._notebook = nbformat.read(NOTEBOOK, as_version=4)
        self._turns = asyncio.Semaphore(FORKS_AT_ONCE if forks else CORES)

    async def take(self) -> Kernel:
        while self.spares:
            kernel = self.spares.pop()
            if await kernel.is_sound():
                return kernel
            await self.end(kernel)
        return await self._start()

    async def fill(self, wanted: Callable[[], int], on_each: Callable[[], None] = lambda: None) -> None:
        """Several may run side by side."""
        while len(self.spares) + self._warming < wanted():
            self._warming += 1
            try:
                self.spares.append(await self._start(WARM_UP))
            finally:
                self._warming -= 1
            on_each()

    async def end(self, kernel: Kernel) -> None:
        kernel.close()
        if kernel.id in self.manager:
            await self.manager.shutdown_kernel(kernel.id, now=True)

    async def _start(self, *more_code: str) -> Kernel:
        async with self._turns:
            try:
                return await self._try_start(more_code)
            except RuntimeError:
                # Another program may take a kernel's port between its being chosen and being bound.
                return await self._try_start(more_code)

    async def _try_start(self, more_code: tuple[str, ...]) -> Kernel:
        id = await self.manager.start_kernel(kernel_name="python3", env=dict(os.environ))
        kernel = Kernel(id, self.manager.get_kernel(id))
        notebook = deepcopy(self._notebook)
        notebook.cells += map(nbformat.v4.new_code_cell, more_code)
        executor = VoilaExecutor(notebook, km=kernel.manager, show_tracebacks=True)
        executor.kc = kernel.manager.client(context=kernel.manager.context)
        try:
            async with asyncio.timeout(START_SECONDS):
                await kernel.open(self.forks)
                executor.kc.start_channels(stdin=False, hb=False, control=False)
                await _hear_from(executor.kc)
                for at, cell in enumerate(notebook.cells):
                    kernel.cells.append(await executor.execute_cell(cell, None, at, store_history=False))
        except Exception:
            await self.end(kernel)
            raise
        finally:
            executor.kc.shell_channel.stop()
            executor.kc.iopub_channel.stop()
        kernel.serve()
        return kernel


async def _hear_from(client: Any) -> None:
    """As the client's own `wait_for_ready`, without its idle fifth of a second."""
    while await client.parent.is_alive():
        client.kernel_info()
        with suppress(Empty):
            await client.get_iopub_msg(timeout=0.05)
            return
    raise RuntimeError("The kernel died as it started.")
