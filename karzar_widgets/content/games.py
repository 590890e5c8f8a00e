"""Each game's words, and the files that hold the rest of them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from karzar_widgets.content.wording import FOLDER, text_file


class GameText(NamedTuple):
    # It holds `games.toml`, `narration/` and `rules/GAME.toml`.
    folder: Path
    # The editions of one game share a rulebook.
    book: str
    # The first word of its rules' ids.
    prefix: str
    # Its name beside the book's other editions.
    edition: str
    narration: Sequence[str]
    # On the charts: what is scored as one, what is counted, and the names of a score's parts.
    period: str
    unit: str
    sources: Mapping[str, str]
    in_money: bool = False
    # Marks its rules in the book.
    tag: str = ""

    def file(self, name: str) -> dict[str, Any]:
        return text_file(name, self.folder)


def read_games(folder: Path) -> dict[str, GameText]:
    return {game: GameText(folder, **words) for game, words in text_file("games", folder).items()}


GAME_TEXTS = read_games(FOLDER)


def editions(book: str) -> list[tuple[str, str]]:
    """Each one's id and name. The first is the one that opens when only the book is named."""
    return [(game, text.edition) for game, text in GAME_TEXTS.items() if text.book == book]
