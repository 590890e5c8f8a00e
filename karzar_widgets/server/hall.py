"""Gives each tab a seat and a kernel, and takes them back when it has gone."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from time import monotonic
from typing import Any

from karzar_widgets.server.kernel import Kernel, Listener
from karzar_widgets.server.seats import Seat, Seats
from karzar_widgets.server.settings import Settings
from karzar_widgets.server.supply import CORES, Supply

SWEEP_SECONDS = 1
# A page connects as soon as it has arrived; a link preview or a script never does.
UNOPENED_SECONDS = 15
# Its seat is kept for longer: the tab may be alive beyond a broken link.
UNCONNECTED_SECONDS = 30
# After a cut, the old sockets look open from here.
MOST_SOCKETS = 3
SPARES_FOR_RELOADS = 2

log = logging.getLogger(__name__)


@dataclass
class Visit:
    seat: Seat
    kernel: Kernel
    has_connected: bool = False
    is_hidden: bool = False

    @property
    def is_unattended(self) -> bool:
        """A page that has yet to connect is about to."""
        return self.is_hidden or (self.has_connected and not self.kernel.listeners)


class Hall:
    def __init__(self, settings: Settings, supply: Supply) -> None:
        self.settings, self.supply = settings, supply
        self.seats = Seats(settings.cap)
        self.visits: dict[str, Visit] = {}
        self._chores: set[asyncio.Task[None]] = set()

    def present_besides(self, browser: str | None) -> int:
        """People, who may have several tabs each."""
        return len(
            {visit.seat.browser for visit in self.visits.values() if visit.kernel.listeners} - {browser}
        )

    def would_admit(self, browser: str) -> bool:
        return self.seats.has_room() or bool(self._seats_to_trade(browser))

    def admit(self, browser: str) -> Seat | None:
        """A tab that comes back trades in the seat that was kept for it."""
        for seat in self._seats_to_trade(browser)[:1]:
            self._free(seat)
        return self.seats.take(browser)

    async def kernel_for(self, seat: Seat) -> Kernel:
        try:
            kernel = await self.supply.take()
        finally:
            self.seats.keep(seat, UNOPENED_SECONDS)
        kernel.heard_at = monotonic()
        self.visits[kernel.id] = Visit(seat, kernel)
        return kernel

    def connect(self, visit: Visit, socket: Listener) -> None:
        if visit.kernel.id not in self.visits:
            socket.close()
            return
        visit.seat.kept_until, visit.kernel.heard_at = None, monotonic()
        visit.has_connected = True
        visit.kernel.listeners.append(socket)
        if len(visit.kernel.listeners) > MOST_SOCKETS:
            visit.kernel.listeners.pop(0).close()

    def disconnect(self, visit: Visit, socket: Listener) -> None:
        if socket in visit.kernel.listeners:
            visit.kernel.listeners.remove(socket)
        if not visit.kernel.listeners and visit.kernel.id in self.visits:
            visit.kernel.heard_at = monotonic()
            self.seats.keep(visit.seat, self.settings.idle_seconds)

    def leave(self, visit: Visit) -> None:
        if visit.kernel.id in self.visits:
            self._end(visit)
            self.seats.leave(visit.seat)

    async def warm(self, on_progress: Callable[[int], None]) -> None:
        """Reports how many the class can count on, those who are already in among them."""

        def report() -> None:
            on_progress(len(self.visits) + len(self.supply.spares))

        await asyncio.gather(*(self.supply.fill(self._spares_wanted, report) for _ in range(CORES)))

    def begin(self, chore: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(_logged(chore))
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)

    def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        for kernel in (*self.supply.spares, *(visit.kernel for visit in self.visits.values())):
            kernel.close()

    async def sweep_for_ever(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            for seat in self.seats.lapsed():
                self._free(seat)
            for visit in list(self.visits.values()):
                await _logged(self._check(visit))
                # Lets taps through between one kernel and the next.
                await asyncio.sleep(0)

    async def refill_for_ever(self) -> None:
        """One at a time, which leaves the other cores to the class."""
        while True:
            await _logged(self.supply.fill(self._spares_wanted))
            await asyncio.sleep(SWEEP_SECONDS)

    def _seats_to_trade(self, browser: str) -> list[Seat]:
        """Another tab of the same browser loses its kernel only when there is no other room."""
        vacant = [seat for seat in self.seats.kept_for(browser) if not self._visit_at(seat)]
        if vacant or self.seats.has_room():
            return vacant
        own = (visit for visit in self.visits.values() if visit.seat.browser == browser)
        return [visit.seat for visit in own if visit.is_unattended]

    def _spares_wanted(self) -> int:
        inside = sum(seat.kept_until is None or bool(self._visit_at(seat)) for seat in self.seats.taken)
        return min(self.seats.cap, max(self.settings.classroom, inside + SPARES_FOR_RELOADS)) - inside

    async def _check(self, visit: Visit) -> None:
        idle, kernel = self.settings.idle_seconds, visit.kernel
        is_sound = await kernel.is_sound()
        patience = idle if kernel.listeners else min(idle, UNCONNECTED_SECONDS)
        if kernel.id in self.visits and (not is_sound or monotonic() - kernel.heard_at > patience):
            if visit.seat.kept_until is None:
                self.seats.keep(visit.seat, idle)
            self._end(visit)

    def _visit_at(self, seat: Seat) -> Visit | None:
        return next((visit for visit in self.visits.values() if visit.seat is seat), None)

    def _free(self, seat: Seat) -> None:
        self.seats.free(seat)
        if visit := self._visit_at(seat):
            self._end(visit)

    def _end(self, visit: Visit) -> None:
        del self.visits[visit.kernel.id]
        self.begin(self.supply.end(visit.kernel))


async def _logged(chore: Coroutine[Any, Any, None]) -> None:
    try:
        await chore
    except Exception:
        log.exception("The server goes on after this error.")
