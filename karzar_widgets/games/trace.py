"""The record of what happened: typed events, each with the table as one viewer then saw it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Event:
    rule: str


class Step(NamedTuple):
    event: Event
    view: Any


class Trace:
    """Keeps the steps for one seat, or for the all-seeing viewer (`None`)."""

    _look: Callable[[], Any]
    # The commonest events are built only if this is true, which saves much of an unwatched game's time.
    watched = True

    def __init__(self, viewer: int | None = None) -> None:
        self.viewer = viewer
        self.steps: list[Step] = []

    def follow(self, look: Callable[[], Any]) -> None:
        """From now on, each step's view comes from `look`."""
        self._look = look

    def add(self, event: Event) -> None:
        self.steps.append(Step(event, self._look()))

    def secret(self, owner: int, value: T) -> T | None:
        return known(self.viewer, owner, value)


class Untraced(Trace):
    """For play and judging that nobody watches."""

    watched = False

    def follow(self, look: Callable[[], Any]) -> None:
        """Keeping it would make a cycle, and leave each finished game to the garbage collector."""

    def add(self, event: Event) -> None:
        pass


def known(viewer: int | None, owner: int, value: T) -> T | None:
    """The only door through which a secret enters a view or an event."""
    return value if viewer is None or viewer == owner else None
