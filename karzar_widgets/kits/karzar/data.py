"""From plain Python data to a position of Karzar that can happen."""

from typing import Any

from karzar_widgets.games.karzar.position import KarzarPosition
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.judge import judge

LOG_KEYS = ("game", "format", "names", "rulings")
FIRST_BATTLE = ("karzars", 0, "battles", 0)


def read_data(data: dict[str, Any]) -> KarzarPosition:
    """Takes a table log, one karzar, or one battle."""
    if "karzars" in data:
        return _read_log(data)
    head = {key: data.pop(key) for key in LOG_KEYS if key in data}
    is_bare = "battles" not in data
    try:
        return _read_log(head | {"karzars": [{"battles": [data]} if is_bare else data]})
    except Refusal as refusal:
        # The place is named as it was written.
        wrapping = FIRST_BATTLE if is_bare else FIRST_BATTLE[:2]
        if refusal.path[: len(wrapping)] == wrapping:
            refusal.path = refusal.path[len(wrapping) :]
        raise


def _read_log(log: dict[str, Any]) -> KarzarPosition:
    position = judge(log).position
    assert isinstance(position, KarzarPosition)
    if not position.karzars:
        raise Refusal("nothing_to_show", "karzars")
    if not position.battles:
        raise Refusal("lab_won_has_no_cards", "karzars", len(position.karzars) - 1, "won")
    return position
