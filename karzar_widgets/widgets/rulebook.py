"""A rulebook as a widget of its own."""

from collections.abc import Mapping
from typing import Any

import traitlets

from karzar_widgets.api import in_persian
from karzar_widgets.content.rulebook import find_book
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.pages.rules.page import BookPage
from karzar_widgets.widgets.arguments import public_widget
from karzar_widgets.widgets.screen import Screen

SETTABLE = ("game", "query", "rule")


@public_widget
class Rulebook(Screen):
    """The searchable rules of `"karzar"` or `"naro"`, each with an example that plays.

    Every argument is also a trait that can be set, observed and linked; docs/api.md has them all.
    """

    game = traitlets.Unicode()
    query = traitlets.Unicode()
    rule = traitlets.Unicode(None, allow_none=True)
    hits = traitlets.List(traitlets.Unicode(), read_only=True)

    _page: BookPage

    def __init__(self, game: str = "karzar", *, query: str = "", rule: str | None = None) -> None:
        super().__init__(_checked_page(game, query, rule))
        self._show()

    def __repr__(self) -> str:
        return f"Rulebook({self.game!r})"

    @traitlets.validate(*SETTABLE)
    def _check(self, proposal: Mapping[str, Any]) -> Any:
        self._page_with(proposal["trait"].name, proposal["value"])
        return proposal["value"]

    @traitlets.observe(*SETTABLE)
    def _follow_trait(self, change: Mapping[str, Any]) -> None:
        if change["new"] != self._page_traits()[change["name"]]:
            self._page = self._page_with(change["name"], change["new"])
            self._show()

    def _page_with(self, name: str, value: Any) -> BookPage:
        """Setting one trait clears the others, but for the game."""
        return _checked_page(**{"game": self._page.book.id, name: value})

    def _page_traits(self) -> dict[str, Any]:
        page = self._page
        return {"game": page.book.id, "query": page.question, "rule": page.opened and page.opened.id}

    def _copy_traits(self) -> None:
        values = self._page_traits() | {"hits": [entry.id for entry in self._page.hits(of_both_books=False)]}
        with self.hold_trait_notifications():
            for name, value in values.items():
                self.set_trait(name, value)


def _checked_page(game: object, query: object = "", rule: object = None) -> BookPage:
    with in_persian():
        if not isinstance(query, str):
            raise Refusal("question_not_text", "query", given=query)
        return BookPage(find_book(game), query, None if rule is None else str(rule))
