"""From the bytes of a CSV or xlsx file, however a spreadsheet saved it, to its sheets' cells."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.reading import MAX_BYTES

MOST_ROWS = 2_000
MOST_COLUMNS = 64
DELIMITERS = ",;\t،؛|"
ROWS_TO_HEADER = 50
MARKS = {codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
DECLARED_DELIMITER = re.compile(r'"?sep=(?P<mark>[^\r\n"])"?[,;\t]*(\r\n|\r|\n)', re.IGNORECASE)

Row = Sequence[object]


class Sheet(NamedTuple):
    # Empty unless the file has several.
    name: str
    rows: Sequence[Row]


def read_sheets(data: bytes, is_header: Callable[[Row], bool]) -> list[Sheet]:
    """A CSV's delimiter is the one under which `is_header` accepts one of its first rows."""
    if len(data) > MAX_BYTES:
        raise Refusal("too_large")
    if data.startswith(OLD_EXCEL):
        raise Refusal("table_old_excel")
    if data.startswith(ZIP):
        from karzar_widgets.logs.workbook import read_workbook

        sheets = read_workbook(data, MOST_ROWS, MOST_COLUMNS)
        return [Sheet(name if len(sheets) > 1 else "", rows) for name, rows in sheets.items()]
    text, delimiters = _decoded(data), DELIMITERS
    if declared := DECLARED_DELIMITER.match(text):
        text, delimiters = text[declared.end() :], declared["mark"] + delimiters
    if not text.strip():
        raise Refusal("empty_file")
    for delimiter in delimiters:
        if delimiter in text and any(map(is_header, _rows(text[:20_000], delimiter, ROWS_TO_HEADER))):
            # Excel may write on far past the last card, but only delimiters.
            rows = _rows(text.rstrip(delimiter + "\r\n "), delimiter, MOST_ROWS + 1, check=True)
            if len(rows) > MOST_ROWS:
                raise Refusal("table_too_big", rows=MOST_ROWS, columns=MOST_COLUMNS)
            return [Sheet("", rows)]
    return []


def _decoded(data: bytes) -> str:
    marked = [encoding for mark, encoding in MARKS.items() if data.startswith(mark)]
    if not marked and b"\0" in data.rstrip(b"\0"):
        # UTF-16 without its mark: delimiters and digits have a zero in one half.
        marked = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    for encoding in marked[:1] or ("utf-8-sig", "cp1256"):
        try:
            text = data.decode(encoding).rstrip("\0\x1a").lstrip("\ufeff")
        except UnicodeDecodeError:
            continue
        if not CONTROL.search(text):
            return text
    raise Refusal("table_not_text")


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
