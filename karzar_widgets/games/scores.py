"""What every game says about its scores."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from karzar_widgets.games.trace import Event


@dataclass(frozen=True)
class Scoreboard:
    goal: int | None
    # Each seat's total after each karzar, battle or round.
    running: tuple[tuple[int, ...], ...] = ()
    # What the latest totals are made of: a value a seat, for each source.
    parts: Mapping[str, tuple[int, ...]] = field(default_factory=dict)

    @property
    def totals(self) -> tuple[int, ...]:
        return self.running[-1] if self.running else ()

    def after(self, parts: Mapping[str, Sequence[int]]) -> Self:
        totals = tuple(map(sum, zip(*parts.values(), strict=True)))
        frozen = {source: tuple(values) for source, values in parts.items()}
        return type(self)(self.goal, (*self.running, totals), frozen)

    def as_data(self) -> dict[str, Any]:
        return {
            "goal": self.goal,
            "running": [list(totals) for totals in self.running],
            "parts": {source: list(values) for source, values in self.parts.items()},
        }


@dataclass(frozen=True)
class Standings(Event):
    """The game goes on, with these seats ahead."""

    leaders: tuple[int, ...]
    total: int


@dataclass(frozen=True)
class GameEnded(Event):
    winners: tuple[int, ...]
    total: int


def best(seats: Iterable[int], values: Sequence[int]) -> tuple[int, ...]:
    """Those of `seats` that have the highest value."""
    seats = tuple(seats)
    top = max([values[seat] for seat in seats], default=0)
    return tuple([seat for seat in seats if values[seat] == top])
