"""`#/room`, `#/room/CODE`, and `#/room/new/LESSON`, which opens a room."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlencode

from karzar_widgets.content.problems import explain
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.pages.lessons.page import open_lesson
from karzar_widgets.pages.room.door import Door
from karzar_widgets.pages.room.key import keep_key, stored_key
from karzar_widgets.pages.room.live import LivePage
from karzar_widgets.pages.room.phone import Phone
from karzar_widgets.pages.room.projector import Projector
from karzar_widgets.persian.typed import word
from karzar_widgets.rooms.database import shared_database
from karzar_widgets.rooms.room import CODE_LENGTH, Room
from karzar_widgets.ui.page import Link, Page
from karzar_widgets.ui.storage import Storage

LONGEST_TYPED = 20
# A class that meets one of these keeps its screen, and may try again.
PASSING_FAULTS = ("rooms_busy", "rooms_unwritable")


class RoomPage(Page):
    """Shows the door, the projector or a phone. A room may go at any moment, which leaves the door."""

    def __init__(self, link: Link) -> None:
        self._link, self._typed = link, ""
        route = "/".join(("/room", *link.parts)) + (f"?{urlencode(link.keys)}" if link.keys else "")
        self.shown: Page = Door(link.storage, route)
        with self._guarded():
            match link.parts:
                case [code]:
                    self._enter(code)
                case ["new", lesson_id]:
                    self._open_room(lesson_id)

    def _enter(self, typed: str) -> None:
        code, link = word(typed), self._link
        if not (code.isascii() and code.isdigit() and len(code) == CODE_LENGTH):
            raise Refusal("bad_room_code", given=typed)
        room, key = Room(shared_database(), code), stored_key(link.storage)
        self.shown = Projector(room, key, link) if key and room.is_taught_by(key) else Phone(room, link)
        self._typed = ""

    def _open_room(self, lesson_id: str) -> None:
        """Of the lesson's link it keeps the settings, and not the teacher's place."""
        page = open_lesson(lesson_id, self._link.keys, Storage())
        lesson = page.showing.route(lesson_id, **page.lesson.write_settings(page.settings))
        database, key = shared_database(), keep_key(self._link.storage)
        self.shown = Projector(Room.open(database, key, lesson), key, self._link._replace(keys={}))

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            if refusal.code in PASSING_FAULTS and isinstance(self.shown, LivePage):
                self.shown.trouble = explain(refusal)
            else:
                self.shown = Door(self._link.storage, self.route, refusal, self._typed)

    @property
    def route(self) -> str:
        return self.shown.route

    @property
    def styles(self) -> tuple[str, ...]:
        return self.shown.styles

    @property
    def tick_ms(self) -> int | None:
        return self.shown.tick_ms

    @property
    def watch_ms(self) -> int | None:
        return self.shown.watch_ms

    def has_news(self, is_heard: bool) -> bool:
        with self._guarded():
            return self.shown.has_news(is_heard)
        return True

    def act(self, action: str, value: str) -> None:
        with self._guarded():
            if action == "code" and isinstance(self.shown, Door):
                self._type(value[:LONGEST_TYPED])
            else:
                self.shown.act(action, value)

    def _type(self, typed: str) -> None:
        self._typed = typed
        self.shown = Door(self._link.storage, "/room", typed=typed)
        if len(word(typed)) >= CODE_LENGTH:
            self._enter(typed)

    def render(self, uid: str, in_app: bool, back: str | None = None) -> str:
        try:
            return self.shown.render(uid, in_app, back)
        except Refusal as refusal:
            self.shown = Door(self._link.storage, self.route, refusal)
            return self.shown.render(uid, in_app, back)


def open_page(link: Link) -> Page | None:
    match link.parts:
        case [] | [_] | ["new", _]:
            return RoomPage(link)
    return None
