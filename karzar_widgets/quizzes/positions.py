"""A question's `position`: a line in the courses' notation, or a link to the lab."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import parse_qsl

from karzar_widgets.content.wording import text_file
from karzar_widgets.courses.syllabus import Script
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.kits.editor import Editor
from karzar_widgets.kits.links import lab_games, lab_of, read_link
from karzar_widgets.persian.typed import plain
from karzar_widgets.stepper.page import PLACE_KEYS
from karzar_widgets.ui.storage import Storage

LAB = "/lab/"


def position_keys(text: str, games: Sequence[str]) -> Script:
    """What a script needs to play it. A line that could be of several `games` is known by its words."""
    if LAB in text:
        position = _lab_editor(text).position_so_far
        return {"position": text, "built": position, "game": position.game}
    line, words = plain(text).replace("؟", "?").replace("؛", ";"), text_file("quiz")["words"]
    return {
        "position": line,
        "game": next((game for game in games if game in words and words[game] in line), games[-1]),
    }


def _lab_editor(link: str) -> Editor[Any]:
    book, _, query = link.partition(LAB)[2].partition("?")
    if not (games := lab_games(book)):
        raise Refusal("quiz_bad_position", given=link)
    keys = dict(parse_qsl(query, keep_blank_values=True))
    places = (*PLACE_KEYS, *lab_of(games[0]).place_keys)
    position = read_link(book, {key: text for key, text in keys.items() if key not in places})
    editor = lab_of(position.game).editor(position, Storage())
    if editor.refusal:
        raise editor.refusal
    editor.take_place(keys)
    return editor
