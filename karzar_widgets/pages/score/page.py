"""`#/score`: the shelf of sheets, one open sheet, and the form that is being filled."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import quote, urlencode

from karzar_widgets.content.problems import explain, locate
from karzar_widgets.content.wording import text_file
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.pages.routes import LONGEST_ROUTE
from karzar_widgets.pages.score import export
from karzar_widgets.pages.score.editing import LINK_VERSION, Draft, entry_at
from karzar_widgets.pages.score.form import Form
from karzar_widgets.pages.score.handover import at_the_referee, joined, obstacle, referees_game
from karzar_widgets.pages.score.open_sheet import OpenSheet
from karzar_widgets.pages.score.setup_form import blank_log
from karzar_widgets.pages.score.sheet import Sheet, sheet_of_file
from karzar_widgets.pages.score.shelf import Shelf
from karzar_widgets.pages.score.tally import Log, Tally, up_to, with_entry
from karzar_widgets.ui import files
from karzar_widgets.ui.page import Link, Page
from karzar_widgets.ui.storage import Storage

DIALOGS = ("files", "delete")
FIELD_ACTIONS = ("set", "push", "pull", "bump")


def open_page(link: Link) -> Page | None:
    if len(link.parts) > 1:
        return None
    keys, page = link.keys, ScorePage(link.storage)
    if keys.get("v", LINK_VERSION) != LINK_VERSION:
        raise Refusal("score_link_version", given=keys["v"])
    with page.refusals():
        page.is_taking = keys.get("from") == "referee" and not link.parts
        if link.parts:
            page.on_sheet(link.parts[0])
        if keys.get("ask") == "referee" and page.tally:
            return at_the_referee(page.tally, link.storage)
        if "edit" in keys:
            page.on_edit(keys["edit"])
        if page.draft and (form := page.form):
            page.draft.mark = keys.get("mark", page.draft.mark)[:20]
            for key, text in keys.items():
                form.set(key, text)
        page.on_show(keys.get("show", ""))
    return page


class ScorePage(Page):
    template = "score/page.html"
    export = export
    data_link = staticmethod(files.data_link)
    obstacle = staticmethod(obstacle)
    explain = staticmethod(explain)

    def __init__(self, storage: Storage) -> None:
        self.shelf = Shelf(storage)
        self.open: OpenSheet | None = None
        self.draft: Draft | None = None
        # One of DIALOGS, or the number of the entry whose reasons are shown.
        self.dialog = ""
        self.chart = "totals"
        # Whether the shelf is asking where the referee's game should go.
        self.is_taking = False
        # The unreadable sheet whose removal is being confirmed.
        self.doomed: str | None = None
        self.notice = self.problem = ""
        self._places_entered = 0

    @property
    def path(self) -> str:
        return f"/score/{quote(self.open.id, safe='', errors='replace')}" if self.open else "/score"

    @property
    def route(self) -> str:
        keys = {"from": "referee"} if self.is_taking else {"show": self.dialog} if self.dialog else {}
        query = self.draft.query(room=LONGEST_ROUTE - len(self.path) - 1) if self.draft else urlencode(keys)
        return f"{self.path}?{query}" if query else self.path

    @property
    def subject(self) -> object:
        """Back leaves a form, but never returns to one that was saved."""
        return self._places_entered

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
        return entry_at(self.dialog, self.tally.size if self.tally else 0)

    @property
    def judged(self) -> Tally | None:
        return referees_game(self.shelf.storage)

    @contextmanager
    def refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.problem = self.tally.explain(refusal) if self.tally else explain(refusal)

    def act(self, action: str, value: str) -> None:
        if action != "storage":
            self.notice = self.problem = ""
        with self.refusals():
            if self.open and (news := self.open.refresh()):
                self._say(news)
            key, _, text = value.partition(":")
            if action in FIELD_ACTIONS and (form := self.form) and key in form:
                getattr(form, action)(key, text)
            super().act(action, value)

    def _say(self, notice: str) -> None:
        self.notice = text_file("score")["notice"][notice]

    def _enter(self, sheet: OpenSheet | None, draft: Draft | None = None) -> None:
        self.open, self.draft, self.dialog, self.is_taking = sheet, draft, "", False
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

    def on_shelf(self, _: str) -> None:
        self._enter(None)

    def on_sheet(self, id: str) -> None:
        self._enter(OpenSheet(self.shelf, id))

    def on_file(self, value: str) -> None:
        try:
            self.begin(sheet_of_file(files.upload(value)[1]))
        except Refusal as refusal:
            place = locate(refusal)
            self.problem = f"پرونده باز نشد. {place + ': ' if place else ''}{explain(refusal)}"

    def on_discard(self, id: str) -> None:
        """The first tap only asks."""
        self.doomed = id

    def on_discard_for_good(self, id: str) -> None:
        if id == self.doomed and id in self.shelf.unreadable():
            self.shelf.remove(id)

    def on_take(self, id: str) -> None:
        """Into that sheet, or with no id into a new one."""
        if (judged := self.judged) is None:
            raise Refusal("score_referee_empty")
        if not id:
            self.begin(Sheet(judged.log))
            self.on_edit("names")
            return
        sheet = self.open if self.open and self.open.id == id else OpenSheet(self.shelf, id)
        sheet.rewrite(joined(sheet.tally, judged))
        self._enter(sheet)
        self._say("taken")
        if sheet.tally.is_waiting:
            self.on_edit(str(sheet.tally.size))

    # Forms.

    def on_edit(self, target: str) -> None:
        draft = Draft(target if target.isalnum() and len(target) < 9 else "next")
        draft.mark = self.open.sheet.mark if self.open else ""
        draft.form(self.tally)
        self._enter(self.open, draft)

    def on_cancel(self, _: str) -> None:
        self.draft = None

    def on_save(self, _: str) -> None:
        if not self.draft:
            return
        if self.open and self.draft.mark != self.open.sheet.mark:
            self.draft.mark, self.notice = self.open.sheet.mark, ""
            raise Refusal("score_changed_elsewhere")
        log = self.draft.form(self.tally).outcome().log
        if self.open:
            self.open.rewrite(log)
        else:
            self.open = OpenSheet(self.shelf, self.shelf.add(Sheet(log)))
        self.draft = None

    # The open sheet. A change names the mark that it answers, so a double tap or a stale tab is dropped.

    def _answered(self, mark: str) -> OpenSheet | None:
        return self.open if self.open and self.open.sheet.mark == mark else None

    def on_undo(self, mark: str) -> None:
        if (open := self._answered(mark)) and open.sheet.past:
            open.write(open.sheet.undone())
            self._say("undone")

    def on_redo(self, mark: str) -> None:
        if (open := self._answered(mark)) and open.sheet.future:
            open.write(open.sheet.redone())

    def on_remove(self, mark: str) -> None:
        if (open := self._answered(mark)) and (at := self.shown_entry) >= 0:
            log = open.sheet.log
            open.rewrite(up_to(log, at) if open.tally.is_count(at) else with_entry(log, at))
            self.dialog = ""
            self._say("removed")

    def on_drop_held(self, mark: str) -> None:
        if open := self._answered(mark):
            open.rewrite(open.tally.possible)
            self._say("removed")

    def on_boss(self, seat: str) -> None:
        if self.open and self.open.tally.game == "naro-sheriff":
            boss = entry_at(seat, len(self.open.tally.names)) + 1
            self.open.rewrite(Tally(self.open.sheet.log | {"boss": boss}).log)

    def on_keep(self, _: str) -> None:
        if self.open and self.open.is_orphan:
            self.open.write(self.open.sheet)

    def on_again(self, mark: str) -> None:
        if open := self._answered(mark):
            log = open.sheet.log
            players = len(open.tally.names)
            self.begin(Sheet(blank_log(log["game"], players, log.get("names"), log.get("rulings"))))

    def on_delete(self, mark: str) -> None:
        if (open := self._answered(mark)) and self.dialog == "delete":
            if not open.is_orphan:
                self.shelf.remove(open.id)
            self.open, self.dialog = None, ""
            self._say("deleted")

    def on_show(self, dialog: str) -> None:
        if self.tally and not self.form and (dialog in DIALOGS or entry_at(dialog, self.tally.size) >= 0):
            self.dialog = dialog

    def on_close(self, _: str) -> None:
        self.dialog = ""

    def on_chart(self, kind: str) -> None:
        self.chart = kind
