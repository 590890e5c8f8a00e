"""Gives each tab a seat and a widget, and takes them back when it has gone."""

import asyncio
import logging
from collections.abc import Coroutine
from copy import deepcopy
from time import monotonic
from typing import Any

import nbformat

from karzar_widgets.server.kernel import Kernel, KernelGoneError
from karzar_widgets.server.pool import KernelPool
from karzar_widgets.server.seats import Seat, Seats
from karzar_widgets.server.settings import Settings
from karzar_widgets.server.shipped import NOTEBOOK
from karzar_widgets.server.tab import Socket, Tab

SWEEP_SECONDS = 0.25
REMIND_SECONDS = 5
# A page connects as soon as it has arrived; a link preview or a script never does.
UNOPENED_SECONDS = 15
MOST_SOCKETS = 3
# After a cut, a tab's old socket looks open from here.
STALE_SECONDS = 5

log = logging.getLogger(__name__)


class Hall:
    def __init__(self, settings: Settings, pool: KernelPool) -> None:
        self.settings, self.pool = settings, pool
        self.seats = Seats(settings.cap)
        self.tabs: dict[str, Tab] = {}
        self._notebook = nbformat.read(NOTEBOOK, as_version=4)
        self._chores: set[asyncio.Task[None]] = set()

    def present_besides(self, browser: str | None) -> int:
        """People, who may have several tabs each."""
        return len({tab.seat.browser for tab in self.tabs.values() if tab.sockets} - {browser})

    def would_admit(self, browser: str) -> bool:
        return self.seats.has_room() or bool(self._seats_to_trade(browser))

    def admit(self, browser: str) -> Seat | None:
        """A tab that comes back trades in the seat that was kept for it."""
        for seat in self._seats_to_trade(browser)[:1]:
            self._free(seat)
        return self.seats.take(browser)

    async def open_tab(self, seat: Seat) -> tuple[Tab, list[nbformat.NotebookNode]]:
        """Runs the app's notebook, and gives its cells too."""
        try:
            return await self._open_in(self.pool.least_busy(), seat)
        except KernelGoneError:
            await self.pool.replace_unsound()
            return await self._open_in(self.pool.least_busy(), seat)
        finally:
            self.seats.keep(seat, UNOPENED_SECONDS)

    def connect(self, tab: Tab, socket: Socket) -> None:
        if tab.has_ended:
            socket.close()
            return
        tab.seat.kept_until, tab.heard_at, tab.has_connected = None, monotonic(), True
        for older in list(tab.sockets):
            if len(tab.sockets) >= MOST_SOCKETS or monotonic() - older.heard_at > STALE_SECONDS:
                tab.sockets.remove(older)
                older.close()
        tab.sockets.append(socket)

    def disconnect(self, tab: Tab, socket: Socket) -> None:
        if socket in tab.sockets:
            tab.sockets.remove(socket)
        if not tab.sockets and not tab.has_ended:
            tab.heard_at = monotonic()
            self.seats.keep(tab.seat, self.settings.idle_seconds)

    def leave(self, tab: Tab) -> None:
        if not tab.has_ended:
            self._end(tab)
            self.seats.leave(tab.seat)

    def begin(self, chore: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(_logged(chore))
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)

    async def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        for tab in list(self.tabs.values()):
            self._end(tab)
        await self.pool.end()

    async def sweep_for_ever(self) -> None:
        idle = self.settings.idle_seconds
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            await _logged(self.pool.replace_unsound())
            for seat in self.seats.lapsed():
                self._free(seat)
            long_ago = monotonic() - idle
            for tab in [tab for tab in self.tabs.values() if tab.heard_at < long_ago or not tab.is_sound]:
                if tab.seat.kept_until is None:
                    self.seats.keep(tab.seat, idle)
                self._end(tab)

    async def remind_for_ever(self) -> None:
        """A live room goes by the pings to know who is present. A kernel is told of them all at once."""
        while True:
            await asyncio.sleep(REMIND_SECONDS)
            pinged: dict[Kernel, list[str]] = {}
            for tab in self.tabs.values():
                if tab.has_pinged:
                    tab.has_pinged = False
                    pinged.setdefault(tab.kernel, []).extend(tab.comms)
            for kernel, comms in pinged.items():
                self.begin(kernel.remind(comms))

    async def _open_in(self, kernel: Kernel, seat: Seat) -> tuple[Tab, list[nbformat.NotebookNode]]:
        notebook = deepcopy(self._notebook)
        tab = Tab(seat, kernel, await kernel.run_notebook(notebook))
        kernel.tabs += 1
        self.tabs[tab.id] = tab
        self.begin(tab.live())
        return tab, notebook.cells

    def _seats_to_trade(self, browser: str) -> list[Seat]:
        """Another tab of the same browser is ended only when there is no other room."""
        vacant = [seat for seat in self.seats.kept_for(browser) if not self._tab_at(seat)]
        if vacant or self.seats.has_room():
            return vacant
        return [tab.seat for tab in self.tabs.values() if tab.seat.browser == browser and tab.is_unattended]

    def _tab_at(self, seat: Seat) -> Tab | None:
        return next((tab for tab in self.tabs.values() if tab.seat is seat), None)

    def _free(self, seat: Seat) -> None:
        self.seats.free(seat)
        if tab := self._tab_at(seat):
            self._end(tab)

    def _end(self, tab: Tab) -> None:
        del self.tabs[tab.id]
        tab.kernel.tabs -= 1
        tab.end()


async def _logged(chore: Coroutine[Any, Any, None]) -> None:
    try:
        await chore
    except Exception:
        log.exception("The server goes on after this error.")
