"""What one learner has answered in a lesson, as the browser keeps it."""

import json

from karzar_widgets.ui.storage import Storage

VERSION = 1


class Record:
    """Maps a step's id to the text given there. It is read afresh each time, since another tab may write."""

    def __init__(self, storage: Storage, lesson_id: str) -> None:
        self._storage = storage
        self._key = f"lesson:{lesson_id}"

    def _read(self) -> dict[str, object]:
        try:
            saved = json.loads(self._storage.get(self._key) or "null")
        except (ValueError, RecursionError):
            return {}
        match saved:
            case {"version": version, "steps": dict(steps)} if version == VERSION:
                return steps
        return {}

    def get(self, step_id: str) -> str:
        text = self._read().get(step_id)
        return text if isinstance(text, str) else ""

    def set(self, step_id: str, text: str) -> None:
        self._storage.set(
            self._key, json.dumps({"version": VERSION, "steps": self._read() | {step_id: text}})
        )

    def clear(self) -> None:
        self._storage.set(self._key, None)
