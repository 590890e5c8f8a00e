"""What a lesson's own page records while it runs in a room, such as a student's plan."""

from typing import NamedTuple

from karzar_widgets.ui.slot import Data, Format, Slot
from karzar_widgets.ui.storage import Storage


class Noted(NamedTuple):
    room: str
    texts: dict[str, str]


def _read(data: Data) -> Noted:
    return Noted(data["room"], {key: text for key, text in data["texts"].items() if isinstance(text, str)})


def _from_version_1(stored: str) -> Data:
    """It was the text `CODE/KEY TEXT`."""
    owner, text = stored.split(" ", 1)
    room, key = owner.split("/", 1)
    return {"format": 1, "room": room, "texts": {key: text}}


FORMAT = Format(2, _read, Noted._asdict, from_plain_text=_from_version_1)


class Notes(Storage):
    """Those of the latest room, kept apart from what the student has done in the lessons alone."""

    def __init__(self, browser: Storage, code: str) -> None:
        super().__init__()
        self._slot, self._code = Slot(browser, "room-notes", FORMAT), code

    def _texts(self) -> dict[str, str]:
        noted = self._slot.load()
        return noted.texts if noted and noted.room == self._code else {}

    def get(self, key: str) -> str | None:
        return self._texts().get(key)

    def set(self, key: str, text: str | None) -> None:
        texts = self._texts() | {key: text}
        self._slot.save(Noted(self._code, {name: kept for name, kept in texts.items() if kept is not None}))
