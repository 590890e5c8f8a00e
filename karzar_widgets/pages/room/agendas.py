"""From a link to what a room runs, and from a room back to that."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from hashlib import blake2s
from typing import NamedTuple

from karzar_widgets.blackboard.opening import open_lesson
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.pages.room.agenda import Agenda
from karzar_widgets.pages.room.lesson_agenda import LessonAgenda
from karzar_widgets.pages.room.split.agenda import KIND, SplitAgenda
from karzar_widgets.pages.room.walk_agenda import AddedQuestion, CourseAgenda, QuizAgenda
from karzar_widgets.quizzes.stored import PAPER, paper_slot
from karzar_widgets.rooms.database import Database
from karzar_widgets.rooms.interludes import Interlude
from karzar_widgets.rooms.papers import keep_paper, paper_of
from karzar_widgets.rooms.room import Room
from karzar_widgets.ui.storage import Storage

# By an interlude's `kind`. While one runs, its agenda takes the place of the room's.
INTERLUDES: Mapping[str, Callable[[Interlude], Agenda]] = {"question": AddedQuestion, KIND: SplitAgenda}


class Subject(NamedTuple):
    """What a teacher asks a room for. The database calls `link` the room's lesson."""

    link: str
    paper: str = ""

    def is_run_by(self, room: Room) -> bool:
        """A lesson is the same with other settings, but a quiz is not with other questions."""
        if self.paper:
            return room.lesson == self.link
        return room.lesson.partition("?")[0] == self.link.partition("?")[0]

    def open_room(self, database: Database, key: str) -> Room:
        with database.writing():
            room = Room.open(database, key, self.link)
            if self.paper:
                keep_paper(room, self.paper)
            return room


def read_subject(parts: list[str], keys: Mapping[str, str], storage: Storage) -> Subject:
    """`parts` follow `/room/new`. Of a lesson's link it keeps the settings, and not the teacher's place."""
    match parts:
        case ["quiz"]:
            paper = paper_slot(storage).load()
            if not (paper and paper.questions):
                raise Refusal("no_quiz_to_run")
            text = PAPER.text(paper)
            return Subject(f"/quiz?paper={blake2s(text.encode(), digest_size=8).hexdigest()}", text)
        case ["learn", book, *name]:
            return Subject(_course(book, "/".join(name)).home)
    lesson_id = "/".join(parts)
    page = open_lesson(lesson_id, keys, Storage())
    return Subject(page.showing.route(lesson_id, **page.lesson.write_settings(page.settings)))


def opening_route(link: str) -> str:
    """What `read_subject` reads."""
    return "/room/new" + ("/quiz" if link.startswith("/quiz") else link.removeprefix("/lessons"))


def agenda_of(room: Room) -> Agenda:
    match room.lesson.partition("?")[0].split("/", 3)[1:]:
        case ["quiz"]:
            return _quiz(paper_of(room))
        case ["learn", book, name]:
            return _course(book, name)
    return LessonAgenda(room.lesson)


@lru_cache(maxsize=64)
def interlude_agenda(interlude: Interlude) -> Agenda:
    return INTERLUDES[interlude.kind](interlude)


@lru_cache(maxsize=8)
def _quiz(paper: str) -> Agenda:
    return QuizAgenda(PAPER.parse(paper))


_course = lru_cache(maxsize=8)(CourseAgenda)
