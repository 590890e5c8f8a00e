"""Writes a site into a folder, over nothing but an earlier export."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from karzar_widgets.export.site.runtime import ExportError

RECORD = "karzar-site.json"
FORMAT = 1
OUR_NAMES = re.compile(r"(files/)?[\w.-]*\w", re.ASCII)


def earlier_files(folder: Path) -> list[str]:
    """What an earlier export wrote there."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return []
    try:
        record = json.loads((folder / RECORD).read_bytes())
        if record["format"] == FORMAT and all(OUR_NAMES.fullmatch(name) for name in record["files"]):
            return list(record["files"])
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        pass
    raise ExportError(f"{folder} is not empty and is not an earlier export, so nothing was written there.")


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """In the order given. Files that the owner added, such as `.git` or `CNAME`, stay."""
    stale = set(earlier_files(folder)) - set(files)
    folder.mkdir(parents=True, exist_ok=True)
    # First, so that an export that is cut short still counts as one.
    _note(folder, {*stale, *files})
    (folder / "files").mkdir(exist_ok=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)
    for name in stale:
        (folder / name).unlink(missing_ok=True)
    _note(folder, set(files))


def _note(folder: Path, names: set[str]) -> None:
    (folder / RECORD).write_text(json.dumps({"format": FORMAT, "files": sorted(names)}, indent=1), "utf-8")
