"""A course's list of chapters, and the routes under it."""

from karzar_widgets.courses.progress import Progress
from karzar_widgets.courses.syllabus import BOOKS, CourseChapter, Syllabus, chapters, find_chapter
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.pages.learn.walk import CourseWalk
from karzar_widgets.pages.learn.walks import ChapterWalk, PathWalk, PracticeWalk, QuizWalk
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.page import Link, Page


def open_page(link: Link) -> Page | None:
    match link.parts:
        case [book]:
            return ContentsPage(book, Progress(link.storage))
        case [book, *rest] if book in BOOKS and "/".join(rest) in BOOKS[book].paths:
            return PathWalk(book, "/".join(rest), link)
        case [book, "quick"] if book in BOOKS:
            return WhichCardsPage(BOOKS[book])
        case [book, "quiz"]:
            return QuizWalk(book, link)
        case [book, chapter]:
            return ChapterWalk(find_chapter(book, chapter), link)
        case [book, chapter, "practice"]:
            return PracticeWalk(find_chapter(book, chapter), link)
    return None


class WhichCardsPage(Page):
    template = "learn/which_cards.html"
    styles = CourseWalk.styles

    def __init__(self, syllabus: Syllabus) -> None:
        self.syllabus = syllabus
        self.kit = kit_of(syllabus.game)

    @property
    def route(self) -> str:
        return f"/learn/{self.syllabus.id}/quick"


class ContentsPage(Page):
    template = "learn/contents.html"
    styles = CourseWalk.styles

    def __init__(self, book: str, progress: Progress) -> None:
        self.book = book
        self.chapters = list(chapters(book).values())
        self.syllabus, self.others = BOOKS[book], [each for each in BOOKS.values() if each.id != book]
        self.progress = progress

    @property
    def route(self) -> str:
        return f"/learn/{self.book}"

    @property
    def done(self) -> list[CourseChapter]:
        return [chapter for chapter in self.chapters if self.progress.is_done(chapter)]

    @property
    def up_next(self) -> CourseChapter | None:
        return next((chapter for chapter in self.chapters if not self.progress.is_done(chapter)), None)

    @action(anytime=True)
    def ask_reset(self, what: str) -> None:
        """`what` is "all" or a chapter's id."""
        self.dialog = what

    @action
    def reset(self, what: str) -> None:
        if what == "all":
            self.progress.reset_book(self.book)
        else:
            self.progress.reset_chapter(chapters(self.book)[what])
        self.dialog = None
