"""`#/lessons`, `#/lessons/ID`, and a lesson's handouts."""

from karzar_widgets.blackboard.opening import open_lesson
from karzar_widgets.blackboard.record import LessonRecord
from karzar_widgets.blackboard.screen import LessonScreen
from karzar_widgets.lessons.catalogue import ORDER, find_lesson
from karzar_widgets.lessons.links import Showing
from karzar_widgets.pages.lessons.handouts import HANDOUTS, HandoutPage
from karzar_widgets.ui.page import Link, Page


class LessonList(LessonScreen):
    template = "lessons/page.html"
    styles = ("blackboard", "lessons")

    def __init__(self, link: Link) -> None:
        self.showing = Showing.read(link.keys)
        self.storage = link.storage
        self.ids = ORDER

    @property
    def route(self) -> str:
        return self.showing.route()

    def is_done(self, id: str) -> bool:
        return bool(LessonRecord(self.storage, id).get("end"))


def open_page(link: Link) -> Page | None:
    match link.parts:
        case []:
            return LessonList(link)
        case [id]:
            return open_lesson(id, link.keys, link.storage)
        case [id, kind] if kind in HANDOUTS:
            return HandoutPage(find_lesson(id), kind, link.keys)
    return None
