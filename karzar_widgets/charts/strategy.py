"""The charts of the lessons on bluffing, plans and learning."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any

from karzar_widgets.charts import theme
from karzar_widgets.charts.lessons import (
    BLUE,
    GOLD,
    PALE,
    TEAL,
    Mark,
    Plot,
    Series,
    Words,
    frame,
    hovers,
    note,
    ticks,
    upright,
)
from karzar_widgets.charts.theme import HOVER, PAPER, label
from karzar_widgets.odds.plans import Plan, Sums, pairs, sums
from karzar_widgets.persian.fractions import decimal, percent, spelled
from karzar_widgets.persian.numbers import digits, number

BAND = "rgba(227,178,60,0.35)"
FEWEST_GAMES = 5
# With no space at all, the sums would run from the left like one number.
NARROW_COMMA = "،\u200a"


def running_averages(words: Words, players: Sequence[Series], value: Fraction) -> Plot:
    """Each series holds one total a game, and they may differ in length."""
    means = [
        each._replace(
            values=[
                Fraction(total, games) for games, total in enumerate(accumulate(map(int, each.values)), 1)
            ]
        )
        for each in players
    ]
    longest = max(len(each.values) for each in means)
    reach = max(longest, FEWEST_GAMES)
    marks = [Mark(f"{words['value']}: {decimal(value)}", value)]
    x_axis = theme.axis(ticks(1, reach), decimal, range=[0.7, reach + 0.3])
    layout = frame(words, x_axis, upright([y for each in means for y in each.values], decimal, marks), marks)
    data = []
    for each, symbol, side in zip(means, theme.MARKERS, (1, -1), strict=False):
        if games := len(each.values):
            marker = {"symbol": symbol, "size": 11 if longest < 30 else 5}
            data.append(
                hovers(words, range(1, games + 1), each, decimal, decimal)
                | {"mode": "lines+markers", "marker": marker, "cliponaxis": False}
                | {"line": {"color": each.colour, "width": 3}}
            )
            anchor = "right" if games > reach / 2 else "left"
            place = {"x": games, "y": each.values[-1], "xanchor": anchor, "yshift": 18 * side}
            layout["annotations"].append(note(each.name, each.colour, bgcolor=PAPER, **place))
    rows = [
        (at + 1, *(each.values[at] if at < len(each.values) else None for each in means), value)
        for at in range(max(longest, 1))
    ]
    columns = [words["x"], *(each.name for each in means), words["value"]]
    return Plot(words, {"data": data, "layout": layout}, columns, rows)


def mix_of_plans(words: Words, mix: Mapping[Plan, Fraction]) -> Plot:
    """The orders of the same pairs are stacked in one bar."""
    stacks: dict[Sums, Fraction] = {}
    places, bases = [], []
    for plan, weight in mix.items():
        stack = tuple(sorted(sums(plan)))
        bases.append(stacks.setdefault(stack, Fraction()))
        places.append(list(stacks).index(stack))
        stacks[stack] += weight
    names = list(map(pairs_written, mix))
    tips = [label(f"{name}: {spelled(weight)}") for name, weight in zip(names, mix.values(), strict=True)]
    bars = {"type": "bar", "x": places, "y": list(mix.values()), "base": bases, "hovertext": tips}
    style = {"hovertemplate": HOVER, "marker": {"color": PALE, "line": {"color": PAPER, "width": 2}}}
    x_axis = theme.axis(range(len(stacks)), lambda at: sums_written(list(stacks)[at], NARROW_COMMA))
    layout = frame(words, x_axis, upright(list(stacks.values()), percent, ())) | {"barmode": "overlay"}
    layout["annotations"] = [
        note(spelled(total), BLUE, x=at, y=total, yanchor="bottom")
        for at, total in enumerate(stacks.values())
    ]
    rows = list(zip(names, mix.values(), strict=True))
    return Plot(words, {"data": [bars | style], "layout": layout}, [words["plan"], words["y"]], rows)


def paths_over_band(
    words: Words,
    counts: Sequence[int],
    paths: Sequence[Sequence[float]],
    band: Sequence[Sequence[float]],
    goal: tuple[Fraction, Fraction],
) -> Plot:
    """Frequencies after each of `counts` trials, over the `band`'s two edges. `goal` stands at the end."""
    edges = [Series(words[name], edge) for name, edge in zip(("low", "high"), band, strict=True)]
    data = [
        _shares(words, counts, edge, {"color": GOLD, "width": 1.5}) | {"fill": fill, "fillcolor": BAND}
        for edge, fill in zip(edges, ("none", "tonexty"), strict=True)
    ]
    thin = {"mode": "lines", "line": {"color": BLUE, "width": 1.2}, "opacity": 0.7, "hoverinfo": "skip"}
    # One line with gaps: Plotly's time goes by the number of traces.
    data.append({"x": [*counts, None] * len(paths), "y": [y for path in paths for y in (*path, None)]} | thin)
    last, (low, high) = counts[-1], goal
    ends = _shares(words, [last] * len(paths), Series(words["y"], [path[-1] for path in paths]), {})
    data.append(ends | {"mode": "markers", "marker": {"color": BLUE, "size": 7}, "cliponaxis": False})
    layout = _frame_of_shares(words, last)
    gate = {"x0": last * 0.99, "x1": last * 1.01, "y0": low, "y1": high, "line": {"color": TEAL, "width": 3}}
    layout["shapes"].append({"type": "rect"} | gate)
    middle = len(counts) // 2
    # Below the gate, unless the axis is there.
    by_gate = {"y": low, "yanchor": "top", "yshift": -4} if low > 0.25 else {"y": high, "yanchor": "bottom"}
    layout["annotations"] += [
        note(words["band"], theme.GOAL, x=counts[middle], y=band[1][middle], yanchor="bottom", bgcolor=PAPER),
        note(words["goal"], PAPER, x=last, xanchor="right", bgcolor=TEAL, **by_gate),
    ]
    columns = [
        words["x"],
        words["low"],
        words["high"],
        *(f"{words['path']} {number(at + 1)}" for at in range(len(paths))),
    ]
    return Plot(
        words, {"data": data, "layout": layout}, columns, list(zip(counts, *band, *paths, strict=True))
    )


def mixes_in_time(
    words: Words,
    steps: Sequence[int],
    current: Sequence[Series],
    average: Sequence[Series],
    marks: Sequence[Mark],
) -> Plot:
    """Two players' current mixes, drawn faintly, under their averages."""
    layout = _frame_of_shares(words, steps[-1], marks)
    data = []
    for each, bold, edge in zip(current, average, (0, 1), strict=True):
        data.append(_shares(words, steps, each, {"color": each.colour, "width": 1.5}))
        place = {"x": edge, "xref": "paper", "y": 1, "yanchor": "bottom"}
        layout["annotations"].append(note(each.name, bold.colour, opacity=0.75, **place))
    for each, share in zip(average, (0.25, 0.75), strict=True):
        data.append(_shares(words, steps, each, {"color": each.colour, "width": 3.5, "dash": each.dash}))
        at = int(share * len(steps))
        place = {"x": steps[at], "y": each.values[at], "yanchor": "top", "yshift": -8}
        layout["annotations"].append(note(each.name, each.colour, bgcolor=PAPER, **place))
    drawn = [*current, *average]
    rows = list(zip(steps, *(each.values for each in drawn), strict=True))
    return Plot(words, {"data": data, "layout": layout}, [words["x"], *(each.name for each in drawn)], rows)


def pairs_written(plan: Plan) -> str:
    return "؛ ".join(f"{number(one)} و {number(two)}" for one, two in pairs(plan))


def sums_written(totals: Sums, comma: str = "، ") -> str:
    return comma.join(map(number, totals))


def _frame_of_shares(words: Words, last: int, marks: Sequence[Mark] = ()) -> dict[str, Any]:
    whole = [tick for tick in ticks(0, last) if tick == int(tick)]
    x_axis = theme.axis(whole, decimal, range=[0, last * 1.03])
    return frame(words, x_axis, theme.axis((0, 0.25, 0.5, 0.75, 1), percent, range=[-0.08, 1.12]), marks)


def _shares(words: Words, xs: Sequence[int], series: Series, line: dict[str, Any]) -> dict[str, Any]:
    """A long line, whose hover is written without the exact rounding that would slow a slider."""
    tips = [digits(f"{100 * y:.1f}٪") for y in series.values]
    template = label(f"{series.name}: %{{hovertext}}") + "<extra></extra>"
    return {
        "x": xs,
        "y": series.values,
        "hovertext": tips,
        "hovertemplate": template,
        "mode": "lines",
        "line": line,
    }
