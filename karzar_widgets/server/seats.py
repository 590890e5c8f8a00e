"""Who may come in. No method waits, so two requests cannot both take the last seat."""

from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic

# A closed tab and a reloading one say the same goodbye.
RELOAD_SECONDS = 5


@dataclass(eq=False)
class Seat:
    """One tab's place. It outlasts the tab's widget, so that the tab can come back for another."""

    # The cookie that all of a browser's tabs share.
    browser: str
    taken_at: float
    # `None` while the tab is loading or connected.
    kept_until: float | None = None


class Seats:
    def __init__(self, cap: int, clock: Callable[[], float] = monotonic) -> None:
        self.cap, self.clock = cap, clock
        self.taken: list[Seat] = []

    def of(self, browser: str) -> list[Seat]:
        return [seat for seat in self.taken if seat.browser == browser]

    def has_room(self) -> bool:
        return len(self.taken) < self.cap

    def kept_for(self, browser: str) -> list[Seat]:
        return [seat for seat in self.of(browser) if seat.kept_until is not None]

    def take(self, browser: str) -> Seat | None:
        if not self.has_room():
            return None
        self.taken.append(Seat(browser, self.clock()))
        return self.taken[-1]

    def keep(self, seat: Seat, seconds: float) -> None:
        seat.kept_until = self.clock() + seconds

    def leave(self, seat: Seat) -> None:
        """A browser asks for the new page before it leaves the old, and then needs no seat kept."""
        since = max(seat.taken_at, self.clock() - RELOAD_SECONDS)
        if any(other.taken_at > since for other in self.of(seat.browser)):
            self.free(seat)
        else:
            self.keep(seat, RELOAD_SECONDS)

    def free(self, seat: Seat) -> None:
        if seat in self.taken:
            self.taken.remove(seat)

    def lapsed(self) -> list[Seat]:
        now = self.clock()
        return [seat for seat in self.taken if seat.kept_until is not None and seat.kept_until <= now]
