"""The routes under `/quiz`, which show the quiz that this browser keeps."""

from karzar_widgets.games.checks import whole_number
from karzar_widgets.pages.quiz.desk import DeskPage
from karzar_widgets.pages.quiz.taking import TakingPage
from karzar_widgets.quizzes.paper import MOST_QUESTIONS
from karzar_widgets.quizzes.stored import paper_slot
from karzar_widgets.ui.page import Link, Page


def open_page(link: Link) -> Page | None:
    if link.parts not in ([], ["take"], ["sheet"]):
        return None
    paper = paper_slot(link.storage).load()
    if not (link.parts and paper and paper.questions):
        return DeskPage(link.storage)
    # The quiz may have become shorter since the link was made.
    at = min(whole_number("at", link.keys.get("at", "0"), 0, MOST_QUESTIONS), len(paper.questions))
    return TakingPage(paper, link.storage, at, shows_sheet=link.parts == ["sheet"])
