"""A class in one browser: its own step, or else one of its tables, under the class's address."""

from karzar_widgets.pages.room.holder import Holder
from karzar_widgets.pages.room.live import LivePage
from karzar_widgets.pages.room.table.company import InClass
from karzar_widgets.pages.room.table.page import TablePage
from karzar_widgets.rooms.moves import StoredMoves
from karzar_widgets.rooms.room import Room
from karzar_widgets.rooms.table import Table
from karzar_widgets.ui.page import Link


class ClassPage(Holder):
    """`live` runs on behind a table, so its browser keeps attending the class and hears when to come back."""

    def __init__(self, live: LivePage, link: Link) -> None:
        self.shown = self.live = live
        self._code: str | None = None
        self._follow(link)

    def _follow(self, opened_by: Link | None = None) -> bool:
        """Whether it has gone to a table or left one."""
        live, code = self.live, self.live.table_code
        if code == self._code:
            return False
        if code and live.split:
            table = Table(Room(live.room.database, code))
            # A game that begins before one's eyes is told from its first step.
            has_begun = StoredMoves(table, table.game().id).turns()
            link = opened_by or Link([], {} if has_begun else {"step": "0"}, live.storage)
            self.shown = TablePage(table, link, InClass(live.room.code, live.split.codes.index(code) + 1))
        else:
            self.shown = live
        self._code = code
        return True

    def refresh(self) -> None:
        self.live.refresh()
        if not self._follow() and self._code:
            self.shown.refresh()

    def after_action(self) -> None:
        super().after_action()
        self._follow()

    @property
    def watch_ms(self) -> int | None:
        return self.shown.watch_ms

    def has_news(self, is_heard: bool) -> bool:
        has_news = self.live.has_news(is_heard)
        return self._follow() or (self.shown.has_news(is_heard) if self._code else has_news)

    def render(self, uid: str, in_app: bool, back: str | None = None) -> str:
        html = super().render(uid, in_app, back)
        return self.live.planned.retell(html) if self._code else html
