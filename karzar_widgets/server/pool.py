"""The few kernels that all tabs share. One serves a handful, and more start as more come."""

import asyncio
import logging
import os
from typing import Any

from karzar_widgets.server.kernel import Kernel

# Past these, the server's one thread is what holds a class back.
MOST_KERNELS = min(os.cpu_count() or 1, 6)
TABS_FOR_ANOTHER = 15
# However few the cores: more tabs than these would be slow to come back if their kernel died.
TABS_A_KERNEL = 100

log = logging.getLogger(__name__)


class KernelPool:
    def __init__(self, manager: Any, expected_tabs: int) -> None:
        self.kernels: list[Kernel] = []
        self._manager, self._expected_tabs = manager, expected_tabs

    async def start(self) -> None:
        self._fill()
        await asyncio.gather(*(kernel.started for kernel in self.kernels))

    def least_busy(self) -> Kernel:
        """The shortest queue, and then the fewest tabs. One that is starting is worth it only to a crowd."""
        self._fill()
        return min(self.kernels, key=lambda k: (k.turns_due + TABS_FOR_ANOTHER * (not k.is_ready), k.tabs))

    async def run_in_each(self, code: str) -> None:
        await asyncio.gather(*(kernel.run_code(code) for kernel in self.kernels))

    async def replace_unsound(self) -> None:
        for kernel in list(self.kernels):
            if not await kernel.is_sound() and kernel in self.kernels:
                self.kernels.remove(kernel)
                if kernel.is_ready:
                    self._fill()
                else:
                    # The next visitor tries again. Trying now might go on for ever.
                    log.error("A kernel did not start: %r", kernel.started.exception())
                await kernel.end()

    async def end(self) -> None:
        await asyncio.gather(*(kernel.end() for kernel in self.kernels), return_exceptions=True)

    def _fill(self) -> None:
        tabs = max(self._expected_tabs, sum(max(kernel.tabs, kernel.turns_due) for kernel in self.kernels))
        for_speed, for_safety = min(MOST_KERNELS, 1 + tabs // TABS_FOR_ANOTHER), tabs / TABS_A_KERNEL
        while len(self.kernels) < max(for_speed, for_safety):
            self.kernels.append(Kernel(self._manager))
