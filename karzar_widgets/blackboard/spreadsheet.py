"""A chart's numbers as a file."""

from fractions import Fraction

from karzar_widgets.charts.lessons import Plot
from karzar_widgets.lessons.links import Showing
from karzar_widgets.logs.spreadsheet import csv_bytes
from karzar_widgets.ui.files import data_link

# A teacher's formulas may look a column up by name, so it keeps its name when its axis is reworded.
RELEASED_NAMES = {f"تعداد {what}": f"شمار {what}" for what in ("آزمایش‌ها", "بازی‌ها", "پرتاب‌ها", "دورها")}


def csv_link(plot: Plot, showing: Showing) -> str:
    """A column of fractions is given as decimals, and then exactly: Excel would take 3/8 for a date."""
    columns: list[list[str | float]] = []
    for nth, heading in enumerate(plot.columns):
        name = showing.retell(RELEASED_NAMES.get(heading, heading))
        cells = [row[nth] for row in plot.rows]
        columns.append([name, *(_plain(cell, showing) for cell in cells)])
        if any(isinstance(cell, Fraction) and cell.denominator > 1 for cell in cells):
            for part, title in (("numerator", "صورت"), ("denominator", "مخرج")):
                columns.append([f"{name}، {title}", *(getattr(cell, part, "") for cell in cells)])
    return data_link(csv_bytes([list(row) for row in zip(*columns, strict=True)]), "text/csv")


def _plain(cell: Fraction | float | str | None, showing: Showing) -> str | float:
    if cell is None or isinstance(cell, str):
        return showing.retell(cell or "")
    return int(cell) if cell == int(cell) else float(cell)
