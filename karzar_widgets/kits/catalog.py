"""Every game's kit, by the game's id."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from jinja2 import FileSystemLoader

from karzar_widgets.content.games import GAME_TEXTS, read_games
from karzar_widgets.content.rulebook import rulebook
from karzar_widgets.content.wording import text_file
from karzar_widgets.games import catalog
from karzar_widgets.kits.kit import Kit
from karzar_widgets.persian.names import NAMES
from karzar_widgets.ui.rendering import SHARED_TEMPLATES

if TYPE_CHECKING:
    from karzar_widgets.logs.judge import LogCodec

# Named and not imported, so that a screen loads only the game that it shows.
SHIPPED = {
    "karzar": "karzar_widgets.kits.karzar.kit:KarzarKit",
    "karzar-two": "karzar_widgets.kits.karzar_two.kit:TwoKit",
    "naro-sheriff": "karzar_widgets.kits.naro.kit:NaroKit",
    "naro-box": "karzar_widgets.kits.naro.kit:NaroKit",
}
KITS: dict[str, Kit] = {}


def kit_of(game: object) -> Kit:
    """Refuses a game that nobody has registered."""
    rules = catalog.find_game(game)
    if rules.game not in KITS:
        KITS[rules.game] = resolve_name(SHIPPED[rules.game])(rules)
    return KITS[rules.game]


@contextmanager
def registered(kit: Kit, folder: Path, codec: "LogCodec") -> Iterator[None]:
    """Adds a game from outside the package to every layer, until the block ends.

    `folder` is laid out like `content/`, and also holds `names.toml` and `templates/`.
    """
    from karzar_widgets.logs.judge import CODECS

    game = kit.game
    additions: list[tuple[dict[str, Any], Mapping[str, Any]]] = [
        (catalog.GAMES, {game: kit.rules}),
        (CODECS, {game: codec}),
        (NAMES, text_file("names", folder)),
        (GAME_TEXTS, read_games(folder)),
        (SHARED_TEMPLATES, {game: FileSystemLoader(folder / "templates")}),
        (KITS, {game: kit}),
    ]
    if taken := [key for table, rows in additions for key in rows if key in table]:
        raise ValueError(f"The name {taken[0]!r} is already in use")
    for table, rows in additions:
        table.update(rows)
    rulebook.cache_clear()
    try:
        yield
    finally:
        for table, rows in additions:
            for key in rows:
                del table[key]
        rulebook.cache_clear()
