"""What a lesson's own page records while it runs in a room, such as a student's plan."""

from karzar_widgets.ui.storage import Storage

NAME = "room-notes"


class Notes(Storage):
    """One value for the latest room, kept apart from what the student has done in the lessons alone."""

    def __init__(self, browser: Storage, code: str) -> None:
        super().__init__()
        self._browser, self._code = browser, code

    def get(self, key: str) -> str | None:
        owner, _, text = (self._browser.get(NAME) or "").partition(" ")
        return text if owner == f"{self._code}/{key}" else None

    def set(self, key: str, text: str | None) -> None:
        self._browser.set(NAME, text and f"{self._code}/{key} {text}")
