"""A sheet as the files that one can take away."""

import json
import re

from karzar_widgets.charts.scores import source_name
from karzar_widgets.kits.tally import Tally
from karzar_widgets.logs.reading import MAX_BYTES
from karzar_widgets.logs.spreadsheet import csv_bytes
from karzar_widgets.ui.files import Upload

LONGEST_STEM = 60
FIRST_COLUMN = "بازیکن"


def file_stem(tally: Tally) -> str:
    """Only letters and digits of the names, so that no name can be a path, a formula or an extension."""
    words = re.findall(r"[^\W_]+", " ".join(tally.log.get("names", ()))[: 2 * LONGEST_STEM])
    return "-".join([tally.game, *words])[:LONGEST_STEM].rstrip("-")


def log_text(tally: Tally) -> str:
    """Indented, unless that would make it too large to open again."""
    text = json.dumps(tally.possible, ensure_ascii=False, indent=1) + "\n"
    if len(text.encode(errors="replace")) <= MAX_BYTES:
        return text
    return json.dumps(tally.possible, ensure_ascii=False, separators=(",", ":"))


def spreadsheet(tally: Tally) -> bytes:
    """A row for each player: the gain of each entry, the total, what it is made of, and who won."""
    scored = [row for row in tally.rows if row.gains]
    parts = tally.sources
    sources = [f"از {source_name(source)}" for source in parts]
    head = [FIRST_COLUMN, *(row.title for row in scored), "جمع", *sources, "نتیجه"]
    lines = [
        [
            name,
            *(row.gains[seat] for row in scored if row.gains),
            tally.totals[seat],
            *(values[seat] for values in parts.values()),
            "برنده" if seat in tally.winners else "مُرده" if seat in tally.dead else "",
        ]
        for seat, name in enumerate(tally.names)
    ]
    return csv_bytes([head, *lines])


def is_spreadsheet(file: Upload) -> bool:
    """Ours under any name, or as Excel has saved it. It holds scores, and not what happened."""
    is_ours = file.data.startswith(csv_bytes([[FIRST_COLUMN]]).rstrip())
    return is_ours or file.name.lower().endswith((".csv", ".xlsx", ".xls"))
