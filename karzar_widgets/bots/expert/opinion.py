"""A move with its grounds, and the arithmetic that every expert shares."""

from collections.abc import Mapping, Sequence
from math import exp
from typing import Any, NamedTuple, TypeVar

from karzar_widgets.bots.bot import Bot

T = TypeVar("T")


class Figure(NamedTuple):
    """A number behind a move. `name` is its key in `content/coach.toml`."""

    name: str
    value: float
    # The seat, side or card that it describes.
    about: Any = None


class Opinion(NamedTuple):
    move: Any
    # A key in `content/coach.toml`, and the variables of that sentence.
    reason: str
    facts: Mapping[str, Any]
    figures: Sequence[Figure]


class Expert(Bot):
    def choose(self, kind: str, view: Any, options: Sequence[Any]) -> Any:
        return options[0] if len(options) == 1 else self.consider(kind, view, options).move

    def consider(self, kind: str, view: Any, options: Sequence[Any]) -> Opinion:
        opinion: Opinion = getattr(self, f"consider_{kind}")(view, options)
        return opinion

    def mix(self, values: Mapping[T, float], spread: float) -> T:
        """Usually the best move, but any within about `spread` of it may come up."""
        point = self.chance.fraction()
        for move, share in zip(values, softmax(list(values.values()), spread), strict=True):
            point -= share
            if point < 0:
                return move
        return top(values)


def top(values: Mapping[T, float]) -> T:
    return max(values, key=values.__getitem__)


def softmax(scores: Sequence[float], spread: float) -> list[float]:
    most = max(scores)
    return shares([exp((score - most) / spread) for score in scores])


def shares(weights: Sequence[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]


def logistic(score: float) -> float:
    return 1 / (1 + exp(min(-score, 50)))


def head_counts(chances: Sequence[float]) -> list[float]:
    """The chance that exactly 0, 1, 2, ... of these independent things happen."""
    counts = [1.0]
    for chance in chances:
        counts = [
            same * (1 - chance) + fewer * chance
            for same, fewer in zip([*counts, 0], [0, *counts], strict=True)
        ]
    return counts
