"""`#/score`: the shelf of sheets, one open sheet, and the form that is being filled."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from urllib.parse import quote, urlencode

from karzar_widgets.charts.scores import KINDS
from karzar_widgets.content.problems import explain, locate
from karzar_widgets.content.wording import text_file
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.kits.form import Form
from karzar_widgets.kits.handover import Handover, referees_game, table_mark
from karzar_widgets.kits.tally import Log, Tally
from karzar_widgets.pages.score import export
from karzar_widgets.pages.score.editing import LINK_VERSION, FormDraft, entry_at
from karzar_widgets.pages.score.open_sheet import OpenSheet
from karzar_widgets.pages.score.setup_form import blank_log
from karzar_widgets.pages.score.sheet import Sheet, sheet_of_file
from karzar_widgets.pages.score.shelf import Kept, Shelf
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.files import Upload
from karzar_widgets.ui.page import LONGEST_ROUTE, Link, Page
from karzar_widgets.ui.storage import Storage

# Any other dialog is named by the number of the entry whose reasons it shows.
DIALOGS = ("files", "delete")


def open_page(link: Link) -> Page | str | None:
    if len(link.parts) > 1:
        return None
    keys, page = link.keys, ScorePage(link.storage)
    if keys.get("v", LINK_VERSION) != LINK_VERSION:
        raise Refusal("score_link_version", given=keys["v"])
    with page.wording_refusals():
        page.is_taking = keys.get("from") == "referee" and not link.parts
        if link.parts:
            page.open_sheet(link.parts[0])
        if keys.get("ask") == "referee" and page.open:
            page.handover(page.open).prepare_table()
            return f"/referee?game={page.open.tally.game}"
        if "edit" in keys:
            page.edit(keys["edit"])
        if page.draft and (form := page.form):
            page.draft.mark = keys.get("mark", page.draft.mark)[:20]
            for key, text in keys.items():
                form.set(key, text)
        elif page.tally:
            shown = keys.get("show", "")
            page.dialog = shown if shown in DIALOGS or entry_at(shown, page.tally.size) >= 0 else None
        if keys.get("chart") in KINDS:
            page.chart = keys["chart"]
    return page


class ScorePage(Page):
    template = "score/page.html"
    export = export

    def __init__(self, storage: Storage) -> None:
        self.shelf = Shelf(storage)
        self.open: OpenSheet | None = None
        self.draft: FormDraft | None = None
        self.chart = KINDS[0]
        # Whether the shelf is asking where the referee's game should go.
        self.is_taking = False
        # The unreadable sheet whose removal is being confirmed.
        self.doomed: str | None = None
        self.notice = ""
        self._notice_context: object = None
        self._places_entered = 0

    @property
    def path(self) -> str:
        return f"/score/{quote(self.open.id, safe='', errors='replace')}" if self.open else "/score"

    @property
    def route(self) -> str:
        keys = {"from": "referee"} if self.is_taking else {"show": self.dialog} if self.dialog else {}
        if self.open and self.chart != KINDS[0]:
            keys["chart"] = self.chart
        query = self.draft.query(room=LONGEST_ROUTE - len(self.path) - 1) if self.draft else urlencode(keys)
        return f"{self.path}?{query}" if query else self.path

    @property
    def subject(self) -> object:
        """Back leaves a form, but never returns to one that was saved."""
        return self._places_entered

    @property
    def context(self) -> object:
        """An open form keeps the mark that it began with, so typing outlasts another tab's change."""
        if self.draft:
            return self.draft.target, self.draft.mark
        return self.open and self.open.sheet.mark, self.dialog

    @property
    def actors(self) -> Sequence[object]:
        return (self, other) if (other := self.form or self.asker) else (self,)

    @property
    def asker(self) -> object | None:
        return self.open.tally.asker(self.open.rewrite) if self.open else None

    @property
    def tally(self) -> Tally | None:
        return self.open.tally if self.open else None

    @property
    def form(self) -> Form | None:
        with suppress(Refusal):
            return self.draft.form(self.tally) if self.draft else None
        return None

    @property
    def shown_entry(self) -> int:
        return entry_at(self.dialog or "", self.tally.size if self.tally else 0)

    @property
    def judged(self) -> Tally | None:
        return referees_game(self.shelf.storage)

    @property
    def can_take(self) -> bool:
        """Whether the referee holds something new for the open sheet."""
        handover, judged = self.handover(self._open), self.judged
        return bool(judged and not handover.obstacle(judged) and not handover.is_spent)

    def handover(self, kept: Kept | OpenSheet) -> Handover:
        return Handover(self.shelf.storage, kept.tally, kept.sheet.past, kept.sheet.spent)

    def explain(self, refusal: Refusal) -> str:
        return self.tally.explain(refusal) if self.tally else explain(refusal)

    def refresh(self) -> None:
        if self.open and (news := self.open.refresh()):
            self._say(news)

    def after_action(self) -> None:
        if self.context != self._notice_context:
            self.notice = ""

    def _say(self, notice: str) -> None:
        self.notice, self._notice_context = text_file("score")["notice"][notice], self.context

    def _enter(self, sheet: OpenSheet | None, draft: FormDraft | None = None) -> None:
        self.open, self.draft, self.dialog, self.is_taking = sheet, draft, None, False
        self._places_entered += 1

    def begin(self, sheet: Sheet) -> None:
        self._enter(OpenSheet(self.shelf, self.shelf.add(sheet)))

    def load(self, log: Log) -> None:
        """Into the open sheet, where it can be undone, or else into a new one."""
        if self.open:
            self.open.rewrite(log)
            self._enter(self.open)
        else:
            self.begin(Sheet(log))

    # The shelf.

    @action("shelf", anytime=True)
    def open_shelf(self) -> None:
        self._enter(None)

    @action("sheet")
    def open_sheet(self, id: str) -> None:
        self._enter(OpenSheet(self.shelf, id))

    @action("file", anytime=True)
    def open_file(self, file: Upload) -> None:
        try:
            self.begin(sheet_of_file(file))
        except Refusal as refusal:
            place = locate(refusal)
            self.problem = f"فایل باز نشد. {place + ': ' if place else ''}{explain(refusal)}"

    @action
    def discard(self, id: str) -> None:
        """The first tap only asks."""
        self.doomed = id

    @action
    def discard_for_good(self, id: str) -> None:
        self.shelf.remove(id)

    @action
    def take(self, id: str | None) -> None:
        """Into that sheet, or with no id into a new one."""
        if (judged := self.judged) is None:
            raise Refusal("score_referee_empty")
        if id is None:
            self.begin(Sheet(judged.log))
            self.edit("names")
            return
        sheet = self.open or OpenSheet(self.shelf, id)
        sheet.rewrite(self.handover(sheet).joined(judged))
        self._enter(sheet)
        if sheet.tally.is_waiting:
            self.edit(str(sheet.tally.size))
        self._say("taken")

    # Forms. Their fields are the form's own actions.

    @action
    def edit(self, target: str) -> None:
        draft = FormDraft(target if target.isalnum() and len(target) < 9 else "next")
        draft.mark = self.open.sheet.mark if self.open else ""
        draft.form(self.tally)
        self._enter(self.open, draft)

    @action
    def cancel(self) -> None:
        self.draft = None

    @action(answer=True)
    def save(self) -> None:
        assert self.draft
        open = self.open
        if open and self.draft.mark != open.sheet.mark:
            self.draft.mark, self.notice = open.sheet.mark, ""
            raise Refusal("score_changed_elsewhere")
        outcome = self.draft.form(self.tally).outcome()
        if open is None:
            self.open = OpenSheet(self.shelf, self.shelf.add(Sheet(outcome.log)))
        elif outcome.spends_table and outcome.scored > open.tally.scored:
            spent = table_mark(outcome, self.shelf.storage)
            open.write(replace(open.sheet.rewritten(outcome.log), spent=spent))
        else:
            open.rewrite(outcome.log)
        self.draft = None

    # The open sheet.

    @property
    def _open(self) -> OpenSheet:
        """Only an open sheet shows the controls that need this."""
        assert self.open
        return self.open

    @action
    def undo(self) -> None:
        self._open.write(self._open.sheet.undone())
        self._say("undone")

    @action
    def redo(self) -> None:
        self._open.write(self._open.sheet.redone())

    @action
    def remove(self) -> None:
        open, at = self._open, self.shown_entry
        open.rewrite(open.tally.up_to(at) if open.tally.is_count(at) else open.tally.with_entry(at))
        self.dialog = None
        self._say("removed")

    @action
    def drop_held(self) -> None:
        self._open.rewrite(self._open.tally.possible)
        self._say("removed")

    @action(anytime=True)
    def keep(self) -> None:
        self._open.write(self._open.sheet)

    @action
    def again(self) -> None:
        log, players = self._open.sheet.log, len(self._open.tally.names)
        self.begin(Sheet(blank_log(log["game"], players, log.get("names"), log.get("rulings"))))

    @action
    def delete(self) -> None:
        if not self._open.is_orphan:
            self.shelf.remove(self._open.id)
        self.open = self.dialog = None
        self._say("deleted")

    @action
    def show(self, dialog: str) -> None:
        self.dialog = dialog

    @action("chart", anytime=True)
    def show_chart(self, kind: str) -> None:
        self.chart = kind
