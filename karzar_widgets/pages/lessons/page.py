"""`#/lessons`, `#/lessons/ID`, and a lesson's handouts."""

from collections.abc import Mapping

from karzar_widgets.pages.lessons.catalogue import lesson_ids, topic
from karzar_widgets.pages.lessons.handouts import HANDOUTS, HandoutPage
from karzar_widgets.pages.lessons.links import Showing
from karzar_widgets.pages.lessons.record import Record
from karzar_widgets.pages.lessons.screen import LessonScreen
from karzar_widgets.pages.lessons.solo import LessonPage
from karzar_widgets.ui.page import Link, Page
from karzar_widgets.ui.storage import Storage


class LessonList(LessonScreen):
    template = "lessons/page.html"

    def __init__(self, link: Link) -> None:
        self.showing = Showing.read(link.keys)
        self.storage = link.storage
        self.ids = lesson_ids()

    @property
    def route(self) -> str:
        return self.showing.route()

    def is_done(self, id: str) -> bool:
        return bool(Record(self.storage, id).get("end"))


def open_lesson(id: str, keys: Mapping[str, str], storage: Storage) -> LessonPage:
    module = topic(id)
    page: LessonPage = getattr(module, "PAGE", LessonPage)(module.LESSON, keys, storage)
    return page


def open_page(link: Link) -> Page | None:
    match link.parts:
        case []:
            return LessonList(link)
        case [id]:
            return open_lesson(id, link.keys, link.storage)
        case [id, kind] if kind in HANDOUTS:
            return HandoutPage(topic(id).LESSON, kind, link.keys)
    return None
