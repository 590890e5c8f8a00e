"""The two score charts: running totals against the goal, and what each score is made of."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from karzar_widgets.charts import theme
from karzar_widgets.charts.theme import COLOURS, HOVER, MARKERS, axis, label
from karzar_widgets.content.games import GAME_TEXTS
from karzar_widgets.content.wording import fill, text_file
from karzar_widgets.games.catalog import find_game
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.refusal import Refusal, inside
from karzar_widgets.games.scores import Scoreboard
from karzar_widgets.games.switches import LARGEST_AMOUNT
from karzar_widgets.persian import numbers
from karzar_widgets.persian.names import seat_names, short_names

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

KINDS = ("totals", "parts")
LONGEST_NAME = 14
# How many digits fit along the longest bar on a phone.
DIGITS_ACROSS = 26
LARGEST_TOTAL = 10**11
BATTLE = re.compile(r"battle-[0-9]+")


class Chart(NamedTuple):
    kind: str
    title: str
    # Plain data, so that a page needs no plotly package.
    figure: dict[str, Any]
    # The same numbers as a table, for a screen reader.
    columns: list[str]
    rows: dict[int, list[str]]


def chart_of_result(result: Mapping[str, Any], kind: str) -> "Figure":
    if not isinstance(result, Mapping) or "scores" not in result:
        raise Refusal("not_a_result")
    if kind not in KINDS:
        raise Refusal("unknown_chart", "kind", given=kind, known=KINDS)
    with inside("scores"):
        board = _board_of(result["scores"])
    game = find_game(result.get("game")).game
    names = result.get("names") or seat_names(game, len(board.totals))
    if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
        raise Refusal("not_scores", "names")
    if len(names) > len(MARKERS) or (board.running and len(names) != len(board.totals)):
        raise Refusal("one_a_seat", "names", given=len(names), expected=len(board.totals))
    charts = ScoreCharts(game, board, names)
    from plotly.graph_objects import Figure

    return Figure((charts.totals() if kind == "totals" else charts.parts()).figure)


def _board_of(scores: object) -> Scoreboard:
    """The caller may have changed a result, or made one up."""
    match scores:
        case {"goal": int() | None as goal, "running": [*running], "parts": {**parts}}:
            known = _source_names()
            if all(source in known or BATTLE.fullmatch(str(source)) for source in parts):
                rows = list(map(_amounts, running))
                sources = {str(source): _amounts(values) for source, values in parts.items()}
                if len(set(map(len, [*rows, *sources.values()]))) <= 1 and (rows or not sources):
                    goal = goal and whole_number("goal", goal, 0, LARGEST_AMOUNT)
                    return Scoreboard(goal, tuple(rows), sources)
    raise Refusal("not_scores")


def _amounts(row: object) -> tuple[int, ...]:
    """One for each seat."""
    if not isinstance(row, list | tuple) or len(row) > len(MARKERS):
        raise Refusal("not_scores")
    if not all(isinstance(amount, int) and 0 <= amount <= LARGEST_TOTAL for amount in row):
        raise Refusal("not_scores")
    return tuple(row)


def source_name(source: str) -> str:
    return _source_names()[source]


def _source_names() -> dict[str, str]:
    return {source: name for text in GAME_TEXTS.values() for source, name in text.sources.items()}


class ScoreCharts:
    def __init__(self, game: str, board: Scoreboard, names: Sequence[str]) -> None:
        self.board = board
        apart = short_names(names, LONGEST_NAME) if max(map(len, names), default=0) > LONGEST_NAME else names
        short = [name if len(name) <= LONGEST_NAME else f"{name[:LONGEST_NAME]}…" for name in apart]
        self.names = [numbers.own_direction(name) for name in short]
        self.texts = text_file("charts")
        self.terms = GAME_TEXTS[game]
        self.amount = numbers.money if self.terms.in_money else numbers.number

    def totals(self, last_moment: str | None = None) -> Chart:
        """`last_moment` names the last point, where it is not one more period."""
        board, period = self.board, self.terms.period
        history = [[0] * len(self.names), *board.running]
        steps = range(len(history))
        moments = [self.texts["start"], *(f"{period} {numbers.number(step)}" for step in steps[1:])]
        moments[-1] = last_moment or moments[-1]
        lines = [[totals[seat] for totals in history] for seat in range(len(self.names))]
        top = max([board.goal or 1, *(max(line) for line in lines)])
        heights = theme.spread([line[-1] for line in lines], gap=top * 0.095, top=top * 1.04)
        traces, notes = [], []
        for seat, (name, line) in enumerate(zip(self.names, lines, strict=True)):
            hovers = [
                label(self._say("hover_total", name=name, moment=moment, amount=self.amount(total)))
                for moment, total in zip(moments, line, strict=True)
            ]
            traces.append(
                {
                    "type": "scatter",
                    "name": label(name),
                    "x": list(steps),
                    "y": line,
                    "mode": "lines+markers",
                    "line": {"color": COLOURS[seat], "width": 3, "dash": theme.DASHES[seat]},
                    "marker": {"symbol": MARKERS[seat], "size": 11 - seat / 2},
                    "cliponaxis": False,
                    "hovertext": hovers,
                    "hovertemplate": HOVER,
                }
            )
            notes.append(_note(f"{name}: {self.amount(line[-1])}", COLOURS[seat], x=1, y=heights[seat]))
        shapes = []
        if board.goal:
            dashes = {"color": theme.GOAL, "dash": "dash", "width": 2}
            ends = {"x0": 0, "x1": 1, "y0": board.goal, "y1": board.goal}
            shapes.append({"type": "line", "xref": "paper", "line": dashes, "layer": "below", **ends})
            goal = self._say("goal", amount=self.amount(board.goal))
            notes.append(_note(goal, theme.GOAL, x=0, y=board.goal, yanchor="bottom"))
        last = max(steps[-1], 1)
        widest = max((len(note["text"]) for note in notes[: len(lines)]), default=0)
        title = self._say("totals")
        layout = theme.layout(
            title,
            margin={"l": 16 + 7 * len(self.amount(top)), "r": max(6 * widest - 52, 20), "t": 38, "b": 40},
            xaxis=axis(
                steps[:: 1 + len(steps) // 11],
                numbers.number,
                range=[-0.03 * last, 1.03 * last],
                showgrid=False,
                title={"text": label(period), "standoff": 2, "font": {"size": 13, "color": theme.MUTED}},
            ),
            yaxis=axis(theme.round_ticks(top), self.amount, range=[-0.05 * top, 1.12 * top]),
            annotations=notes,
            shapes=shapes,
        )
        rows = {seat: [self.amount(total) for total in line[1:]] for seat, line in enumerate(lines)}
        return Chart("totals", title, _figure(traces, layout), moments[1:], rows)

    def parts(self) -> Chart:
        seats = range(len(self.board.totals))
        sources = {self._source(source): values for source, values in self.board.parts.items()}
        # Nine battles would need nine legend entries, so there each block is labelled instead.
        by_battle = any(source.startswith("battle-") for source in self.board.parts)
        traces = [
            {
                "type": "bar",
                "orientation": "h",
                "name": label(source),
                "y": list(seats),
                "x": list(values),
                "marker": {
                    "color": COLOURS[: len(seats)] if by_battle else _source_colour(index),
                    "line": {"color": theme.PAPER, "width": 1.5},
                },
                "text": [
                    label(source if by_battle else self._block_text(value)) if value else ""
                    for value in values
                ],
                # Plotly would shrink or hide a number that is nearly as tall as its bar.
                "constraintext": "none",
                "textposition": "inside",
                "insidetextanchor": "middle",
                "textangle": 0,
                "textfont": {"color": "white", "size": 12},
                "hovertext": [
                    label(self._say("hover_part", name=name, source=source, amount=self.amount(value)))
                    for name, value in zip(self.names, values, strict=True)
                ],
                "hovertemplate": HOVER,
            }
            for index, (source, values) in enumerate(sources.items())
            if any(values)
        ]
        top = max([1, *self.board.totals])
        # Each bar ends in its total, so that no axis takes height from eight rows on a phone.
        notes = [
            _note(self.amount(total), theme.INK, xref="x", x=total, y=seat, xanchor="right", xshift=-2)
            for seat, total in enumerate(self.board.totals)
        ]
        if traces and not by_battle:
            notes.append(_key(sources))
        title = self._say("parts")
        layout = theme.layout(
            title,
            barmode="stack",
            bargap=0.15,
            margin={
                "l": 14 + 7 * len(self.amount(top)),
                "r": 2 + 7 * max(map(len, self.names), default=0),
                "t": 36,
                "b": 8 if by_battle else 28,
            },
            annotations=notes,
            # Bars grow from the right, beside the names.
            xaxis={"range": [top, 0], "visible": False, "fixedrange": True},
            yaxis=axis(
                seats,
                self.names.__getitem__,
                side="right",
                ticklabelstandoff=6,
                range=[len(seats) - 0.5, -0.5],
                showgrid=False,
            ),
        )
        rows = {seat: [self.amount(values[seat]) for values in sources.values()] for seat in seats}
        return Chart("parts", title, _figure(traces, layout), list(sources), rows)

    def _block_text(self, value: int) -> str:
        """Without «هزار», which the total has, and nothing where a phone has no room for it."""
        text = self.amount(value).removesuffix(" هزار")
        return text if value * DIGITS_ACROSS >= len(text) * max(self.board.totals) else ""

    def _source(self, source: str) -> str:
        battle = source.partition("battle-")[2]
        return f"{self.terms.period} {numbers.digits(battle)}" if battle else source_name(source)

    def _say(self, key: str, **facts: str) -> str:
        return fill(self.texts[key], unit=self.terms.unit, **facts).unescape()


def _source_colour(index: int) -> str:
    return COLOURS[(2 + index) % len(COLOURS)]


def _key(sources: Mapping[str, Sequence[int]]) -> dict[str, Any]:
    """A legend in one line, read from the right. Plotly's own takes two on a phone."""
    entries = [
        f'{label(source)} <span style="color:{_source_colour(index)}">■</span>'
        for index, (source, values) in enumerate(sources.items())
        if any(values)
    ]
    place = {"xref": "paper", "yref": "paper", "x": 0.5, "y": 0, "yanchor": "top", "yshift": -4}
    return {"text": "\u2003".join(reversed(entries)), "showarrow": False, "font": {"size": 12}, **place}


def _note(text: str, colour: str, **place: Any) -> dict[str, Any]:
    style = {"xref": "paper", "xanchor": "left", "showarrow": False, "font": {"color": colour, "size": 12}}
    return {"text": f"<b>{label(text)}</b>", **style, **place}


def _figure(traces: Sequence[Mapping[str, Any]], layout: Mapping[str, Any]) -> dict[str, Any]:
    return {"data": list(traces), "layout": layout}
