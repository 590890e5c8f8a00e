"""A screen learns of a game from its kit and its words. `lint-imports` checks the imports."""

import re

import pytest

from karzar_widgets.content.games import GAME_TEXTS
from karzar_widgets.content.rulebook import find_book
from karzar_widgets.persian.names import NAMES
from karzar_widgets.ui.rendering import PACKAGE

BOOKS = {text.book for text in GAME_TEXTS.values()}
WORDS = [
    *BOOKS,
    *(NAMES[book] for book in BOOKS),
    *(text.tag for text in GAME_TEXTS.values() if text.tag),
    *(rule for book in BOOKS for rule in find_book(book).entries),
]
# The package and its command share the first game's name.
GAME = re.compile(rf"(?:{'|'.join(WORDS)})(?!_widgets| serve)", re.IGNORECASE)


@pytest.mark.parametrize("folder", ["pages", "playing", "quizzes", "stepper", "walk"])
def test_no_screen_names_a_game_or_one_of_its_rules(folder):
    files = [file for file in (PACKAGE / folder).rglob("*") if file.suffix in (".py", ".html")]
    assert files
    assert [
        f"{file.relative_to(PACKAGE)}:{number}: {found[0]}"
        for file in files
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1)
        if (found := GAME.search(line))
    ] == []
