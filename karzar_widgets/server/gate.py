"""The few messages that a visitor may send to a kernel. Each is rebuilt, so nothing else rides along."""

import json
import re
from typing import Any, NamedTuple

from karzar_widgets.server.borrowed import unframe

LARGEST_MESSAGE = 8 * 2**20
LONGEST_ID = 100
CONTROL_COMM = "jupyter.widget.control"
# The channel, the header, the parent's header, the metadata and the content, and then the end.
OFFSETS = (6).to_bytes(8, "little")
# Long texts, but little else: megabytes of brackets would take seconds to parse.
FEW_TOKENS = re.compile(r'(?:[^"]|"(?:[^"\\]++|\\.)*+"){0,4000}+')


class Message(NamedTuple):
    kind: str
    content: dict[str, Any]
    id: str = ""
    session: str = ""

    @property
    def is_ping(self) -> bool:
        return "ping" in self.content.get("data", {}).get("content", {})

    @property
    def is_from_hidden_tab(self) -> bool:
        return self.content.get("data", {}).get("content", {}).get("hidden") is True


def admit(raw: str | bytes) -> Message | None:
    """Text is in Jupyter's older framing, and bytes in its newer."""
    try:
        message = _parse(raw) if isinstance(raw, str) else _unpack(raw)
    except (ValueError, RecursionError):
        return None
    match message:
        case {"header": {"msg_type": str(kind), "msg_id": str(id)} as header, "content": dict(content)}:
            allowed = _allowed(kind, content) if message.get("channel", "shell") == "shell" else None
            session = header.get("session")
            if allowed is not None and _is_id(id):
                return Message(kind, allowed, id, session if _is_id(session) else "")
    return None


def _parse(text: str) -> Any:
    if not FEW_TOKENS.fullmatch(text):
        raise ValueError("too intricate")
    return json.loads(text)


def _unpack(raw: bytes) -> Any:
    if not raw.startswith(OFFSETS):
        raise ValueError("not five parts")
    channel, (header, _, _, content) = unframe(raw)
    return {"channel": channel, "header": _parse(header.decode()), "content": _parse(content.decode())}


def _allowed(kind: str, content: dict[str, Any]) -> dict[str, Any] | None:
    if kind in ("kernel_info_request", "comm_info_request"):
        return {}
    comm = content.get("comm_id")
    if not _is_id(comm):
        return None
    match kind, content.get("data"):
        case "comm_open", _ if content.get("target_name") == CONTROL_COMM:
            return {"comm_id": comm, "target_name": CONTROL_COMM, "data": {}}
        case "comm_msg", {"method": "request_state" | "request_states" as method}:
            return {"comm_id": comm, "data": {"method": method}}
        case "comm_msg", {"method": "custom", "content": dict(request)} if _is_plain(request, depth=2):
            return {"comm_id": comm, "data": {"method": "custom", "content": request}}
    return None


def _is_id(value: object) -> bool:
    return isinstance(value, str) and value.isascii() and len(value) <= LONGEST_ID


def _is_plain(value: object, depth: int) -> bool:
    if isinstance(value, dict):
        return depth > 0 and all(_is_plain(each, depth - 1) for each in value.values())
    return value is None or isinstance(value, str) or (isinstance(value, int) and abs(value) < 2**53)
