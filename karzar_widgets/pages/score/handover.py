"""Takes what is on the referee's desk into a sheet, and a sheet's game to the referee."""

from hashlib import blake2s
from itertools import takewhile
from typing import Any

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.kits.desk import Desk, current_log
from karzar_widgets.kits.form import given
from karzar_widgets.kits.referee import RefereeTable
from karzar_widgets.kits.tally import Log, Tally, is_same_entry
from karzar_widgets.pages.referee.page import RefereePage
from karzar_widgets.pages.score.open_sheet import OpenSheet
from karzar_widgets.pages.score.sheet import read_log
from karzar_widgets.pages.score.shelf import Kept
from karzar_widgets.ui.storage import Storage


def referees_game(storage: Storage) -> Tally | None:
    try:
        tally = Tally(read_log(current_log(storage)))
    except Refusal:
        return None
    return tally if tally.size else None


def table_mark(sheet: Tally, storage: Storage) -> str:
    """Changes with the referee's cards, and with the number of entries that the sheet has scored."""
    table = Desk(storage, sheet.game).load()
    return blake2s(ascii((sheet.scored, table and table.stored())).encode(), digest_size=6).hexdigest()


def is_spent(open: OpenSheet, storage: Storage) -> bool:
    """Whether the referee's cards were already there when the sheet's last karzar was scored."""
    return open.sheet.spent == table_mark(open.tally, storage)


def at_the_referee(open: OpenSheet, storage: Storage) -> RefereePage:
    """The referee, ready for the sheet's next entry. Whatever that replaces comes back with undo."""
    sheet = open.tally
    page = RefereePage(storage, sheet.game)
    if not sheet.is_finished and not sheet.refusal:
        page.editor.go_on_from(sheet, _is_scored(open, page.editor, storage))
    page.save()
    return page


def _is_scored(open: OpenSheet, table: RefereeTable[Any], storage: Storage) -> bool:
    """Whether the sheet has counted the last entry on the referee's table."""
    last = (table.log() or {}).get(open.tally.key, [])[-1:]
    return is_spent(open, storage) or bool(_overlap([open.tally.entries, *_earlier(open)], last))


def joined(kept: Kept | OpenSheet, judged: Tally) -> Log:
    """The sheet's log with those of the referee's entries that it has never had."""
    sheet = kept.tally
    if sheet.game != judged.game or (judged.names and sheet.names and len(judged.names) != len(sheet.names)):
        raise Refusal("score_other_table")
    if sheet.refusal:
        raise Refusal("score_mend_first", title=sheet.title(sheet.counted))
    ours = sheet.entries[:-1] if _is_continued(sheet, judged) else sheet.entries
    overlap = _overlap([ours, *_earlier(kept)], judged.entries) if ours else 0
    if overlap == judged.size:
        raise Refusal("score_already_taken")
    is_same_row = any(map(is_same_entry, ours, judged.entries))
    if ours and not overlap and judged.size > 1 and (sheet.is_naro or is_same_row):
        raise Refusal("score_other_rounds")
    if sheet.is_waiting and len(ours) == sheet.size:
        raise Refusal("score_mend_first", title=sheet.title(sheet.size - 1))
    log = sheet.log
    if sheet.rulings != judged.rulings:
        # Battles won are the same under any switch, but cards would be judged anew.
        if any("won" not in entry for entry in ours):
            raise Refusal("score_other_rulings")
        log = {key: value for key, value in log.items() if key != "rulings"}
        log |= given(rulings=judged.log.get("rulings"))
    log = given(boss=judged.log.get("boss")) | log | {sheet.key: [*ours, *judged.entries[overlap:]]}
    if refusal := Tally(log).refusal:
        raise refusal
    return log


def obstacle(kept: Kept | OpenSheet, judged: Tally) -> str:
    """Why the referee's game cannot go into that sheet, if it cannot."""
    try:
        joined(kept, judged)
    except Refusal as refusal:
        return kept.tally.explain(refusal)
    return ""


def _earlier(kept: Kept | OpenSheet) -> list[list[Log]]:
    """The sheet's entries before each change, so that one is still known after it has been corrected."""
    # Unlike the log, its history has not been checked.
    versions = [log.get(kept.tally.key) for log in kept.sheet.past if isinstance(log, dict)]
    return [
        each for each in versions if isinstance(each, list) and all(type(entry) is dict for entry in each)
    ]


def _overlap(versions: list[list[Log]], theirs: list[Log]) -> int:
    """How many of the referee's first entries some version ends with, or has had in the same place."""
    endings = (
        size
        for ours in versions
        for size in range(min(len(ours), len(theirs)) + 1)
        if all(map(is_same_entry, ours[len(ours) - size :], theirs[:size]))
    )
    had = (
        any(at < len(ours) and is_same_entry(ours[at], entry) for ours in versions)
        for at, entry in enumerate(theirs)
    )
    return max(*endings, len(list(takewhile(bool, had))))


def _is_continued(sheet: Tally, judged: Tally) -> bool:
    """Whether the referee holds more of the karzar that the sheet has only begun."""
    begun = sheet.entries[-1].get("battles", ()) if sheet.is_waiting else ()
    fuller = judged.entries[-1].get("battles", ())
    return begun != fuller and any(ours["heroes"] and ours in fuller for ours in begun)
