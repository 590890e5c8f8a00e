"""From a lesson's id to its page."""

from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec

from karzar_widgets.blackboard.page import LessonPage
from karzar_widgets.lessons.catalogue import find_lesson, module_name
from karzar_widgets.ui.storage import Storage


def open_lesson(id: str, keys: Mapping[str, str], storage: Storage) -> LessonPage:
    """A lesson with stages of its own has a module in `topics/`, which names its `PAGE`."""
    lesson, own = find_lesson(id), f"{__package__}.topics.{module_name(id)}"
    page: type[LessonPage] = import_module(own).PAGE if find_spec(own) else LessonPage
    return page(lesson, keys, storage)
