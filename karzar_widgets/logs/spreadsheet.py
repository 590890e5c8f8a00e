"""CSV that Excel opens in Persian, and in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable

FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """Numbers should be passed as numbers: a string that starts with a minus is taken for a formula."""
    text = io.StringIO()
    # Where Excel splits on semicolons, only the quotes keep `a;=1+1` in one cell.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([_defused(cell) for cell in row] for row in rows)
    # Without the byte order mark, Excel reads the file in the system's code page.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _defused(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell
