"""Gives any Plotly figure our look: the theme, Persian digits and right-to-left labels."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from numbers import Real
from typing import TYPE_CHECKING, Any

from karzar_widgets.charts import theme
from karzar_widgets.persian.numbers import digits, left_to_right, right_to_left

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

# A tag, an entity and a placeholder such as `%{y:.2f}` must keep their Latin digits.
NUMBER_IN_TEXT = re.compile(r"(<[^>]*>|&#?\w+;|%\{[^}]*\})|\d+(?:[.,]\d+)*%?", re.ASCII)
MOST_TICKS = 8
# Plotly drops the ticks outside an axis, so we can write more than the data needs.
REACH = 3
SHADES = [[0, theme.GRID], [1, theme.COLOURS[0]]]
PLOTTED = re.compile(r"%\{([xy])(?::([^}]*))?\}")
COUNTS = {"probability": 1, "percent": 100}


def styled(figure: "Figure") -> "Figure":
    """Changes the figure, and returns it."""
    from plotly.graph_objects import layout

    template = theme.layout("", colorway=theme.COLOURS, separators="٫٬")
    del template["template"], template["showlegend"], template["title"]["text"]
    grid = {"gridcolor": theme.GRID, "zerolinecolor": theme.GRID, "automargin": True}
    look = {
        "xaxis": grid,
        "yaxis": grid,
        "margin": {"l": 60, "r": 30, "t": 70, "b": 50},
        "colorscale": {"sequential": SHADES, "sequentialminus": SHADES},
        "shapedefaults": {"line": {"color": theme.GOAL}},
    }
    _take_our_colours(figure)
    figure.layout.template = layout.Template(layout=template | look)
    figure.layout.title.update(x=0.97, xanchor="right")
    axes = {letter: _axes(figure, letter) for letter in "xy"}
    titled = [figure.layout, figure.layout.legend, *axes["x"].values(), *axes["y"].values()]
    for holder in (*(each.title for each in titled), *figure.layout.annotations):
        holder.text = holder.text and _label(holder.text)
    for letter in "xy":
        for name, axis in axes[letter].items():
            on_it = [
                each for each in figure.data if letter in each and (each[f"{letter}axis"] or letter) == name
            ]
            _write_ticks(axis, [value for trace in on_it for value in _values(trace, letter, figure)])
    for trace in figure.data:
        _style_trace(trace)
        _write_colour_bar(trace, figure)
    return figure


def _take_our_colours(figure: "Figure") -> None:
    """Plotly Express writes its template's colours into each trace. Those that the author chose stay."""
    theirs = figure.layout.template.layout
    ours = dict(zip(theirs.colorway or (), cycle(theme.COLOURS), strict=False))
    for trace in figure.data:
        for part in (trace[key] for key in ("marker", "line") if key in trace):
            if "color" in part and isinstance(part.color, str):
                part.color = ours.get(part.color, part.color)
    if (scale := figure.layout.coloraxis.colorscale) and scale == theirs.colorscale.sequential:
        figure.layout.coloraxis.colorscale = SHADES


def _write_colour_bar(trace: Any, figure: "Figure") -> None:
    if trace.type in ("heatmap", "contour"):
        holder, values = trace, [value for row in _flat(trace.z) for value in _cells(row)]
    elif "marker" in trace and "colorbar" in trace.marker and "color" in trace.marker:
        holder, values = trace.marker, _cells(trace.marker.color)
    else:
        return
    if len(numbers := _numbers(values)) > 1:
        bar = (figure.layout[holder.coloraxis] if holder.coloraxis else holder).colorbar
        bar.title.text = bar.title.text and _label(bar.title.text)
        ticks = _round_ticks(numbers, bar.dtick) if bar.tickvals is None else bar.tickvals
        texts = ticks if bar.ticktext is None else bar.ticktext
        bar.update(tickvals=ticks, ticktext=[_label(text) for text in texts])


def _cells(row: Any) -> list[Any]:
    return list(row) if isinstance(row, Iterable) and not isinstance(row, str) else [row]


def _axes(figure: "Figure", letter: str) -> dict[str, Any]:
    names = {each[f"{letter}axis"] or letter for each in figure.data if f"{letter}axis" in each}
    figure.update_layout({f"{letter}axis{name[1:]}": {} for name in names})
    return {name: figure.layout[f"{letter}axis{name[1:]}"] for name in sorted(names)}


def _label(text: object) -> str:
    if isinstance(text, Real):
        return _number(float(text))
    written = NUMBER_IN_TEXT.sub(lambda found: found[1] or digits(found[0]).replace("%", "٪"), str(text))
    lines = re.split(r"<br\s*/?>", written)
    return "<br>".join(
        line if line.startswith(("\u2066", "\u2067")) else right_to_left(line) for line in lines
    )


def _number(value: float, is_share: bool = False) -> str:
    value *= 100 if is_share else 1
    text = f"{value:,.0f}" if abs(value) >= 10_000 else f"{value:,.6g}"
    return left_to_right(digits(text) + "٪" * is_share)


def _values(trace: Any, letter: str, figure: "Figure") -> list[Any]:
    """What the trace puts on that axis, or at least how far it reaches."""
    across = "x" if "orientation" in trace and trace.orientation == "h" else "y"
    given = list(_flat(trace[letter]))
    if trace.type == "histogram" and letter == ("x" if trace.x is None else across):
        return _heights(trace, given, list(_flat(trace["y" if letter == "x" else "x"])))
    if not given and trace.type == "heatmap" and trace.z is not None and len(trace.z):
        return list(range(len(trace.z if letter == "y" else _cells(trace.z[0]))))
    other = trace["y" if letter == "x" else "x"]
    if not given and other is not None:
        return list(range(len(other)))
    if trace.type == "bar" and letter == across and figure.layout.barmode in ("stack", "relative"):
        bars = [each for each in figure.data if each.type == "bar"]
        given.append(sum(max(_numbers(list(_flat(each[letter]))), default=0) for each in bars))
    return [*given, 0] if trace.type == "bar" and letter == across else given


def _heights(trace: Any, given: list[Any], binned: list[Any]) -> list[float]:
    """The browser picks the bins, so this is a guess at the tallest bar, from ten bins."""
    numbers = _numbers(binned)
    if len(set(numbers)) > 20:
        low, width = min(numbers), (max(numbers) - min(numbers)) / 10
        binned = [min(9, int((value - low) / width)) for value in numbers]
    bins: dict[Any, list[float]] = {}
    is_counted = not given or trace.histfunc in (None, "count")
    for key, value in zip(binned, [1] * len(binned) if is_counted else given, strict=False):
        bins.setdefault(key, []).append(value)
    is_summed = is_counted or trace.histfunc == "sum"
    heights = [sum(each) if is_summed else sum(each) / len(each) for each in bins.values()]
    scale = COUNTS[trace.histnorm] / (sum(heights) or 1) if trace.histnorm in COUNTS else 1
    return [0, *(height * scale for height in heights)]


def _flat(values: Any) -> Iterator[Any]:
    yield from () if values is None else values


def _numbers(values: Sequence[Any]) -> list[float]:
    return [float(value) for value in values if isinstance(value, Real) and math.isfinite(value)]


def _write_ticks(axis: Any, values: list[Any]) -> None:
    """A locale changes Plotly's separators but never its digits, so every tick is written out."""
    if axis.ticktext is not None:
        axis.ticktext = [_label(text) for text in axis.ticktext]
        return
    words = [value for value in dict.fromkeys(values) if isinstance(value, str)]
    numbers = _numbers(values)
    if axis.tickvals is not None:
        ticks = list(axis.tickvals)
    elif words or axis.type == "category":
        ticks = words or list(dict.fromkeys(values))
    elif numbers and axis.type == "log":
        powers = [math.log10(value) for value in numbers if value > 0] or [0]
        ticks = [10.0**power for power in range(math.floor(min(powers)), math.ceil(max(powers)) + 1)]
    elif numbers:
        ticks = _round_ticks(_numbers(axis.range or ()) or numbers, axis.dtick)
    else:
        return
    is_share = "%" in (axis.tickformat or "")
    axis.tickvals = ticks
    axis.ticktext = [
        _number(float(tick), is_share) if isinstance(tick, Real) else _label(tick) for tick in ticks
    ]


def _round_ticks(numbers: Sequence[float], step: object) -> list[float]:
    low, high = min(numbers), max(numbers)
    span = high - low or abs(high) or 1
    if not isinstance(step, int | float) or not span / 200 < step:
        power = 10 ** math.floor(math.log10(span / MOST_TICKS))
        step = next(power * digit for digit in (1, 2, 5, 10) if span / (power * digit) <= MOST_TICKS)
        step = (
            max(step, 1)
            if span >= 1 and (low, high) != (0, 1) and all(value.is_integer() for value in numbers)
            else step
        )
    first, last = math.floor((low - span) / step), math.ceil((high + REACH * span) / step)
    return [round(at * step, 12) for at in range(first, last + 1)]


def _write_values(trace: Any) -> None:
    """The numbers that `text_auto` puts on bars, which Plotly would write in Latin digits."""
    template = trace.texttemplate
    if not (isinstance(template, str) and (found := PLOTTED.fullmatch(template))) or trace.text is not None:
        return
    values, form = list(_flat(trace[found[1]])), found[2]
    # These are the formats that Python and Plotly write alike.
    if values and len(_numbers(values)) == len(values) and re.fullmatch(r"(,?\.\d[f%])?", form or ""):
        written = [left_to_right(digits(format(each, form)).replace("%", "٪")) for each in values if form]
        trace.update(text=written or values, texttemplate="%{text}")


def _style_trace(trace: Any) -> None:
    if trace.type in ("scatter", "bar"):
        _write_values(trace)
    for key in ("name", "text", "hovertext", "labels"):
        value = getattr(trace, key, None)
        if isinstance(value, str):
            trace[key] = value and _label(value)
        elif value is not None and getattr(value, "ndim", 1) == 1 and not any(map(_is_row, value)):
            trace[key] = [_label(each) if each is not None else None for each in value]
    if (
        trace.type in ("scatter", "bar")
        and trace.hovertext is None
        # The author's own tooltip, such as `hover_data` makes, says more than ours would.
        and trace.customdata is None
        and trace.x is not None
        and trace.y is not None
    ):
        points = zip(trace.x, trace.y, strict=False)
        trace.hovertext = [right_to_left(f"{_label(x)}: {_label(y)}") for x, y in points]
        trace.hovertemplate = "%{hovertext}"


def _is_row(value: object) -> bool:
    return isinstance(value, list | tuple)
