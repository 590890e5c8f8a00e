"""The secret by which the server knows one browser again, as a teacher or as a member."""

import re
import secrets

from karzar_widgets.ui.slot import Data, Format, Slot
from karzar_widgets.ui.storage import Storage

NAME = "room-key"


def _read(data: Data) -> str:
    if not re.fullmatch("[0-9a-f]{32}", data["key"]):
        raise ValueError("not a key")
    return str(data["key"])


# Version 1 was the text `1:KEY`.
FORMAT = Format(
    2,
    _read,
    lambda key: {"key": key},
    from_plain_text=lambda text: {"format": 1, "key": text.removeprefix("1:")},
)


def stored_key(storage: Storage) -> str | None:
    return Slot(storage, NAME, FORMAT).load()


def keep_key(storage: Storage, key: str | None = None) -> str:
    """The browser's key. If it has none, it is given `key`, or else a new one."""
    if (kept := stored_key(storage)) is None:
        kept = key or secrets.token_hex(16)
        Slot(storage, NAME, FORMAT).save(kept)
    return kept
