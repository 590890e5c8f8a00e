"""Files on their way to and from the browser."""

from base64 import b64decode, b64encode
from typing import NamedTuple

from karzar_widgets.games.refusal import Refusal

LONGEST_NAME = 120


class Upload(NamedTuple):
    name: str
    data: bytes


def upload(value: str) -> Upload:
    """What a file input sends. The bridge stops one byte past the limit, so readers still refuse it."""
    encoded, colon, name = value.partition(":")
    try:
        if colon:
            return Upload(name[:LONGEST_NAME], b64decode(encoded, validate=True))
    except ValueError:
        pass
    raise Refusal("unreadable_file")


def data_link(content: bytes | str, mime: str) -> str:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return f"data:{mime};base64,{b64encode(data).decode()}"
