"""One thing that the browser keeps, and the one policy for reading and writing it."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Generic, TypeVar

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.ui.storage import Storage

Value = TypeVar("Value")
Data = dict[str, Any]


@dataclass(frozen=True)
class Format(Generic[Value]):
    """How a value is stored: as a JSON object that names its version."""

    version: int
    # Anyone may have edited the data. For what it cannot take, this raises a `Refusal` that says why,
    # or simply the ValueError, TypeError, LookupError or AttributeError that it runs into.
    read: Callable[[Data], Value]
    write: Callable[[Value], Data]
    # Each takes data from that version to the next. A version with none is read as it is.
    migrations: Mapping[int, Callable[[Data], Data]] = field(default_factory=dict)
    version_key: str = "format"
    # For a released value that was not a JSON object: the data that its text stands for.
    from_plain_text: Callable[[str], Data] | None = None

    def parse(self, text: str) -> Value:
        try:
            data = self._data(text)
            version = data[self.version_key]
            if type(version) is not int or version < 1:
                raise Refusal("stored_unreadable")
            if version > self.version:
                raise Refusal("stored_newer")
            for older in range(version, self.version):
                data = self.migrations[older](data) if older in self.migrations else data
            return self.read(data)
        except Refusal:
            raise
        except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError):
            raise Refusal("stored_unreadable") from None

    def text(self, value: Value) -> str:
        data = {self.version_key: self.version} | self.write(value)
        return json.dumps(data, ensure_ascii=False, separators=(",", ":"))

    def is_newer(self, text: str) -> bool:
        try:
            return bool(self._data(text)[self.version_key] > self.version)
        except (ValueError, TypeError, LookupError, RecursionError):
            return False

    def _data(self, text: str) -> Any:
        if self.from_plain_text and not text.startswith("{"):
            return self.from_plain_text(text)
        return json.loads(text)


class Slot(Generic[Value]):
    """Nothing that is stored is ever lost to a save.

    What cannot be read is first set aside, under `KEY-kept-N`. What a newer release wrote stays where it is,
    and this release keeps its own value beside it, under `KEY-vN`.
    """

    def __init__(self, storage: Storage, key: str, format: Format[Value]) -> None:
        self.storage = storage
        self.format = format
        self._first_key = key
        self._seen = self.text
        # The text that this slot last saved, which need not be read again before the next save.
        self._readable: str | None = None
        # Why the last `load` found nothing that it could use.
        self.refusal: Refusal | None = None

    @property
    def key(self) -> str:
        text = self.storage.get(self._first_key)
        is_taken = text is not None and self.format.is_newer(text)
        return f"{self._first_key}-v{self.format.version}" if is_taken else self._first_key

    @property
    def text(self) -> str | None:
        return self.storage.get(self.key)

    @property
    def found(self) -> str | None:
        """The text that `load` tries: this release's own, or else a newer one's."""
        own = self.text
        return self.storage.get(self._first_key) if own is None else own

    @property
    def is_stale(self) -> bool:
        """Whether someone else, such as another tab, has written since this slot last loaded or saved."""
        return self.text != self._seen

    def load(self) -> Value | None:
        self._seen, self.refusal = self.text, None
        text = self.found
        try:
            return None if text is None else self.format.parse(text)
        except Refusal as refusal:
            self.refusal = refusal
            return None

    def save(self, value: Value) -> None:
        self._replace(self.format.text(value))

    def clear(self) -> None:
        self._replace(None)

    def set_aside(self) -> None:
        """Keeps a copy of the stored text, for a page that saves over data that it read in part."""
        if (text := self.text) is not None:
            spares = (f"{self._first_key}-kept-{nth}" for nth in count(1))
            self.storage.set(next(key for key in spares if self.storage.get(key) in (None, text)), text)

    def discard(self) -> None:
        """Deletes whatever is there, readable or not. Only for a user who has asked for just that."""
        self.storage.set(self.key if self.text is not None else self._first_key, None)
        self._seen, self.refusal = self.text, None

    def _replace(self, text: str | None) -> None:
        old = self.text
        if old is not None and old not in (text, self._readable):
            try:
                self.format.parse(old)
            except Refusal:
                self.set_aside()
        self.storage.set(self.key, text)
        self._seen, self._readable, self.refusal = text, text, None
