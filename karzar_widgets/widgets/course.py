"""A course as a widget of its own."""

from collections.abc import Mapping
from typing import Any

import traitlets

from karzar_widgets.api import DeckSource, deck_argument, in_persian
from karzar_widgets.courses.progress import Progress
from karzar_widgets.courses.syllabus import chapters, find_chapter
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.pages.learn.page import ContentsPage
from karzar_widgets.pages.learn.walks import ChapterWalk
from karzar_widgets.ui.page import Link, Page
from karzar_widgets.ui.storage import Storage
from karzar_widgets.ui.stored_deck import StorageWithDeck
from karzar_widgets.widgets.arguments import public_widget
from karzar_widgets.widgets.portable import Portable


@public_widget
class Course(Portable):
    """The chapters of `"karzar"` or `"naro"`. It opens on `chapter`, or else on the list of them all."""

    game = traitlets.Unicode(read_only=True)
    chapter = traitlets.Unicode(None, allow_none=True)
    answer = traitlets.Dict(None, allow_none=True, read_only=True)
    completed = traitlets.List(traitlets.Unicode(), read_only=True)

    def __init__(
        self, game: str = "karzar", *, chapter: str | None = None, deck: DeckSource | None = None
    ) -> None:
        storage = StorageWithDeck(deck_argument(deck))
        super().__init__(_page_of(game, chapter, storage), storage)
        self._show()

    def __repr__(self) -> str:
        return f"Course({self.game!r}, chapter={self.chapter!r})"

    @property
    def _open_chapter(self) -> str | None:
        return self._page.own.id if isinstance(self._page, ChapterWalk) else None

    @traitlets.validate("chapter")
    def _check_chapter(self, proposal: Mapping[str, Any]) -> Any:
        with in_persian():
            return proposal["value"] and find_chapter(self.game, proposal["value"]).id

    @traitlets.observe("chapter")
    def _follow_chapter(self, change: Mapping[str, Any]) -> None:
        if change["new"] != self._open_chapter:
            self._page = _page_of(self.game, change["new"], self._storage)
            self._show()

    def _copy_traits(self) -> None:
        book, progress = self._page.path.split("/")[2], Progress(self._storage)
        self.set_trait("game", book)
        self.chapter = self._open_chapter
        self.set_trait(
            "completed", [id for id, chapter in chapters(book).items() if progress.is_done(chapter)]
        )
        if answer := getattr(self._page, "last_answer", None):
            self.set_trait("answer", answer)


def _page_of(book: str, chapter: str | None, storage: Storage) -> Page:
    with in_persian():
        if not isinstance(book, str):
            raise Refusal("wrong_type", "game", given=book, wanted="text")
        if chapter is None:
            return ContentsPage(book, Progress(storage))
        return ChapterWalk(find_chapter(book, chapter), Link([], {}, storage))
