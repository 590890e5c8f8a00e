"""Reads an xlsx. The library sizes its memory by what the file claims, so the claims are checked first."""

import io
import re
import zipfile
from typing import Any
from xml.parsers import expat

from karzar_widgets.games.refusal import Refusal

MOST_UNPACKED = 4_000_000
MOST_PARTS = 200
MOST_SHEETS = 10
MOST_ELEMENTS = 100_000
LONGEST_CELL = 2_000
CELL_PLACE = re.compile(r"([A-Z]{1,3})([0-9]{1,7})")


def read_workbook(data: bytes, most_rows: int, most_columns: int) -> list[tuple[str, list[list[Any]], bool]]:
    """Each sheet's name, its rows and whether it is hidden."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(_repacked(data, Inspector(most_rows, most_columns)))
        if len(book.sheets_metadata) > MOST_SHEETS:
            raise Refusal("table_many_sheets", most=MOST_SHEETS)
        return [
            (
                sheet.name,
                _cells(book.get_sheet_by_name(sheet.name)),
                sheet.visible != SheetVisibleEnum.Visible,
            )
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        ]
    except (Refusal, KeyboardInterrupt):
        raise
    # A damaged file fails in many ways, and a panic in the library's Rust is no `Exception`.
    except BaseException:
        raise Refusal("table_not_xlsx") from None


def _cells(sheet: Any) -> list[list[Any]]:
    """A cell that is merged down several rows, as a side's often is, speaks for each of them."""
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        if top < len(rows) and column < len(rows[top]) and rows[top][column] != "":
            for below in range(top + 1, min(bottom + 1, len(rows))):
                if rows[below][column] != "":
                    break
                rows[below][column] = rows[top][column]
    return rows


def _repacked(data: bytes, inspector: "Inspector") -> io.BytesIO:
    """Only the parts that were inspected, so that the library can read no others."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(packed, "w") as target:
        parts = {part.filename: part for part in source.infolist()}
        if len(parts) > MOST_PARTS or sum(part.file_size for part in parts.values()) > MOST_UNPACKED:
            raise Refusal("table_unpacks_large", megabytes=MOST_UNPACKED // 10**6)
        if "xl/workbook.xml" not in parts:
            raise Refusal("table_not_xlsx")
        for name, part in parts.items():
            if name.startswith(("xl/", "_rels/")) and name.endswith((".xml", ".rels")):
                if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise Refusal("table_not_xlsx")
                with source.open(part) as file:
                    xml = file.read(part.file_size)
                inspector.inspect(xml)
                target.writestr(name, xml)
    packed.seek(0)
    return packed


class Inspector:
    """Refuses a value outside the allowed rows and columns, and too much of anything."""

    def __init__(self, most_rows: int, most_columns: int) -> None:
        self.too_big = Refusal("table_too_big", rows=most_rows, columns=most_columns)
        self.most_rows, self.most_columns = most_rows, most_columns
        self.elements = self.row = self.column = self.length = 0

    def inspect(self, xml: bytes) -> None:
        self.row = self.column = 0
        self.in_cell = False
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = self._text, self._doctype
        parser.Parse(xml, True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        self.elements += 1
        if max(self.elements, int(attributes.get("uniqueCount", 0))) > MOST_ELEMENTS:
            raise self.too_big
        if tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif tag in ("c", "si"):
            self.in_cell, self.length = True, 0
            self.column += tag == "c"
            if place := CELL_PLACE.fullmatch(attributes.get("r", "").upper()):
                self.row = int(place[2])
                self.column = sum((ord(char) - 64) * 26**nth for nth, char in enumerate(reversed(place[1])))
            elif tag == "c" and "r" in attributes:
                raise Refusal("table_not_xlsx")
        # A far cell that is only coloured holds no element, and does no harm.
        elif self.in_cell and (self.row > self.most_rows or self.column > self.most_columns):
            raise self.too_big

    def _end(self, tag: str) -> None:
        if tag.rpartition(":")[2] in ("c", "si"):
            self.in_cell = False

    def _text(self, text: str) -> None:
        self.length += len(text)
        if self.in_cell and self.length > LONGEST_CELL:
            raise Refusal("table_long_cell", most=LONGEST_CELL)

    def _doctype(self, *_: object) -> None:
        raise Refusal("table_not_xlsx")
