"""Each rule's one entry: its standing and its wording."""

from functools import cache
from typing import NamedTuple

from karzar_widgets.content.wording import text_file

FILES = ("karzar", "karzar-two", "naro-sheriff", "naro-box")


class Entry(NamedTuple):
    id: str
    title: str
    standing: str
    text: str

    @property
    def route(self) -> str:
        book = "karzar" if self.id.startswith(("karzar-", "two-")) else "naro"
        return f"/rules/{book}?rule={self.id}"

    @property
    def source(self) -> dict[str, str]:
        """The `label` on the chip, and what it `means`."""
        source: dict[str, str] = text_file("standings")[self.standing]
        return source


@cache
def rulebook() -> dict[str, Entry]:
    return {
        id: Entry(id, entry["title"], entry["standing"], entry["text"])
        for name in FILES
        for id, entry in text_file(f"rules/{name}").items()
    }
