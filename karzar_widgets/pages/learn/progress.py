"""What a learner has solved, and where they were, in the browser's storage."""

import json
from typing import Any, NamedTuple

from karzar_widgets.pages.learn.syllabus import Chapter
from karzar_widgets.ui.storage import Storage

KEY = "progress"
FORMAT = 1
LONGEST = 50_000


class Bookmark(NamedTuple):
    route: str
    title: str


class Progress:
    """Reads the storage afresh for every change, so that two tabs add to each other's progress."""

    def __init__(self, storage: Storage) -> None:
        self.storage = storage

    @property
    def trouble(self) -> str | None:
        """Unreadable data is left as it is, and nothing is saved over it until the learner resets."""
        return "unreadable" if self._read() is None else None if self.storage.works else "blocked"

    @property
    def bookmark(self) -> Bookmark | None:
        match self._data()["last"]:
            case {"route": str(route), "title": str(title)} if route.startswith("/learn/"):
                return Bookmark(route, title[:60])
        return None

    def solved(self, chapter: Chapter) -> list[str]:
        marked = self._data()["solved"].get(_name(chapter), [])
        return [exercise for exercise in chapter.exercises if exercise in marked]

    def is_done(self, chapter: Chapter) -> bool:
        return self.solved(chapter) == chapter.exercises

    def quiz_marks(self, book: str, seed: int) -> dict[str, bool]:
        """For each chapter asked about so far, whether the first answer was right."""
        quiz = self._data()["quizzes"].get(book, {})
        return dict(quiz["marks"]) if quiz.get("seed") == seed else {}

    def weak_chapters(self, book: str) -> list[str]:
        return [
            id for id, right in self._data()["quizzes"].get(book, {}).get("marks", {}).items() if not right
        ]

    def visit(self, place: Bookmark) -> None:
        self._write(self._data() | {"last": place._asdict()})

    def solve(self, chapter: Chapter, exercise: str) -> None:
        data = self._data()
        data["solved"][_name(chapter)] = sorted({*data["solved"].get(_name(chapter), []), exercise})
        self._write(data)

    def mark_quiz(self, book: str, seed: int, chapter: str, right: bool) -> None:
        data = self._data()
        data["quizzes"][book] = {"seed": seed, "marks": {chapter: right} | self.quiz_marks(book, seed)}
        self._write(data)

    def reset_chapter(self, chapter: Chapter) -> None:
        data = self._data()
        data["solved"].pop(_name(chapter), None)
        self._write(data)

    def reset_book(self, book: str) -> None:
        data = self._data()
        data["solved"] = {
            name: ids for name, ids in data["solved"].items() if not name.startswith(f"{book}/")
        }
        data["quizzes"].pop(book, None)
        if (place := self.bookmark) and place.route.startswith(f"/learn/{book}"):
            data["last"] = {}
        self.storage.set(KEY, json.dumps(data))

    def _data(self) -> dict[str, Any]:
        return self._read() or _fresh()

    def _write(self, data: dict[str, Any]) -> None:
        if self._read() is not None:
            self.storage.set(KEY, json.dumps(data))

    def _read(self) -> dict[str, Any] | None:
        text = self.storage.get(KEY)
        if text is None:
            return _fresh()
        try:
            data = json.loads(text[:LONGEST])
        except (ValueError, RecursionError):
            return None
        match data:
            case {"format": int(version), "last": dict(), "solved": dict(solved), "quizzes": dict(quizzes)}:
                lists = all(
                    isinstance(ids, list) and all(isinstance(id, str) for id in ids)
                    for ids in solved.values()
                )
                marks = all(
                    isinstance(quiz, dict) and isinstance(quiz.get("marks"), dict)
                    for quiz in quizzes.values()
                )
                return dict(data) if version == FORMAT and lists and marks else None
        return None


def _fresh() -> dict[str, Any]:
    return {"format": FORMAT, "last": {}, "solved": {}, "quizzes": {}}


def _name(chapter: Chapter) -> str:
    return f"{chapter.book}/{chapter.id}"
