"""`#/room`, `#/room/CODE`, its report, and `#/room/new/…`, which opens a room. A table is a room too."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlencode

from karzar_widgets.content.problems import explain
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.pages.room.agendas import agenda_of, read_subject
from karzar_widgets.pages.room.door import Crossroads, Door
from karzar_widgets.pages.room.holder import Holder
from karzar_widgets.pages.room.key import keep_key, stored_key
from karzar_widgets.pages.room.live import WATCH_MS
from karzar_widgets.pages.room.phone import Phone
from karzar_widgets.pages.room.projector import Projector
from karzar_widgets.pages.room.report import Report
from karzar_widgets.pages.room.split.page import ClassPage
from karzar_widgets.pages.room.table.page import TablePage, open_table
from karzar_widgets.persian.typed import word
from karzar_widgets.rooms.database import shared_database
from karzar_widgets.rooms.interludes import Interludes
from karzar_widgets.rooms.room import CODE_LENGTH, Room, rooms_of
from karzar_widgets.rooms.table import Table
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.page import Link, Page
from karzar_widgets.ui.rendering import render

LONGEST_TYPED = 20
# A class that meets one of these keeps its screen, and may try again.
PASSING_FAULTS = ("rooms_busy", "rooms_unwritable")
RETRY_SECONDS = 3
# Phones sleep in pockets while a class does something else.
RUNNING_SECONDS = 30 * 60


class RoomPage(Holder):
    """Shows the door, the projector, a phone or a table. A room that goes leaves the door."""

    def __init__(self, link: Link) -> None:
        self._link, self._typed = link, ""
        # While a passing fault is shown: when to see whether it has passed.
        self._retry_at: float | None = None
        self._follow_link()

    def _follow_link(self) -> None:
        link = self._link
        route = "/".join(("/room", *link.parts)) + (f"?{urlencode(link.keys)}" if link.keys else "")
        self.shown = Door(link.storage, route)
        with self.wording_refusals():
            match link.parts:
                case ["new", "table"]:
                    self.shown = TablePage(open_table(link), link._replace(keys={}))
                case ["new", *parts] if parts:
                    self._open_room(parts)
                case [code, *_]:
                    self._enter(code)
                case [] if self._typed:
                    self.type_code(self._typed)

    def _enter(self, typed: str) -> None:
        room, link = _find_room(typed), self._link
        key = stored_key(link.storage)
        if room.is_table and (class_code := Table(room).class_code):
            # Only its class leads to such a table, so none is played on once its secrets have been counted.
            room = Room(room.database, class_code)
        if room.is_table:
            self.shown = TablePage(Table(room), link)
        elif link.parts[1:] == ["report"] and not self._typed:
            self.shown = Report(room, key)
        else:
            live = Projector(room, key, link) if key and room.is_taught_by(key) else Phone(room, link)
            self.shown = ClassPage(live, link)
        self._typed = ""

    def _open_room(self, parts: list[str]) -> None:
        database, key = shared_database(), keep_key(self._link.storage)
        subject = read_subject(parts, self._link.keys, self._link.storage)
        running = [] if "fresh" in self._link.keys else list(filter(_is_running, rooms_of(database, key)))
        room = next(filter(subject.is_run_by, running), None)
        if running and not room:
            self.shown = Crossroads(running[0], subject.link)
        else:
            link = self._link._replace(keys={})
            self.shown = ClassPage(Projector(room or subject.open_room(database, key), key, link), link)

    @contextmanager
    def wording_refusals(self) -> Iterator[None]:
        """A fault of the room itself leaves the door, which says why."""
        try:
            yield
        except Refusal as refusal:
            self._retry_at = time.monotonic() + RETRY_SECONDS if refusal.code in PASSING_FAULTS else None
            is_fatal = refusal.code.startswith("room") and refusal.code not in PASSING_FAULTS
            if self._is_inside and not is_fatal:
                self.problem = explain(refusal)
            else:
                self._show_door(refusal)

    @property
    def _is_inside(self) -> bool:
        return not isinstance(self.shown, Door | Crossroads)

    def _show_door(self, refusal: Refusal) -> None:
        of_table = isinstance(self.shown, TablePage) or self._link.parts == ["new", "table"]
        self.shown = Door(self._link.storage, self.route, refusal, self._typed, of_table)

    @property
    def watch_ms(self) -> int | None:
        return WATCH_MS if self._retry_at else self.shown.watch_ms

    def has_news(self, is_heard: bool) -> bool:
        with self.wording_refusals():
            return self._has_recovered() or self.shown.has_news(is_heard)
        return True

    def _has_recovered(self) -> bool:
        if not self._retry_at or time.monotonic() < self._retry_at:
            return False
        shared_database().try_writing()
        self._retry_at = self.problem = None
        if not self._is_inside:
            self._follow_link()
        return True

    @action("code", anytime=True)
    def type_code(self, text: str) -> None:
        self._typed = typed = text[:LONGEST_TYPED]
        self.shown = Door(self._link.storage, "/room", typed=typed)
        if len(word(typed)) >= CODE_LENGTH:
            self._enter(typed)

    def render(self, uid: str, in_app: bool, back: str | None = None) -> str:
        if self._is_inside:
            try:
                return self.shown.render(uid, in_app, back)
            except Refusal as refusal:
                self._show_door(refusal)
        page = self.shown
        return render(page.template, page=page, type_code=self.type_code, uid=uid, in_app=in_app, back=back)


def _find_room(typed: str) -> Room:
    code = word(typed)
    if not (code.isascii() and code.isdigit() and len(code) == CODE_LENGTH):
        raise Refusal("bad_room_code", given=typed)
    return Room(shared_database(), code)


def _is_running(room: Room) -> bool:
    """A class is in it, and has not reached the end."""
    agenda = agenda_of(room)
    goes_on = agenda.place_of(room.status().step) < len(agenda.steps) - 1 or Interludes(room).running()
    return room.was_attended(RUNNING_SECONDS) and bool(goes_on)


def open_page(link: Link) -> Page | None:
    match link.parts:
        case [] | [_] | [_, "report" | "replay"] | ["new", _] | ["new", "learn", _, _, *_]:
            return RoomPage(link)
    return None
