"""One browser's membership of a room, and the proof that its page is in view."""

import time
from collections.abc import Callable

from karzar_widgets.pages.room.key import keep_key, stored_key
from karzar_widgets.rooms.room import Room
from karzar_widgets.ui.storage import Storage

ATTEND_SECONDS = 3


class Attendance:
    def __init__(
        self, room: Room, storage: Storage, join: Callable[[str], int], attend: Callable[[int], None]
    ) -> None:
        self._room, self._storage, self._join, self._attend = room, storage, join, attend
        self._attended = 0.0
        is_known = stored_key(storage) is not None
        self.key = keep_key(storage)
        # A new key is first written in the browser, or a reload at this moment would count twice.
        self.member = join(self.key) if is_known else None

    def stay(self) -> None:
        """Runs whenever the browser shows that the page is in view. A new browser joins at the first time."""
        key = keep_key(self._storage, self.key)
        if key != self.key and self.member is not None:
            self.member = self._room.rejoin(self.member, key)
        self.key = key
        if self.member is None:
            self.member = self._join(key)
        elif time.time() - self._attended > ATTEND_SECONDS:
            self._attended = time.time()
            self._attend(self.member)
