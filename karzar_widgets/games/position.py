"""What every game's position is, and what comes of replaying one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.switches import Rulings, Switch, settle
from karzar_widgets.games.trace import Step, Trace

T = TypeVar("T")


class Gap(NamedTuple):
    """Something that has not been told yet."""

    # "battle", "sides", "card" or "picks".
    what: str
    # The battle or round, from 0. For "sides", the karzar.
    at: int
    # The first card or pick that is missing.
    place: int = 0


@dataclass(frozen=True, kw_only=True)
class Position(ABC):
    """The public cards of a game, as far as someone has told them. It may be incomplete, or impossible.

    Seats count from 0. Its cards' ids mean nothing: a replay numbers the cards in the order of writing.
    """

    game: ClassVar[str]
    switches: ClassVar[tuple[Switch, ...]] = ()

    # Only those that someone chose.
    rulings: Rulings = field(default_factory=dict)
    names: tuple[str, ...] = ()
    # Its table log's version. None if it was read from a log that names none.
    format: int | None = field(default=None, compare=False)

    @property
    def settled(self) -> Rulings:
        return settle(self.switches, self.rulings)

    @property
    @abstractmethod
    def seats(self) -> int | None:
        """How many play, if the cards show it."""

    @abstractmethod
    def replay(self, trace: Trace | None = None, strict: bool = False) -> "Replay[Any]":
        """If `strict`, a gap that a table log may not have is refused."""

    @abstractmethod
    def _record(self) -> dict[str, Any]:
        """The game's own keys of the table log."""

    def log(self) -> dict[str, Any]:
        """As a table log. It is one that the judge accepts only if a strict replay does, from the start."""
        head = present(format=self.format, names=list(self.names), rulings=dict(self.rulings))
        return {"game": self.game, **head, **self._record()}


AnyPosition = TypeVar("AnyPosition", bound=Position)


class Replay(ABC, Generic[AnyPosition]):
    """A position taken through its resolver, up to the first thing that cannot happen."""

    resolver: Any

    def __init__(self, position: AnyPosition, trace: Trace | None, strict: bool) -> None:
        self.position = position
        self.trace = trace or Trace()
        self.strict = strict
        # Its path is the place in the position's table log.
        self.refusal: Refusal | None = None
        self.missing: list[Gap] = []
        self._open()
        try:
            self._play()
        except Refusal as refusal:
            self.refusal = refusal

    @property
    def steps(self) -> list[Step]:
        return self.trace.steps

    def result(self) -> dict[str, Any]:
        named = present(game=self.position.game, names=list(self.position.names))
        return named | dict(self.resolver.result())

    @abstractmethod
    def _open(self) -> None:
        """Makes the resolver."""

    @abstractmethod
    def _play(self) -> None:
        """Notes each gap, and raises the first refusal."""


def present(**entries: object) -> dict[str, Any]:
    """A table log leaves out what is empty."""
    return {key: value for key, value in entries.items() if value}


def replaced(items: Iterable[T], place: int, item: T) -> tuple[T, ...]:
    """A copy with one item changed, for editing the tuples of a position."""
    copy = list(items)
    copy[place] = item
    return tuple(copy)
