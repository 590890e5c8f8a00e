"""One sheet as the browser keeps it: a table log, with its earlier and its undone versions."""

import json
import secrets
import time
from dataclasses import dataclass, field, replace
from typing import Any, Self

from karzar_widgets.games.catalog import find_game
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.kits.tally import Log, tally_of
from karzar_widgets.logs.judge import CODECS, judge
from karzar_widgets.logs.reading import MAX_BYTES, read_bytes
from karzar_widgets.logs.shape import check_shape
from karzar_widgets.logs.tidying import tidy
from karzar_widgets.pages.score.export import is_spreadsheet
from karzar_widgets.ui.files import Upload
from karzar_widgets.ui.slot import Format
from karzar_widgets.ui.storage import LONGEST_VALUE

VERSION = 1
MOST_UNDOS = 20
MOST_MARKS = 60
# Past this the history is cut, so that one sheet does not fill the browser's storage.
ROOMY = 150_000
LAST_SECOND = 2**40


def new_mark() -> str:
    return secrets.token_hex(3)


@dataclass(frozen=True)
class Sheet:
    log: Log
    past: tuple[Log, ...] = ()
    future: tuple[Log, ...] = ()
    # A random word for each change, newest last. By them a tab knows whether another built on its work.
    marks: tuple[str, ...] = field(default_factory=lambda: (new_mark(),))
    changed: int = field(default_factory=lambda: int(time.time()))
    # Names what lay on the referee's table when the last entry was scored, and so belongs to the past.
    spent: str = ""

    @property
    def mark(self) -> str:
        return self.marks[-1]

    def rewritten(self, log: Log) -> Self:
        return self._next(log, (*self.past, self.log)[-MOST_UNDOS:], ())

    def undone(self) -> Self:
        return self._next(checked(self.past[-1]), self.past[:-1], (*self.future, self.log))

    def redone(self) -> Self:
        return self._next(checked(self.future[-1]), (*self.past, self.log), self.future[:-1])

    def _next(self, log: Log, past: tuple[Log, ...], future: tuple[Log, ...]) -> Self:
        return type(self)(log, past, future, (*self.marks, new_mark())[-MOST_MARKS:], spent=self.spent)

    def was_overwritten_by(self, other: "Sheet") -> bool:
        """Whether `other` grew from an older version than this, and so lacks its last change."""
        shared = set(self.marks) & set(other.marks)
        return bool(shared) and self.mark not in shared and self.log != other.log

    def text(self) -> str:
        text = json.dumps({"sheet": VERSION, **vars(self)}, ensure_ascii=False, separators=(",", ":"))
        data = text.encode(errors="replace")
        if len(text) > ROOMY and len(self.past) > 1:
            return replace(self, past=self.past[len(self.past) // 2 :]).text()
        if len(data) > min(LONGEST_VALUE, MAX_BYTES):
            if not (self.past or self.future):
                raise Refusal("too_large")
            return replace(self, past=(), future=()).text()
        return data.decode()


def read_sheet(data: dict[str, Any]) -> Sheet:
    match data:
        case {"sheet": int(version)} if version > VERSION:
            raise Refusal("newer_format", "sheet", given=version)
        case {
            "sheet": 1,
            "log": log,
            "past": list(past),
            "future": list(future),
            "marks": [_, *_] as marks,
            "changed": int(changed),
        } if 0 <= changed < LAST_SECOND and all(isinstance(mark, str) and mark.isalnum() for mark in marks):
            spent = str(data.get("spent", ""))
            return Sheet(checked(log), tuple(past), tuple(future), tuple(marks), changed, spent)
    raise Refusal("score_not_a_sheet")


STORED = Format(VERSION, read_sheet, lambda sheet: json.loads(sheet.text()), version_key="sheet")


def sheet_of_file(file: Upload) -> Sheet:
    """A table log, or a stored record that was downloaded."""
    if is_spreadsheet(file):
        raise Refusal("score_spreadsheet")
    data = read_bytes(file.data)
    return Sheet(read_sheet(data).log if isinstance(data, dict) and "sheet" in data else read_log(data))


def read_log(data: object) -> Log:
    """A log from outside, which must be possible from end to end, and of a game that has a sheet."""
    return tally_of(judge(data).log).log


def checked(data: object) -> Log:
    """A log in its clean form. Its entries may be impossible, since a sheet holds those."""
    if not isinstance(data, dict):
        raise Refusal("not_a_log")
    model = CODECS[find_game(data.get("game")).game][0]
    log: Log = tidy(data, model)
    check_shape(model, log)
    tally_of(log)
    return log
