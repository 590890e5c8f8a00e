"""The secret by which the server knows one browser again, as a teacher or as a member."""

import re
import secrets

from karzar_widgets.ui.storage import Storage

NAME = "room-key"
VERSION = "1"
STORED = re.compile(rf"{VERSION}:([0-9a-f]{{32}})")


def stored_key(storage: Storage) -> str | None:
    found = STORED.fullmatch(storage.get(NAME) or "")
    return found[1] if found else None


def keep_key(storage: Storage, key: str | None = None) -> str:
    """The browser's key. If it has none, it is given `key`, or else a new one."""
    kept = stored_key(storage) or key or secrets.token_hex(16)
    storage.set(NAME, f"{VERSION}:{kept}")
    return kept
