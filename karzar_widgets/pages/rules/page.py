"""A rulebook's entries."""

from karzar_widgets.content.rulebook import rulebook
from karzar_widgets.pages.page import Link, Page


def open_page(link: Link) -> Page | None:
    return BookPage(link.parts[0], link.keys.get("rule")) if link.parts in (["karzar"], ["naro"]) else None


class BookPage(Page):
    template = "rules/page.html"

    def __init__(self, book: str, rule: str | None) -> None:
        self.book = book
        self.entries = [entry for entry in rulebook().values() if entry.route.startswith(f"/rules/{book}")]
        self.opened = next((entry for entry in self.entries if entry.id == rule), None)

    @property
    def route(self) -> str:
        return self.opened.route if self.opened else f"/rules/{self.book}"
