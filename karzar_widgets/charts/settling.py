"""An estimate settling on the exact value."""

from collections.abc import Sequence
from fractions import Fraction

from karzar_widgets.charts import theme
from karzar_widgets.charts.lessons import (
    BLUE,
    TEAL,
    Mark,
    Plot,
    Series,
    Words,
    Write,
    frame,
    hovers,
    note,
    stroke,
    ticks,
    with_table,
)
from karzar_widgets.persian.fractions import decimal, percent


def settling(words: Words, values: Sequence[float], exact: Fraction, total: int, write: Write) -> Plot:
    """The running mean of `values`, on its way to `total` trials, beside the value that it tends to."""
    counts, means, running = [], [], 0.0
    for count, value in enumerate(values, 1):
        running += value
        if count <= 40 or count % 10 == 0 or count == len(values):
            counts.append(count)
            means.append(running / count)
    estimate = Series("برآورد", means)
    # The first few means swing widely, and would flatten the rest.
    held = [float(exact), *(means[4:] or means)]
    margin = max((max(held) - min(held)) * 0.2, abs(float(exact)) * 0.05, 0.01)
    low, high = min(held) - margin, max(held) + margin
    steps = ticks(max(low, 0), min(high, 1)) if write is percent else ticks(low, high)
    air = (steps[-1] - steps[0]) * 0.03
    y_axis = theme.axis(steps, write, range=[steps[0] - air, steps[-1] + air])
    layout = frame(words, theme.axis(ticks(0, total), decimal, range=[0, total]), y_axis, [Mark("", exact)])
    layout["margin"] |= {"r": 26, "t": 26}
    below = bool(means) and means[-1] < exact
    sides = ({"yanchor": "bottom", "yshift": 8}, {"yanchor": "top", "yshift": -8})
    layout["annotations"] = [
        note(f"مقدار دقیق: {write(exact)}", TEAL, x=total, y=exact, xanchor="right", **sides[not below])
    ]
    if means:
        anchor = "right" if counts[-1] > total / 3 else "left"
        text = f"برآورد: {write(means[-1])}"
        layout["annotations"].append(
            note(text, BLUE, x=counts[-1], y=means[-1], xanchor=anchor, **sides[below])
        )
    data = [hovers(words, counts, estimate, write, decimal) | stroke(estimate)]
    truth = Series("مقدار دقیق", [exact] * len(counts))
    return with_table(words, {"data": data, "layout": layout}, counts, [estimate, truth])
