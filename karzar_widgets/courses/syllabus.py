"""The courses as `content/courses/` writes them."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from karzar_widgets.content.games import editions
from karzar_widgets.content.wording import FOLDER, text_file
from karzar_widgets.games.refusal import Refusal

# One screen of a chapter or a path: an idea (`say`) or an exercise (`ask`).
Script = dict[str, Any]


class Syllabus(NamedTuple):
    """One course. books.toml explains the fields."""

    id: str
    name: str
    medal: str
    paths: Mapping[str, str]
    aside: Sequence[str] = ()
    which: str = ""
    cards: Mapping[str, Sequence[str]] = {}

    @property
    def rule_sets(self) -> dict[str, str]:
        """Their names, if the learner must choose between them."""
        return dict(editions(self.id)) if len(self.paths) > 1 else {}

    @property
    def game(self) -> str:
        return next(iter(self.paths.values()))


BOOKS = {id: Syllabus(id, **fields) for id, fields in text_file("courses/books").items()}


class CourseChapter(NamedTuple):
    book: str
    id: str
    number: int
    title: str
    emblem: str
    game: str
    screens: list[Script]
    practice: list[Script]
    # The id of the probability lesson that grows out of this chapter.
    lesson: str | None

    @property
    def route(self) -> str:
        return f"/learn/{self.book}/{self.id}"

    @property
    def exercises(self) -> list[str]:
        return [screen["id"] for screen in self.screens if "ask" in screen]


def _completed(script: Script, **defaults: str) -> Script:
    """An exercise is its task's keys with its own laid over them."""
    task = text_file("courses/tasks")["tasks"].get(script.get("task"), {})
    return {**defaults, **task, **script}


@cache
def chapters(book: str) -> dict[str, CourseChapter]:
    if book not in BOOKS:
        raise Refusal("unknown_game", "game", given=book, known=list(BOOKS))
    found = {}
    for number, file in enumerate(sorted((FOLDER / "courses" / book).glob("*.toml")), 1):
        data, id = text_file(f"courses/{book}/{file.stem}"), file.stem.partition("-")[2]
        screens, practice = (
            [_completed(script, game=data["game"], chapter=id) for script in data[key]]
            for key in ("screens", "practice")
        )
        found[id] = CourseChapter(
            book,
            id,
            number,
            data["title"],
            data["emblem"],
            data["game"],
            screens,
            practice,
            data.get("lesson"),
        )
    return found


def find_chapter(book: str, id: object) -> CourseChapter:
    if not isinstance(id, str) or id not in chapters(book):
        raise Refusal("unknown_chapter", "chapter", given=id, known=list(chapters(book)))
    return chapters(book)[id]


def path_screens(book: str, game: str) -> list[Script]:
    """A ten-minute path borrows a chapter's screen as `use = "chapter/id"`."""

    def resolve(script: Script) -> Script:
        if "use" not in script:
            return _completed(script, game=game)
        chapter, _, id = script["use"].partition("/")
        return next(screen for screen in chapters(book)[chapter].screens if screen.get("id") == id)

    return [resolve(script) for script in text_file(f"courses/path-{game}")["screens"]]
