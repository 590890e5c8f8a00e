"""What a learner has solved, and where they were in each course, in the browser's storage."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from karzar_widgets.courses.syllabus import BOOKS, CourseChapter
from karzar_widgets.ui.slot import Data, Format, Slot
from karzar_widgets.ui.storage import Storage

LONGEST_TITLE = 60


class Bookmark(NamedTuple):
    route: str
    title: str

    @property
    def book(self) -> str | None:
        path = self.route.partition("?")[0]
        return next((book for book in BOOKS if f"{path}/".startswith(f"/learn/{book}/")), None)


class QuizMarks(NamedTuple):
    seed: int
    # For each chapter asked about so far, whether the first answer was right.
    marks: dict[str, bool]


@dataclass
class ProgressRecord:
    # One for each course, the latest first.
    bookmarks: list[Bookmark] = field(default_factory=list)
    solved: dict[str, set[str]] = field(default_factory=dict)
    quizzes: dict[str, QuizMarks] = field(default_factory=dict)


def _read(data: Data) -> ProgressRecord:
    marks = [Bookmark(str(each["route"]), str(each["title"])[:LONGEST_TITLE]) for each in data["bookmarks"]]
    return ProgressRecord(
        [mark for mark in marks if mark.book][: len(BOOKS)],
        {name: set(map(str, ids)) for name, ids in data["solved"].items()},
        {book: QuizMarks(quiz["seed"], {**quiz["marks"]}) for book, quiz in data["quizzes"].items()},
    )


def _write(record: ProgressRecord) -> Data:
    return {
        "bookmarks": [mark._asdict() for mark in record.bookmarks],
        "solved": {name: sorted(ids) for name, ids in record.solved.items()},
        "quizzes": {book: quiz._asdict() for book, quiz in record.quizzes.items()},
    }


def _list_the_one_bookmark(data: Data) -> Data:
    return data | {"bookmarks": [data["last"]] if data["last"] else []}


FORMAT = Format(2, _read, _write, {1: _list_the_one_bookmark})


class Progress:
    """Loads afresh for every change, so that two tabs add to each other's progress."""

    def __init__(self, storage: Storage) -> None:
        self._slot = Slot(storage, "progress", FORMAT)

    @property
    def trouble(self) -> str | None:
        self._slot.load()
        return "unreadable" if self._slot.refusal else None if self._slot.storage.works else "blocked"

    @property
    def bookmarks(self) -> list[Bookmark]:
        return self._record().bookmarks

    def solved(self, chapter: CourseChapter) -> list[str]:
        marked = self._record().solved.get(_name(chapter), ())
        return [exercise for exercise in chapter.exercises if exercise in marked]

    def is_done(self, chapter: CourseChapter) -> bool:
        return self.solved(chapter) == chapter.exercises

    def quiz_marks(self, book: str, seed: int) -> dict[str, bool]:
        quiz = self._record().quizzes.get(book)
        return quiz.marks if quiz and quiz.seed == seed else {}

    def weak_chapters(self, book: str) -> list[str]:
        quiz = self._record().quizzes.get(book)
        return [id for id, right in quiz.marks.items() if not right] if quiz else []

    def visit(self, place: Bookmark) -> None:
        with self._changing() as record:
            record.bookmarks = [place, *(mark for mark in record.bookmarks if mark.book != place.book)]

    def solve(self, chapter: CourseChapter, exercise: str) -> None:
        with self._changing() as record:
            record.solved.setdefault(_name(chapter), set()).add(exercise)

    def mark_quiz(self, book: str, seed: int, chapter: str, right: bool) -> None:
        with self._changing() as record:
            record.quizzes[book] = QuizMarks(seed, {chapter: right} | self.quiz_marks(book, seed))

    def reset_chapter(self, chapter: CourseChapter) -> None:
        with self._changing() as record:
            record.solved.pop(_name(chapter), None)

    def reset_book(self, book: str) -> None:
        with self._changing() as record:
            record.solved = {
                name: ids for name, ids in record.solved.items() if not name.startswith(f"{book}/")
            }
            record.quizzes.pop(book, None)
            record.bookmarks = [mark for mark in record.bookmarks if mark.book != book]

    def _record(self) -> ProgressRecord:
        return self._slot.load() or ProgressRecord()

    @contextmanager
    def _changing(self) -> Iterator[ProgressRecord]:
        record = self._record()
        yield record
        self._slot.save(record)


def _name(chapter: CourseChapter) -> str:
    return f"{chapter.book}/{chapter.id}"
