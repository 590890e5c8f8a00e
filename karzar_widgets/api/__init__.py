"""The public functions, and how all of them take arguments. Their libraries load on first use."""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import wraps
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from karzar_widgets.bots.own_lines import bot_lines, own_places, quoted_lines
from karzar_widgets.content.problems import explain
from karzar_widgets.games.checks import plain_data
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.reading import read_file

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from karzar_widgets.games.karzar.deck import Deck

P = ParamSpec("P")
T = TypeVar("T")
LogSource = Mapping[str, Any] | str | PathLike[str]
DeckSource = Sequence[Mapping[str, Any] | Sequence[Any]] | Mapping[str, Any] | str | PathLike[str]


class InputError(ValueError):
    """A refusal in Persian. `where` is its place, or empty when it concerns the whole input."""

    def __init__(self, message: str, where: str = "") -> None:
        super().__init__(f"{message} ({where})" if where else message)
        self.where = where

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: the user's own lines, and then the message, set from right to left."""
        lines = [quoted_lines(own_places(self)), *getattr(self, "__notes__", ())]
        # JupyterLab would break a long line in the middle of a word.
        sentences = str(self).replace("\u2069. ", "\u2069.\n").splitlines()
        return [*filter(None, lines), "ValueError:", *(f"\u2067{each}\u2069" for each in sentences)]


@contextmanager
def in_persian() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        error = InputError(explain(refusal), refusal.where)
        if lines := bot_lines(refusal):
            error.add_note(lines)
        raise error from refusal.__cause__


def public(function: Callable[P, T]) -> Callable[P, T]:
    """Hands a function its arguments in Python's own types, and words its refusals."""

    @wraps(function)
    def checked(*args: Any, **named: Any) -> T:
        with in_persian():
            return function(
                *map(plain_data, args), **{key: plain_data(value) for key, value in named.items()}
            )

    return checked


def deck_argument(source: DeckSource | None) -> "Deck | None":
    """Reads `deck=`, and warns of whatever in it was not read. `None` stands for our deck."""
    if source is None:
        return None
    from karzar_widgets.content.deck_notes import champion_notes, deck_notes
    from karzar_widgets.games.karzar.deck import unless_ours
    from karzar_widgets.logs.deck_file import read_deck_source

    reading = read_deck_source(source)
    if notes := [*deck_notes(reading), *champion_notes(reading.deck)]:
        # Past this function, its caller and `public`, to the user's own line.
        warnings.warn(" ".join(notes), stacklevel=4)
    return unless_ours(reading.deck)


def load_log(log: LogSource) -> Any:
    if isinstance(log, str | PathLike):
        return read_file(Path(log))
    return dict(log) if isinstance(log, Mapping) else log


@public
def referee(log: LogSource) -> dict[str, Any]:
    """Judges a table log, given as a dict or as the path of a JSON file.

    An impossible log raises a `ValueError` that names the cause in Persian, and the place in `where`.
    """
    from karzar_widgets.logs.judge import judge

    return judge(load_log(log)).result


@public
def score_chart(result: Mapping[str, Any], kind: str = "totals") -> "Figure":
    """Draws a result of `referee`: the running `"totals"`, or the `"parts"` that each score is made of."""
    from karzar_widgets.charts.scores import chart_of_result

    return chart_of_result(result, kind)


def style_chart(figure: "Figure") -> "Figure":
    """Gives a Plotly figure our theme, Persian digits and right-to-left labels. Call it last.

    It changes the figure, and returns it.
    """
    from plotly.basedatatypes import BaseFigure

    from karzar_widgets.charts.styling import styled

    with in_persian():
        if not isinstance(figure, BaseFigure):
            raise Refusal("not_a_figure", "figure")
    return styled(figure)
