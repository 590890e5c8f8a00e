from karzar_widgets.content.problems import explain
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.page import Page


class ProblemPage(Page):
    """Without a refusal, the fault is ours."""

    template = "problem/page.html"

    def __init__(self, route: str, refusal: Refusal | None = None) -> None:
        self.wants_reopening = False
        self.asked = route
        self.cause = explain(refusal) if refusal else None
        self.needs_deck = bool(refusal and refusal.code == "deck_not_here")

    @property
    def route(self) -> str:
        return self.asked

    @action
    def reopen(self) -> None:
        self.wants_reopening = True
