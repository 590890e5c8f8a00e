"""The kernel's copy of what the browser keeps for the app."""

from collections.abc import Mapping

LONGEST_VALUE = 1_000_000
MOST_KEYS = 100


class Storage:
    """Its values are text that anyone may have edited: pages read and write them through a `Slot`.

    In a notebook nothing reaches the browser, so that widgets share nothing and the kernel alone remembers.
    """

    def __init__(self) -> None:
        self._values: dict[str, str] = {}
        self._changes: dict[str, str | None] = {}
        # False while the browser refuses to read or to write.
        self.works = True
        # Where the browser found the app, without the route.
        self.address = ""

    def keys(self, prefix: str) -> list[str]:
        return sorted(key for key in self._values if key.startswith(prefix))

    def get(self, key: str) -> str | None:
        return self._values.get(key)

    def set(self, key: str, text: str | None) -> None:
        """`None` deletes. The browser writes it before it shows the next frame."""
        if text != self.get(key):
            self.mirror({key: text})
            self._changes[key] = text

    def mirror(self, stored: Mapping[str, object]) -> None:
        for key, text in stored.items():
            if not isinstance(text, str):
                self._values.pop(key, None)
            elif key in self._values or len(self._values) < MOST_KEYS:
                self._values[key] = text[:LONGEST_VALUE]

    def take_changes(self) -> dict[str, str | None]:
        changes, self._changes = self._changes, {}
        return changes
