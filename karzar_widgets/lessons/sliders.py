"""How a lesson's settings are dragged and written. Their ranges are those of `odds`."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from karzar_widgets.content.problems import explain
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.odds.keys import SLIDER_STEPS, Chance, Key, Several, Whole

Settings = Mapping[str, Any]


class Slider(NamedTuple):
    """A "number", a "chance", or up to `most` "counts" with a slider each. `low` and `high` are positions."""

    key: str
    kind: str
    low: int
    high: int
    most: int = 1

    def position(self, value: Fraction | int) -> int:
        return round(value * SLIDER_STEPS if self.kind == "chance" else value)

    def at(self, position: int) -> Fraction | int:
        position = min(max(position, self.low), self.high)
        return Fraction(position, SLIDER_STEPS) if self.kind == "chance" else position

    def clamp(self, value: Any) -> Any:
        if self.kind == "counts":
            return tuple(map(self.at, value[: self.most]))
        return value if self.kind == "chance" else self.at(value)


def slider_for(key: Key, earlier: Settings) -> Slider | None:
    """An ordering has none: its lesson brings a control of its own."""
    match key:
        case Chance():
            return Slider(key.name, "chance", 0, SLIDER_STEPS)
        case Whole():
            span = key.span(earlier)
            return Slider(key.name, "number", span[0], span[-1])
        case Several():
            span = key.each.span(earlier)
            return Slider(key.name, "counts", span[0], span[-1], key.lengths(earlier)[-1])
    return None


def read_value(key: Key, given: object, earlier: Settings, label: str) -> Any:
    try:
        return key.read(given, earlier)
    except Refusal as refusal:
        raise Refusal("lesson_setting", label=label, cause=explain(refusal)) from None


def write_value(value: object) -> str:
    """As `karzar odds` takes it."""
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
