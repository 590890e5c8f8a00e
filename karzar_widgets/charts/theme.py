"""The look of every chart, and what Plotly needs to show Persian."""

import html
from collections.abc import Callable, Sequence
from typing import Any

from karzar_widgets.persian.numbers import right_to_left

FONT = "Vazirmatn, Tahoma, sans-serif"
PAPER, GRID, INK, MUTED, GOAL = "#FFF9EA", "#EBDBB6", "#241A12", "#66533F", "#7A540B"
# Each is dark enough to be read as a label on the paper.
COLOURS = ("#17479E", "#B8430F", "#17695F", "#7A2E8E", "#8A5F0A", "#B0245E", "#3F6212", "#39457F", "#66533F")
MARKERS = ("circle", "diamond", "square", "triangle-up", "star", "cross", "hexagon", "x")
# Tied players share a path, and must show through each other.
DASHES = ("solid", "14px,7px", "2px,5px", "7px,9px", "4px,14px", "18px,18px", "2px,11px", "9px,20px")
HOVER = "%{hovertext}<extra></extra>"


def label(text: str) -> str:
    """Plotly reads tags and TeX in any text, and lays it out left to right."""
    return right_to_left(html.escape(text, quote=False).replace("$", "&#36;"))


def layout(title: str, **overrides: Any) -> dict[str, Any]:
    return {
        "template": "none",
        "title": {"text": f"<b>{label(title)}</b>", "x": 0.97, "xanchor": "right", "font": {"size": 15}},
        "font": {"family": FONT, "size": 13, "color": INK},
        "hoverlabel": {"font": {"family": FONT, "size": 14}},
        "paper_bgcolor": PAPER,
        "plot_bgcolor": PAPER,
        "hovermode": "closest",
        "showlegend": False,
        "dragmode": False,
    } | overrides


def axis(values: Sequence[float], write: Callable[[Any], str], **overrides: Any) -> dict[str, Any]:
    """A locale changes Plotly's separators but never its digits, so every tick is written here."""
    return {
        "tickvals": list(values),
        "ticktext": [label(write(value)) for value in values],
        "tickfont": {"color": MUTED},
        "tickangle": 0,
        "gridcolor": GRID,
        "zeroline": False,
        "fixedrange": True,
        "automargin": True,
    } | overrides


def round_ticks(top: int, most: int = 6) -> range:
    """Round values from 0 to `top`."""
    steps = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
    return range(0, top + 1, next(step for step in steps if top // step < most))


def spread(heights: Sequence[float], gap: float, top: float) -> list[float]:
    """Moves labels apart until they are `gap` from each other, keeping them between 0 and `top`."""
    order = sorted(range(len(heights)), key=heights.__getitem__)
    placed = list(heights)
    floor = 0.0
    for index in order:
        placed[index] = max(placed[index], floor)
        floor = placed[index] + gap
    for index in reversed(order):
        placed[index] = min(placed[index], top)
        top = placed[index] - gap
    return placed
