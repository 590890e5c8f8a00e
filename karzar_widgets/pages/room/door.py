"""`#/room`: where a student types a code, and where anyone learns why a room did not open."""

from karzar_widgets.content.problems import explain
from karzar_widgets.content.wording import text_file
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.pages.room.agendas import agenda_of, opening_route
from karzar_widgets.pages.room.key import stored_key
from karzar_widgets.rooms.database import shared_database
from karzar_widgets.rooms.room import Room, rooms_of
from karzar_widgets.rooms.table import Table
from karzar_widgets.ui.page import Page
from karzar_widgets.ui.storage import Storage


def fresh_route(link: str) -> str:
    """Opens a room for that lesson, chapter or quiz, though a class is running."""
    route = opening_route(link)
    return route + ("&" if "?" in route else "?") + "fresh=1"


class Door(Page):
    template = "room/door.html"

    def __init__(
        self,
        storage: Storage,
        route: str,
        refusal: Refusal | None = None,
        typed: str = "",
        of_table: bool = False,
    ) -> None:
        self._route, self.refusal, self.typed, self.of_table = route, refusal, typed, of_table
        # The code, lesson and head count of each room that this browser has opened.
        self.taught: list[tuple[str, str, int]] = []
        # The code and game of each table that it has opened or joined.
        self.tables: list[tuple[str, str]] = []
        try:
            database, key = shared_database(), stored_key(storage) or ""
            self.taught = list(map(_listed, rooms_of(database, key)))
            self.tables = [(each.room.code, each.game().plan.game) for each in Table.known_to(database, key)]
        except Refusal as fault:
            self.refusal = fault

    @property
    def route(self) -> str:
        return self._route

    @property
    def table_words(self) -> dict[str, str]:
        """A `heading` and a `cause`, where a class's would not suit a table."""
        return dict(text_file("table")["door"].get(self.of_table and self.refusal and self.refusal.code, {}))

    @property
    def cause(self) -> str:
        return self.table_words.get("cause") or (explain(self.refusal) if self.refusal else "")


class Crossroads(Page):
    """A class is running, and its teacher asks for a room for another lesson."""

    template = "room/crossroads.html"

    def __init__(self, running: Room, lesson_route: str) -> None:
        self.code, self.title, self.joined = _listed(running)
        self.fresh_route = fresh_route(lesson_route)
        self._route = opening_route(lesson_route)

    @property
    def route(self) -> str:
        return self._route


def _listed(room: Room) -> tuple[str, str, int]:
    return room.code, agenda_of(room).title, len(room.members())
