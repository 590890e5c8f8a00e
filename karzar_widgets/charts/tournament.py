"""A tournament's win rates, each with its interval."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

from karzar_widgets.charts import theme
from karzar_widgets.charts.theme import label
from karzar_widgets.content.wording import fill, text_file
from karzar_widgets.persian.numbers import digits, own_direction


def _percent(share: float) -> str:
    return digits(f"{100 * share:.1f}".removesuffix(".0")) + "٪"


def win_rates(standings: Sequence[Mapping[str, Any]], players: int) -> dict[str, Any]:
    words = text_file("tournament")
    places = list(range(len(standings)))
    names = [own_direction(words["bots"].get(row["bot"], row["bot"])) for row in standings]
    # By name, so that a bot keeps its colour from one chart to the next.
    colours = dict(zip(sorted(names), cycle(theme.COLOURS)))
    top = 1.2 * max(1 / players, *(row["high"] for row in standings))
    bars = {
        "type": "bar",
        "orientation": "h",
        "y": places,
        "x": [row["win_rate"] for row in standings],
        "marker": {"color": [colours[name] for name in names], "opacity": 0.75},
        "error_x": {
            "array": [row["high"] - row["win_rate"] for row in standings],
            "arrayminus": [row["win_rate"] - row["low"] for row in standings],
            "color": theme.INK,
        },
        "hovertext": [
            label(fill(words["hover"], low=_percent(row["low"]), high=_percent(row["high"])))
            for row in standings
        ],
        "hovertemplate": theme.HOVER,
    }
    notes = [
        {
            "text": f"<b>{label(_percent(row['win_rate']))}</b>",
            "x": row["high"],
            "y": place,
            "xanchor": "right",
            "xshift": -6,
        }
        for place, row in enumerate(standings)
    ]
    notes.append(
        {"text": label(words["even"]), "x": 1 / players, "yref": "paper", "y": 1, "yanchor": "bottom"}
    )
    even = {"x0": 1 / players, "x1": 1 / players, "yref": "paper", "y0": 0, "y1": 1}
    ticks = [tick / 100 for tick in theme.round_ticks(min(100, int(100 * top)))]
    layout = theme.layout(
        words["title"],
        height=150 + 44 * len(places),
        margin={"l": 20, "r": 20, "t": 70, "b": 40},
        xaxis=theme.axis(ticks, _percent, range=[top, 0]),
        yaxis=theme.axis(places, names.__getitem__, side="right", autorange="reversed", ticklabelstandoff=6),
        annotations=[note | {"showarrow": False} for note in notes],
        shapes=[{"type": "line", "line": {"color": theme.GOAL, "dash": "dash"}, **even}],
    )
    return {"data": [bars], "layout": layout}
