"""A position as it is stored: the keys of a lab's link, which hold even what cannot happen."""

from typing import Any

from karzar_widgets.games.position import Position
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.kits.links import book_of, lab_of, read_link, write_link


def write_part(position: Position) -> dict[str, str]:
    return {key: str(value) for key, value in write_link(position).items()}


def read_part(game: str, stored: object) -> Any:
    keys = stored if isinstance(stored, dict) else {}
    # Without its cards a link would open the lab's own example.
    if lab_of(game).keys[0] in keys and all(isinstance(value, str) for value in keys.values()):
        position = read_link(book_of(game), keys, allows_untold=True)
        if position.game == game:
            return position
    raise Refusal("stored_unreadable")
