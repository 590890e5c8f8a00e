"""Counts an editor's cards into cells of one size, and routes lines through the gaps between them.

`pages/lab/cells.css` draws the same cells, so no script has to measure where a card is.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from karzar_widgets.kits.karzar.effects import Effect

# In tenths of an em.
CELL_WIDTH, CELL_HEIGHT, HALF_CARD = 66, 84, 31
# How far apart two lines keep in one gap.
LANE = 7
# From the middle of a card's edge: below, towards the line's other end; above, clear of a hero's number.
LEAN, BY_THE_NUMBER = 9, -14
FEWEST_STACKED = 4


class Plan(NamedTuple):
    name: str
    most_columns: int
    # Whether each group begins a row of its own, and whether it then ends in a button that opens its tray.
    is_stacked: bool = False
    has_openers: bool = False


PLANS = (Plan("wide", 8, True), Plan("tall", 5, True, True), Plan("short", 8), Plan("sideways", 6))


class Join(NamedTuple):
    """From one cell to another, counted through all the groups."""

    effect: Effect
    source: int
    target: int


class Line(NamedTuple):
    effect: Effect
    path: str
    # The arrowhead's transform.
    tip: str


class Grid(NamedTuple):
    name: str
    columns: int
    rows: int
    lines: list[Line]

    @property
    def view_box(self) -> str:
        return f"0 0 {self.columns * CELL_WIDTH} {self.rows * CELL_HEIGHT}"


def lay_out(plan: Plan, sizes: Sequence[int], joins: Sequence[Join], has_openers: bool) -> Grid:
    spare = int(has_openers and plan.has_openers)
    if plan.is_stacked:
        columns = min(max(FEWEST_STACKED, max(sizes) + spare), plan.most_columns)
    else:
        sizes = [sum(sizes)]
        columns = ceil(sizes[0] / ceil(sizes[0] / plan.most_columns)) if sizes[0] else 1
    rows = 0
    spots: list[tuple[int, int]] = []
    for size in sizes:
        # The first column is on the right.
        spots += [(rows + nth // columns, columns - 1 - nth % columns) for nth in range(size)]
        rows += max(1, ceil((size + spare) / columns))
    return Grid(plan.name, columns, rows, [_line(join, joins, spots, rows) for join in joins])


def _line(join: Join, joins: Sequence[Join], spots: Sequence[tuple[int, int]], rows: int) -> Line:
    (from_row, from_column), (to_row, to_column) = spots[join.source], spots[join.target]
    leaves, arrives = _gaps(from_row, to_row)
    sharing = {
        _strand(each) for each in joins if leaves in _gaps(spots[each.source][0], spots[each.target][0])
    }
    nth, lanes = sorted(sharing).index(_strand(join)), len(sharing)
    # Under a single row the lanes hang free. Between two rows they must share the gap.
    lane = (nth + 0.5) * LANE if rows == 1 else (nth - (lanes - 1) / 2) * min(LANE, 2 * LANE / lanes)
    lean = LEAN * (1 if to_column > from_column else -1)
    from_x, from_y = _end(from_row, from_column, leaves, BY_THE_NUMBER if from_column == to_column else lean)
    to_x, to_y = _end(to_row, to_column, arrives, BY_THE_NUMBER if from_column == to_column else -lean)
    gap_y = round(leaves * CELL_HEIGHT + lane)
    # Where one of an opposed pair's lines would begin, the other's arrowhead is.
    path = f"M{from_x} {gap_y if join.effect.shape == 'clash' else from_y}V{gap_y}"
    if leaves != arrives:
        # Past the rows between, beside the target's column.
        beside = (to_column + (from_column > to_column)) * CELL_WIDTH
        path += f"H{beside}V{arrives * CELL_HEIGHT + lane:.0f}"
    tip = f"translate({to_x} {to_y}) scale(1 {1 if arrives == to_row else -1})"
    return Line(join.effect, f"{path}H{to_x}V{to_y}", tip)


def _end(row: int, column: int, gap: int, lean: int) -> tuple[int, int]:
    """Where a line from that gap meets the card."""
    x, y = column * CELL_WIDTH + CELL_WIDTH // 2, row * CELL_HEIGHT + CELL_HEIGHT // 2
    return (x + BY_THE_NUMBER, y - HALF_CARD) if gap == row else (x + lean, y + HALF_CARD)


def _gaps(from_row: int, to_row: int) -> tuple[int, int]:
    """The gaps by which a line leaves and arrives. Each has the number of the row beneath it."""
    if from_row == to_row:
        return (from_row or 1,) * 2
    return (from_row + 1, to_row) if from_row < to_row else (from_row, to_row + 1)


def _strand(join: Join) -> int:
    """A helper's lines share a lane, and so do the two of an opposed pair."""
    return min(join.source, join.target) if join.effect.shape == "clash" else join.source
