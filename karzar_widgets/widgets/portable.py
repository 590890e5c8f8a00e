"""A widget that can leave its kernel as a single file."""

from os import PathLike
from pathlib import Path

from karzar_widgets.api import in_persian
from karzar_widgets.export.embed import Embed, embed
from karzar_widgets.export.page import page_html
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.ui.stored_deck import given_deck
from karzar_widgets.widgets.screen import Screen


class Portable(Screen):
    """Its page must be of a kind that export/embed.py can record."""

    def to_html(self) -> str:
        """A whole HTML document that opens where the widget now is, and needs no Python and no network."""
        with in_persian():
            return page_html(self._embed())

    def write_html(self, path: str | PathLike[str]) -> None:
        """Writes `to_html()` to a file."""
        with in_persian():
            if not isinstance(path, str | PathLike):
                raise Refusal("not_a_path", "path")
        Path(path).write_text(self.to_html(), encoding="utf-8")

    def _embed(self) -> Embed:
        return embed(self._page, given_deck(self._storage), self._session.uid)
