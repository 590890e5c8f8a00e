"""What the lab needs of a game."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from karzar_widgets.games.position import Position
from karzar_widgets.kits.editor import Editor
from karzar_widgets.ui.storage import Storage


class GameLab(NamedTuple):
    editor: Callable[[Any, Storage], Editor[Any]]
    # The keys that a link may have beside the switches. The first is in every link that holds a position.
    keys: tuple[str, ...]
    # What the lab shows first.
    example: Mapping[str, str]
    # The second argument allows cards that have not been told. The rulings are left to the caller.
    read_keys: Callable[[Mapping[str, str], bool], Position]
    write_keys: Callable[[Any], dict[str, object]]
    # From a notebook's plain data to a position that can happen.
    read_data: Callable[[dict[str, Any]], Position]
    # Those that the editor's `take_place` reads.
    place_keys: tuple[str, ...] = ()
