"""Takes what is on the referee's desk into a score sheet, and a sheet's game to the referee."""

from collections.abc import Sequence
from hashlib import blake2s
from itertools import takewhile

from karzar_widgets.games.position import present
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.kits.desk import Desk, current_log, table_type
from karzar_widgets.kits.tally import Log, Tally, tally_of, without
from karzar_widgets.logs.judge import judge
from karzar_widgets.ui.storage import Storage


def referees_game(storage: Storage) -> Tally | None:
    try:
        tally = tally_of(judge(current_log(storage)).log)
    except Refusal:
        return None
    return tally if tally.size else None


def table_mark(sheet: Tally, storage: Storage) -> str:
    """Changes with the referee's cards, and with the number of entries that the sheet has scored."""
    table = Desk(storage, sheet.game).load()
    return blake2s(ascii((sheet.scored, table and table.stored())).encode(), digest_size=6).hexdigest()


class Handover:
    """Between one sheet and the referee's table of its game."""

    def __init__(self, storage: Storage, sheet: Tally, past: Sequence[object], spent: str) -> None:
        """`past` has the sheet's earlier logs, and `spent` the table's mark when it last scored an entry."""
        self.storage, self.sheet, self._spent = storage, sheet, spent
        # So that an entry is still known after it has been corrected. Nothing has checked these logs.
        versions = (log.get(sheet.key) for log in past if isinstance(log, dict))
        self._earlier: list[list[Log]] = [
            each for each in versions if isinstance(each, list) and all(type(entry) is dict for entry in each)
        ]

    @property
    def is_spent(self) -> bool:
        """Whether the referee's cards were already there when the sheet's last entry was scored."""
        return self._spent == table_mark(self.sheet, self.storage)

    def prepare_table(self) -> None:
        """For the sheet's next entry. Whatever that replaces comes back with the referee's undo."""
        sheet, desk = self.sheet, Desk(self.storage, self.sheet.game)
        found = desk.load()
        if desk.unreadable and not found:
            # A save would set that table aside before the referee has reported it.
            return
        table = found or table_type(sheet.game).fresh(sheet.game)
        table.history = history = desk.new_history()
        history.recall(table.state)
        if not sheet.is_finished and not sheet.refusal:
            last = (table.log() or {}).get(sheet.key, [])[-1:]
            table.go_on_from(sheet, is_scored=self.is_spent or bool(self._overlap(sheet.entries, last)))
        desk.save(table)
        history.save(table.state)

    def joined(self, judged: Tally) -> Log:
        """The sheet's log with those of the referee's entries that it has never had."""
        sheet = self.sheet
        has_other_seats = judged.names and sheet.names and len(judged.names) != len(sheet.names)
        if sheet.game != judged.game or has_other_seats:
            raise Refusal("score_other_table")
        if sheet.refusal:
            raise Refusal("score_mend_first", title=sheet.title(sheet.counted))
        ours = sheet.entries[:-1] if sheet.is_continued_by(judged) else sheet.entries
        overlap = self._overlap(ours, judged.entries) if ours else 0
        if overlap == judged.size:
            raise Refusal("score_already_taken")
        is_same_row = any(map(sheet.is_same, ours, judged.entries))
        if ours and not overlap and judged.size > 1 and (sheet.is_chained or is_same_row):
            raise Refusal("score_other_rounds")
        if sheet.is_waiting and len(ours) == sheet.size:
            raise Refusal("score_mend_first", title=sheet.title(sheet.size - 1))
        log = sheet.log
        if sheet.rulings != judged.rulings:
            if ours and sheet.switches_matter(ours):
                raise Refusal("score_other_rulings")
            log = without(log, "rulings") | present(rulings=judged.log.get("rulings"))
        adopted = {key: judged.log[key] for key in sheet.adopted_keys if key in judged.log}
        log = adopted | log | {sheet.key: [*ours, *judged.entries[overlap:]]}
        if refusal := tally_of(log).refusal:
            raise refusal
        return log

    def obstacle(self, judged: Tally) -> str:
        """Why the referee's game cannot go into the sheet, if it cannot."""
        try:
            self.joined(judged)
        except Refusal as refusal:
            return self.sheet.explain(refusal)
        return ""

    def _overlap(self, entries: list[Log], theirs: list[Log]) -> int:
        """How many of the referee's first entries some version ends with, or has had in the same place."""
        versions, is_same = [entries, *self._earlier], self.sheet.is_same
        endings = (
            size
            for ours in versions
            for size in range(min(len(ours), len(theirs)) + 1)
            if all(map(is_same, ours[len(ours) - size :], theirs[:size]))
        )
        had = (
            any(at < len(ours) and is_same(ours[at], entry) for ours in versions)
            for at, entry in enumerate(theirs)
        )
        return max(*endings, len(list(takewhile(bool, had))))
