"""From the bytes of a CSV or xlsx file, however a spreadsheet saved it, to its sheets' cells."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.reading import MAX_BYTES, decoded

MOST_ROWS = 2_000
MOST_COLUMNS = 64
DELIMITERS = ",;\t،؛|"
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
DECLARED_DELIMITER = re.compile(r'"?sep=(?P<mark>[^\r\n"])"?[,;\t]*(\r\n|\r|\n)', re.IGNORECASE)
# What a code page leaves of a letter or a digit that it lacks, as in «ا?ران» and «? نفر».
LOST_LETTER = re.compile(r"\w{0,20}\? ?[آ-ی]+")

Row = Sequence[object]


class Worksheet(NamedTuple):
    # Empty unless the file has several.
    name: str
    rows: Sequence[Row]
    is_hidden: bool = False


def read_sheets(data: bytes, is_header: Callable[[Row], bool]) -> list[Worksheet]:
    """A CSV's delimiter is the one under which `is_header` accepts one of its rows."""
    if len(data) > MAX_BYTES:
        raise Refusal("too_large")
    if data.startswith(OLD_EXCEL):
        raise Refusal("table_old_excel")
    if data.startswith(ZIP):
        from karzar_widgets.logs.workbook import read_workbook

        sheets = read_workbook(data, MOST_ROWS, MOST_COLUMNS)
        return [
            Worksheet(name if len(sheets) > 1 else "", rows, is_hidden) for name, rows, is_hidden in sheets
        ]
    text, delimiters = decoded(data), DELIMITERS
    if text is None:
        raise Refusal("table_not_text")
    has_code_page = len(text) == len(data)
    if has_code_page and "?" in text and (lost := LOST_LETTER.search(text)):
        raise Refusal("deck_lost_letters", given=lost[0])
    if declared := DECLARED_DELIMITER.match(text):
        text, delimiters = text[declared.end() :], declared["mark"] + delimiters
    if not text.strip():
        raise Refusal("empty_file")
    for delimiter in delimiters:
        if delimiter in text and any(map(is_header, _rows(text, delimiter, MOST_ROWS))):
            # Excel may write on far past the last card, but only delimiters.
            rows = _rows(text.rstrip(delimiter + "\r\n "), delimiter, MOST_ROWS + 1, check=True)
            if len(rows) > MOST_ROWS:
                raise Refusal("table_too_big", rows=MOST_ROWS, columns=MOST_COLUMNS)
            return [Worksheet("", rows)]
    if "???" in text:
        raise Refusal("deck_lost_letters", given="???")
    return []


def _rows(text: str, delimiter: str, most: int, check: bool = False) -> list[Row]:
    # Some programs end a line twice, which would double every row's number.
    lines = io.StringIO(text.replace("\r\r\n", "\n"), newline="")
    rows: list[Row] = []
    try:
        for row in islice(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), most):
            if check and "".join(row[MOST_COLUMNS:]).strip():
                raise Refusal("table_too_big", rows=MOST_ROWS, columns=MOST_COLUMNS)
            if check and any(cell.count(delimiter) > 2 and "\n" in cell for cell in row):
                raise csv.Error
            rows.append(row[:MOST_COLUMNS])
    except csv.Error:
        if check:
            raise Refusal("table_open_quote", row=len(rows) + 1) from None
    return rows
