"""The sheet that one tab has open, kept in step with what other tabs do to it."""

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.kits.tally import Log
from karzar_widgets.pages.score.sheet import Sheet
from karzar_widgets.pages.score.shelf import Kept, Shelf


class OpenSheet:
    def __init__(self, shelf: Shelf, id: str) -> None:
        kept = shelf.get(id)
        if kept is None:
            raise Refusal("score_no_such_sheet")
        self.shelf, self.id = shelf, id
        self.sheet, self.tally = kept
        # True once another tab has removed or spoilt it, so that this tab has the only copy.
        self.is_orphan = False

    def refresh(self) -> str | None:
        """Takes up another tab's changes, and names the notice to give, if any."""
        kept = self.shelf.get(self.id)
        self.is_orphan = kept is None
        if kept is None or kept.sheet.mark == self.sheet.mark:
            return None
        if self.sheet.was_overwritten_by(kept.sheet):
            # Both tabs wrote in the same instant. Theirs keeps the key, and ours gets a new one.
            self.is_orphan = True
            self.write(self.sheet)
            return "forked"
        self.sheet, self.tally = kept
        return "updated"

    def write(self, sheet: Sheet) -> None:
        if self.is_orphan:
            self.id = self.shelf.add(sheet)
        else:
            self.shelf.put(self.id, sheet)
        self.sheet, self.tally = self.shelf.get(self.id) or Kept.of(sheet)
        self.is_orphan = False

    def rewrite(self, log: Log) -> None:
        if log != self.sheet.log:
            self.write(self.sheet.rewritten(log))
