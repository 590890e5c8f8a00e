"""A live class's charts: its guesses, its pooled trials and its habits in the bluffing match."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any

from karzar_widgets.charts import theme
from karzar_widgets.charts.lessons import (
    BLUE,
    GOLD,
    LEGEND,
    PALE,
    TEAL,
    Mark,
    Plot,
    Series,
    Words,
    Write,
    frame,
    hovers,
    note,
    ticks,
)
from karzar_widgets.charts.theme import HOVER, INK, PAPER, label
from karzar_widgets.persian.fractions import decimal, percent

MOST_BINS = 21
# How far apart a running mean's points are: they lie evenly on its logarithmic axis.
POINT_SPACING = 1.15


def _bars(xs: Sequence[float], names: Sequence[str], series: Series, write: Write) -> dict[str, Any]:
    outlines = [1.5 if value else 0 for value in series.values]
    return {
        "type": "bar",
        "name": label(series.name),
        "x": list(xs),
        "y": list(series.values),
        "text": [f"<b>{label(write(value))}</b>" if value else "" for value in series.values],
        "textposition": "outside",
        "constraintext": "none",
        "cliponaxis": False,
        "hovertext": [
            f"{label(name)}<br>{label(f'{series.name}: {write(value)}')}"
            for name, value in zip(names, series.values, strict=True)
        ],
        "hovertemplate": HOVER,
        "marker": {"color": series.colour, "line": {"color": INK, "width": outlines}},
    }


def _bar_plot(
    words: Words, layout: dict[str, Any], places: dict[float, str], series: Sequence[Series], write: Write
) -> Plot:
    layout |= {"barcornerradius": 5, "showlegend": len(series) > 1, "legend": LEGEND}
    names = list(places.values())
    data = [_bars(list(places), names, each, write) for each in series]
    rows = list(zip(names, *(each.values for each in series), strict=True))
    return Plot(words, {"data": data, "layout": layout}, [words["x"], *(each.name for each in series)], rows)


def _askings(words: Words, counts: Sequence[Sequence[int]]) -> tuple[list[Series], dict[str, Any]]:
    """A series for each time that the question was asked, and an axis of head counts that holds them."""
    names = [words["first"], words["second"]] if len(counts) > 1 else [words["y"]]
    series = list(map(Series, names, counts, (PALE, GOLD)[-len(counts) :]))
    top = max(3, *map(max, counts))
    return series, theme.axis(theme.round_ticks(top), decimal, range=[0, top * 1.32])


def histogram(
    words: Words,
    askings: Sequence[Sequence[int]],
    scale: range,
    step: Fraction,
    answer: Fraction,
    write: Write,
) -> Plot:
    """Each guess is a position on the `scale`, and stands for that many `step`s."""
    most = MOST_BINS // len(askings) + 1
    width = next(each for each in (1, 2, 5, 10, 20, 50, 100, len(scale)) if len(scale) / each < most)
    # Bins are centred on round values, which are what most people guess.
    bins = range((scale[0] + width // 2) // width, (scale[-1] + width // 2) // width + 1)
    counted = [Counter((guess + width // 2) // width for guess in guesses) for guesses in askings]
    series, y_axis = _askings(words, [[counts[nth] for nth in bins] for counts in counted])
    places = {}
    for nth in bins:
        low = nth * width - width // 2
        ends = dict.fromkeys((max(low, scale[0]), min(low + width - 1, scale[-1])))
        places[float(nth * width * step)] = " تا ".join(write(end * step) for end in ends)
    air = 0.6 * width * step
    reach = [min(places) - air, max(places) + air]
    layout = frame(words, theme.axis(ticks(min(places), max(places)), write, range=reach), y_axis)
    layout["shapes"] = [
        {"type": "line", "x0": answer, "x1": answer, "y0": 0, "y1": 0.95, "yref": "paper"}
        | {"line": {"color": TEAL, "width": 5, "dash": "12px,7px"}}
    ]
    layout["annotations"] = [_flag(f"{words['answer']}: {write(answer)}", answer, reach)]
    return _bar_plot(words, layout | {"bargap": 0.12}, places, series, decimal)


def _flag(text: str, x: Fraction | float, reach: Sequence[float]) -> dict[str, Any]:
    share = (x - reach[0]) / (reach[1] - reach[0])
    anchor = "left" if share < 0.15 else "right" if share > 0.85 else "center"
    return note(text, PAPER, bgcolor=TEAL, borderpad=6, x=x, xanchor=anchor, y=1, yref="paper", yanchor="top")


def votes(words: Words, askings: Sequence[Sequence[int]], options: Sequence[str], right: int) -> Plot:
    """Each vote, like `right`, is an index of `options`."""
    places = range(len(options))
    series, y_axis = _askings(words, [[each.count(nth) for nth in places] for each in askings])
    # The first option stands on the right, as it does among the buttons.
    reach = [len(options) - 0.5, -0.5]
    layout = frame(words, theme.axis(places, options.__getitem__, range=reach), y_axis)
    layout["shapes"] = [
        {"type": "rect", "x0": right - 0.48, "x1": right + 0.48, "y0": 0, "y1": 1, "yref": "paper"}
        | {"layer": "below", "fillcolor": TEAL, "opacity": 0.14, "line": {"width": 0}}
    ]
    layout["annotations"] = [_flag(words["answer"], right, reach) | {"xanchor": "center"}]
    return _bar_plot(words, layout | {"bargap": 0.35}, dict(enumerate(options)), series, decimal)


def rates(
    words: Words,
    names: Sequence[str],
    seen: Mapping[str, Sequence[Fraction | None]],
    best: Sequence[Fraction],
) -> Plot:
    """`seen` holds one or two series, by name. `None` is a rate that nobody has had the chance to show."""
    heights = [[rate or Fraction() for rate in each] for each in seen.values()]
    x_axis = theme.axis(range(len(names)), names.__getitem__, range=[len(names) - 0.5, -0.5])
    x_axis["tickfont"] = {"color": INK, "weight": 800}
    top = max(*map(max, heights), *best, Fraction(1, 2))
    layout = frame(words, x_axis, theme.axis(ticks(0, 1), percent, range=[0, top * 1.35]))
    del layout["xaxis"]["title"]
    series = [*map(Series, seen, heights, (GOLD, PALE)), Series(words["best"], best, TEAL)]
    plot = _bar_plot(words, layout | {"bargap": 0.25 / len(seen)}, dict(enumerate(names)), series, percent)
    plot.figure["layout"]["showlegend"] = False
    for trace, each, values in zip(plot.figure["data"], series, (*seen.values(), best), strict=True):
        written = ("؟" if rate is None else percent(rate, 0) for rate in values)
        trace["text"] = [_bar_label(text, each.name, is_narrow=len(series) > 2) for text in written]
    return plot


def _bar_label(value: str, name: str, is_narrow: bool) -> str:
    large, small = (120, 85) if is_narrow else (170, 100)
    first = f'<b style="font-size:{large}%">{label(value)}</b>'
    return f'{first}<br><span style="font-size:{small}%">{label(name)}</span>'


def _running_means(values: Sequence[float]) -> tuple[list[int], list[float]]:
    sums = list(accumulate(values))
    powers = range(int(math.log(len(sums), POINT_SPACING)) + 1)
    counts = sorted({*(min(round(POINT_SPACING**power), len(sums)) for power in powers), len(sums)})
    return counts, [round(sums[count - 1] / count, 4) for count in counts]


def pooled(
    words: Words, phones: Sequence[Sequence[float]], together: Sequence[float], exact: Fraction, write: Write
) -> Plot:
    """Each phone's running mean, and the class's. Only a logarithmic axis has room for both."""
    data: list[dict[str, Any]] = []
    held = [float(exact)]
    for values in phones:
        counts, means = _running_means(values)
        # The first few means swing widely, and would flatten the rest.
        held += means[4:] or means[-1:]
        tip = (
            label(f"{words['phone']}: {write(means[-1])}")
            + "<br>"
            + label(f"{words['x']}: {decimal(counts[-1])}")
        )
        data.append(_trail(counts, means, "#7D90C9", 1.5) | {"opacity": 0.7, "hovertext": tip})
    counts, means = _running_means(together) if together else ([], [])
    held += means[4:]
    whole = Series(words["class"], means)
    data.append(_trail(counts, means, BLUE, 6) | hovers(words, counts, whole, write, decimal))

    steps = ticks(0, 1) if write is percent and len(set(held)) == 1 else ticks(min(held), max(held))
    air = (steps[-1] - steps[0]) * 0.06
    y_axis = theme.axis(steps, write, range=[steps[0] - air, steps[-1] + air])
    reach = math.log10(max(len(together), 30)) * 1.08
    x_axis = theme.axis(
        [10**power for power in range(int(reach) + 1)], decimal, type="log", range=[-0.03, reach]
    )
    layout = frame(words, x_axis, y_axis, [Mark("", exact)])
    layout["shapes"][0]["line"]["width"] = 4
    layout["margin"] |= {"t": 30, "r": 24}
    is_below = bool(means) and means[-1] < exact
    sides = ({"yanchor": "bottom", "yshift": 14}, {"yanchor": "top", "yshift": -14})
    edge = {"x": 1, "xref": "paper", "xanchor": "right", "borderpad": 5}
    layout["annotations"] = [
        note(f"{words['exact']}: {write(exact)}", PAPER, bgcolor=TEAL, y=exact, **edge, **sides[not is_below])
    ]
    if means:
        text = f"{words['class']}: {write(means[-1])}"
        layout["annotations"].append(note(text, PAPER, bgcolor=BLUE, y=means[-1], **edge, **sides[is_below]))
    rows = [(count, mean, exact) for count, mean in zip(counts, means, strict=True)]
    return Plot(words, {"data": data, "layout": layout}, [words["x"], words["class"], words["exact"]], rows)


def _trail(counts: Sequence[int], means: Sequence[float], colour: str, width: float) -> dict[str, Any]:
    """A line with a dot at its head, so that a single trial shows too."""
    sizes = [0] * (len(counts) - 1) + [5 + 2 * width]
    return {"x": counts, "y": means, "mode": "lines+markers", "hovertemplate": HOVER} | {
        "line": {"color": colour, "width": width},
        "marker": {"color": colour, "size": sizes, "opacity": 1, "line": {"width": 0}},
    }
