"""Who is at a table, as one browser finds it, and what that browser may change."""

from typing import NamedTuple

from karzar_widgets.pages.room.attendance import Attendance
from karzar_widgets.pages.room.invitation import Invitation
from karzar_widgets.rooms.table import Table
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.storage import Storage


class InClass(NamedTuple):
    """The class that shows a table under its own address, and the table's number there."""

    code: str
    number: int


class Company:
    def __init__(self, table: Table, storage: Storage, in_class: InClass | None) -> None:
        self.table, self.storage, self.in_class = table, storage, in_class
        self.code = (in_class or table.room).code
        self.path = f"/room/{self.code}"
        self.me = Attendance(table.room, storage, table.join, table.attend)
        self.invitation = Invitation(storage.address, self.code)
        self.read()

    def read(self) -> None:
        table = self.table
        self.game = table.game()
        self.sitters = table.sitters(self.game)
        self.joined = len(table.room.members())
        self.seat = next((seat for seat, each in self.sitters.items() if each.member == self.me.member), None)
        self.is_host = table.room.is_taught_by(self.me.key)
        # Nobody is left stuck by a host who has gone.
        self.leads = self.is_host or (self.seat is not None and not self._waits_for_host)

    @property
    def _waits_for_host(self) -> bool:
        return not self.in_class and self.table.is_host_present()

    @property
    def keys(self) -> dict[str, int]:
        """What the address needs beside `path`. A teacher may look at any table, and a pupil has one."""
        return {"table": self.in_class.number} if self.in_class and self.is_host else {}

    @property
    def state(self) -> object:
        """All of it that is drawn. Everyone may know it."""
        return self.game.id, self.game.plan, self.game.has_coach, self.sitters, self.joined, self.leads

    @property
    def stood_in(self) -> list[int]:
        return [seat for seat, sitter in self.sitters.items() if sitter.is_stood_in]

    @property
    def absent(self) -> list[int]:
        return [seat for seat, sitter in self.sitters.items() if not sitter.is_present]

    @action(anytime=True)
    def allow_coach(self, is_allowed: bool) -> None:
        self.table.allow_coach(self.game, is_allowed)

    @action(anytime=True)
    def stand_in(self, seat: int, is_wanted: bool) -> None:
        """Controls count seats from 1."""
        if sitter := self.sitters.get(seat - 1):
            self.table.stand_in(self.game, sitter.member, is_wanted)

    @action(anytime=True)
    def delete(self) -> None:
        self.table.room.delete(self.me.key)
