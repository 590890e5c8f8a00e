"""The lines of a traceback that the user wrote, without ours and the libraries'."""

import linecache
import os
import sysconfig
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import cast

from karzar_widgets.games.refusal import Refusal

# A file, a line's number and a function. Plain data, so that it can leave a worker process.
Place = tuple[str, int, str]
LONGEST_ERROR = 300
MOST_PLACES = 8


def own_places(error: BaseException) -> list[Place]:
    folders = (Path(__file__).parents[1], sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"))
    others = ("<frozen", *(f"{folder}{os.sep}" for folder in folders))
    places = [
        (frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    return [place for place in places if not place[0].startswith(others)][-MOST_PLACES:]


def quoted_lines(places: Sequence[Place]) -> str:
    """As Python prints them."""
    frames = [(_short(file), line, name, linecache.getline(file, line)) for file, line, name in places]
    return "".join(traceback.format_list(frames)).rstrip("\n")


def bot_lines(refusal: Refusal) -> str:
    """Where a user's bot raised an error. Empty for any other refusal."""
    return quoted_lines(cast("list[Place]", refusal.facts.get("places", [])))


def in_a_line(error: BaseException) -> str:
    place = "".join(f" ({Path(_short(file)).name}:{line})" for file, line, _ in own_places(error)[-1:])
    return f"{type(error).__name__}: {error}"[:LONGEST_ERROR] + place


def _short(file: str) -> str:
    """A kernel names each cell by a long number, which its author has never seen."""
    return "cell" if Path(file).parent.name.startswith("ipykernel_") else file
