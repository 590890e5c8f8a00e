"""`FILE.py:FUNCTION` among the bots of `karzar simulate`."""

import runpy
from pathlib import Path

from karzar_widgets.bots.own import OwnBot
from karzar_widgets.bots.own_lines import in_a_line
from karzar_widgets.games.refusal import Refusal


def read_bots(names: str) -> list[str]:
    return [_from_file(name) if ".py" in name else name for name in map(str.strip, names.split(","))]


def _from_file(entry: str) -> OwnBot:
    """This runs the file."""
    path, _, name = entry.rpartition(":")
    try:
        if not path.endswith(".py"):
            raise ValueError("write it as FILE.py:FUNCTION")
        function = runpy.run_path(path).get(name)
        if not callable(function):
            raise LookupError(f"the file has no function named {name}")
    except (Exception, SystemExit) as error:
        raise Refusal("bot_file", "bots", given=entry, error=in_a_line(error)) from None
    return OwnBot(function, f"{Path(path).name}:{name}")
