"""The lessons' charts, as plain dicts: they are drawn again at every move of a slider."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from karzar_widgets.charts import theme
from karzar_widgets.charts.theme import HOVER, INK, MUTED, PAPER, label
from karzar_widgets.persian.fractions import Real, decimal, percent, spelled

GOLD, PALE, GUESS = "#E3B23C", "#A9B8DE", "#4A2A45"
TYPE_SIZE = 13
BLUE, RUST, TEAL = theme.COLOURS[:3]
# A chart's `title`, the names `x` and `y` of its axes, and perhaps a `note`.
Words = Mapping[str, str]
Write = Callable[[Any], str]


class Plot(NamedTuple):
    """A figure, and its numbers for a screen reader and a spreadsheet."""

    words: Words
    figure: dict[str, Any]
    columns: Sequence[str]
    rows: Sequence[Sequence[Real | str | None]]

    def to_json(self, large: bool = False) -> str:
        layout = self.figure["layout"]
        figure = self.figure | {
            "layout": layout | _scaled(layout, 1),
            "roomy": _scaled(layout, 1.55 if large else 1.2),
        }
        return json.dumps(
            figure, ensure_ascii=False, separators=(",", ":"), default=lambda x: round(float(x), 6)
        )


def _scaled(layout: dict[str, Any], scale: float) -> dict[str, Any]:
    size = round(TYPE_SIZE * scale)
    titled = {"title": {"font": {"size": size}}}
    return {
        "font": layout["font"] | {"size": size},
        "margin": {side: round(width * scale) for side, width in layout["margin"].items()},
        "template": {
            # Left alone, a heatmap shrinks its labels to fit the longest, and titles outgrow their margins.
            "data": {"heatmap": [{"textfont": {"size": size - 1}}]},
            "layout": {"xaxis": titled, "yaxis": titled},
        },
    }


class Series(NamedTuple):
    name: str
    values: Sequence[Real]
    colour: str = BLUE
    dash: str = "solid"


class Mark(NamedTuple):
    """A labelled line across the chart, at this value of the `axis`."""

    text: str
    at: Real
    axis: str = "y"
    colour: str = TEAL


def guess_mark(guess: Real | None, write: Write = percent, axis: str = "y") -> list[Mark]:
    return [] if guess is None else [Mark(f"حدس تو: {write(guess)}", guess, axis, GUESS)]


def ticks(low: Real, high: Real, most: int = 5) -> list[float]:
    """Round values that cover `low` to `high`."""
    span = float(high - low) or 1.0
    scale = 10.0 ** math.floor(math.log10(span / most))
    step = next(scale * each for each in (1, 2, 5, 10) if span / (scale * each) <= most + 1e-9)
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [round(step * nth, 10) for nth in range(first, max(last, first + 1) + 1)]


def frame(words: Words, x: dict[str, Any], y: dict[str, Any], marks: Sequence[Mark] = ()) -> dict[str, Any]:
    """The layout. The title stands in the page, where it can wrap."""
    # Plotly's own margins would lay the chart out twice at every move.
    layout = theme.layout("", margin={"l": 44, "r": 14, "t": 12, "b": 44}, shapes=[], annotations=[])
    title = {"text": label(words["x"]), "standoff": 4, "font": {"color": MUTED}}
    layout["xaxis"] = x | {"showgrid": False, "automargin": False, "title": title}
    layout["yaxis"] = y | {"ticklabelstandoff": 4, "automargin": False}
    for nth, mark in enumerate(marks):
        along, across = ("y", "x") if mark.axis == "y" else ("x", "y")
        layout["shapes"].append(
            {"type": "line", f"{along}0": mark.at, f"{along}1": mark.at, f"{across}0": 0, f"{across}1": 1}
            | {f"{across}ref": "paper", "line": {"color": mark.colour, "width": 2.5, "dash": "7px,6px"}}
        )
        # Each label has its own place along its line, so that two close lines stay readable.
        place = (1, 0.02, 0.5)[nth % 3] if across == "x" else 1 - 0.2 * nth
        is_at_right = along == "x" and mark.at > 0.4 * x["range"][0] + 0.6 * x["range"][1]
        beside = {"xanchor": "right" if is_at_right else "left", "yanchor": "top"}
        layout["annotations"].append(
            note(mark.text, PAPER, bgcolor=mark.colour, borderpad=3)
            | {along: mark.at, across: place, f"{across}ref": "paper"}
            | ({"yanchor": "bottom"} if across == "x" else beside)
        )
    return layout


def note(text: str, colour: str, **placing: Any) -> dict[str, Any]:
    return {"text": f"<b>{label(text)}</b>", "showarrow": False, "font": {"color": colour}} | placing


def upright(values: Sequence[Real], write: Write, marks: Sequence[Mark]) -> dict[str, Any]:
    """A y axis that holds zero, the values and the marks, with room above for a label."""
    held = [0, *values, *(mark.at for mark in marks if mark.axis == "y")]
    steps = ticks(min(held), max(held))
    top = max(steps[-1], max(held) + 0.14 * (steps[-1] - steps[0]))
    return theme.axis(steps, write, range=[steps[0], top], zeroline=True, zerolinecolor=INK)


def hovers(words: Words, xs: Sequence[Real], series: Series, write: Write, write_x: Write) -> dict[str, Any]:
    texts = [
        label(f"{words['x']}: {write_x(x)}") + "<br>" + label(f"{series.name}: {write(y)}{_exactly(y)}")
        for x, y in zip(xs, series.values, strict=True)
    ]
    return {"x": list(xs), "y": list(series.values), "hovertext": texts, "hovertemplate": HOVER}


def _exactly(value: Real) -> str:
    is_short_fraction = isinstance(value, Fraction) and 1 < value.denominator < 10**7
    return f" ({spelled(Fraction(value), 'روی')})" if is_short_fraction else ""


def with_table(words: Words, figure: dict[str, Any], xs: Sequence[Real], series: Sequence[Series]) -> Plot:
    rows = list(zip(xs, *(each.values for each in series), strict=True))
    return Plot(words, figure, [words["x"], *(each.name for each in series)], rows)


def bars(
    words: Words,
    xs: Sequence[int],
    series: Sequence[Series],
    chosen: int | None = None,
    marks: Sequence[Mark] = (),
    line: Series | None = None,
    write: Write = percent,
    reach: Real = 0,
) -> Plot:
    """The first series is gold at `chosen`. A `line` runs over the bars. The y axis holds `reach` too."""
    data: list[dict[str, Any]] = []
    for each in series:
        lit = [x == chosen and each is series[0] for x in xs]
        has_room = len(xs) * len(series) <= 9 or (len(xs) <= 6 and each is series[0])
        # A line would cross a label above its bar, and inside one there is room for two digits.
        inside = [line is not None and y >= 0.3 for y in each.values]
        texts = [
            label(percent(y, 0) if write is percent and (within or (y >= 0.1 and not on)) else write(y))
            if on or has_room
            else ""
            for y, on, within in zip(each.values, lit, inside, strict=True)
        ]
        data.append(
            hovers(words, xs, each, write, decimal)
            | {"type": "bar", "name": label(each.name), "showlegend": False, "cliponaxis": False}
            | {"text": [f"<b>{text}</b>" if on else text for text, on in zip(texts, lit, strict=True)]}
            | {"textposition": ["inside" if within else "outside" for within in inside]}
            | {"constraintext": "none", "textangle": 0}
            | {
                "marker": {
                    "color": [GOLD if on else each.colour for on in lit],
                    "line": {"color": INK, "width": [2 * on for on in lit]},
                }
            }
        )
    drawn = [*series, line] if line else list(series)
    heights = [reach, *(value for each in series for value in each.values)]
    if line:
        data.append(hovers(words, xs, line, write, decimal) | stroke(line))
        heights.append(min(max(line.values), max(1, *heights)))
    across = [xs[0], xs[-1], *(mark.at for mark in marks if mark.axis == "x")]
    named = xs if len(xs) <= 14 else ticks(xs[0], xs[-1], 8)
    ends = [min(across) - 0.6, max(across) + 0.6]
    if chosen is not None and chosen in xs:
        # Among many thin bars, its label would reach the y axis's numbers.
        ends[0] = min(ends[0], chosen - 0.09 * (ends[1] - ends[0]))
    layout = frame(words, theme.axis(named, decimal, range=ends), upright(heights, write, marks), marks)
    layout |= {"barcornerradius": 5, "bargap": 0.3}
    if len(drawn) > 1:
        layout["margin"]["t"] = 34
        layout |= {"showlegend": True, "legend": LEGEND}
        data += [_legend_key(each, each is line) for each in drawn]
    return with_table(words, {"data": data, "layout": layout}, xs, drawn)


LEGEND = (
    {"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom"}
    | {"itemclick": False, "itemdoubleclick": False}
    # In a low chart, the tallest bar's label rises into the legend's box.
    | {"bgcolor": "rgba(0,0,0,0)"}
)


def _legend_key(series: Series, is_line: bool) -> dict[str, Any]:
    square = {"mode": "markers", "marker": {"symbol": "square", "size": 13, "color": series.colour}}
    key = {"x": [None], "y": [None], "name": label(series.name), "showlegend": True}
    return (stroke(series) if is_line else square) | key


def stroke(series: Series) -> dict[str, Any]:
    return {
        "mode": "lines",
        "showlegend": False,
        "line": {"color": series.colour, "width": 3, "dash": series.dash},
    }


def lines(
    words: Words,
    xs: Sequence[Real],
    series: Sequence[Series],
    points: Sequence[tuple[Real, Real]] = (),
    marks: Sequence[Mark] = (),
    write: Write = decimal,
    write_x: Write = percent,
    label_at: Sequence[float] = (0.85, 0.6, 0.35),
) -> Plot:
    """Each line bears its name, `label_at` that share of its length. `points` are the sliders' place."""
    data = [hovers(words, xs, each, write, write_x) | stroke(each) for each in series]
    dot = {"size": 15, "color": GOLD, "line": {"color": INK, "width": 2}}
    for x, y in points:
        here = hovers(words, [x], Series(words["y"], [y]), write, write_x)
        data.append(here | {"mode": "markers", "marker": dot, "cliponaxis": False})
    x_axis = theme.axis(ticks(xs[0], xs[-1]), write_x, range=[xs[0], xs[-1]])
    layout = frame(words, x_axis, upright([y for each in series for y in each.values], write, marks), marks)
    layout["margin"]["r"] = 26
    for nth, each in enumerate(series):
        at = round(label_at[nth % len(label_at)] * (len(xs) - 1))
        layout["annotations"].append(note(each.name, each.colour, x=xs[at], y=each.values[at], bgcolor=PAPER))
    return with_table(words, {"data": data, "layout": layout}, xs, series)


def heatmap(
    words: Words,
    xs: Sequence[int],
    ys: Sequence[int],
    cells: Sequence[Sequence[Real | None]],
    chosen: tuple[int, int] | None = None,
    write: Write = percent,
) -> Plot:
    """`cells` has a row for each of `ys`; `None` cannot happen. `words` also names the `value`."""
    texts = [["" if cell is None else label(write(cell)) for cell in row] for row in cells]
    tips = [
        [
            label(f"{words['x']}: {decimal(x)}، {words['y']}: {decimal(y)}") + f"<br>{text}"
            for x, text in zip(xs, row, strict=True)
        ]
        for y, row in zip(ys, texts, strict=True)
    ]
    trace = {"type": "heatmap", "x": list(xs), "y": list(ys), "z": cells, "xgap": 3, "ygap": 3}
    trace |= {"text": texts, "texttemplate": "%{text}" if len(xs) <= 9 else "", "textfont": {"color": INK}}
    trace |= {"hovertext": tips, "hovertemplate": HOVER, "hoverongaps": False, "showscale": False}
    trace |= {"colorscale": [[0, "#E4EBF8"], [0.5, "#FBE7AE"], [1, "#F08A5D"]]}
    y_axis = theme.axis(
        ys,
        decimal,
        showgrid=False,
        ticks="",
        title={"text": label(words["y"]), "standoff": 20, "font": {"color": MUTED}},
    )
    layout = frame(words, theme.axis(xs, decimal, ticks=""), y_axis)
    layout["margin"]["l"] = 56
    if chosen:
        x, y = chosen
        corners = {"x0": x - 0.5, "x1": x + 0.5, "y0": y - 0.5, "y1": y + 0.5}
        layout["shapes"].append({"type": "rect", "line": {"color": INK, "width": 3.5}} | corners)
    rows = [
        (x, y, cell)
        for y, row in zip(ys, cells, strict=True)
        for x, cell in zip(xs, row, strict=True)
        if cell is not None
    ]
    return Plot(words, {"data": [trace], "layout": layout}, [words["x"], words["y"], words["value"]], rows)
