"""One question put to a room, once or twice, and the guesses that it drew."""

from typing import NamedTuple

from karzar_widgets.rooms.room import Room

MOST_ASKINGS = 2


class PollState(NamedTuple):
    asking: int = 1
    revealed: bool = False


class Poll(NamedTuple):
    room: Room
    question: int

    def state(self) -> PollState:
        found = self.room.database.rows(
            "SELECT asking, revealed FROM polls WHERE room = ? AND question = ?", self.room.id, self.question
        )
        return PollState(found[0][0], bool(found[0][1])) if found else PollState()

    def guesses(self, asking: int) -> dict[int, str]:
        """By member."""
        return dict(
            self.room.database.rows(
                "SELECT member, guess FROM guesses JOIN members ON members.id = member"
                " WHERE room = ? AND question = ? AND asking = ? ORDER BY member",
                *(self.room.id, self.question, asking),
            )
        )

    def guess_of(self, member: int, asking: int) -> str:
        query = "SELECT guess FROM guesses WHERE member = ? AND question = ? AND asking = ?"
        return self.room.database.value(query, member, self.question, asking) or ""

    def guess(self, member: int, asking: int, guess: str) -> bool:
        """A member may think again until the reveal. Returns whether the guess came in time."""
        with self.room.database.writing():
            if self.state() != PollState(asking, revealed=False):
                return False
            self.room.database.rows(
                "INSERT OR REPLACE INTO guesses VALUES (?, ?, ?, ?)", member, self.question, asking, guess
            )
            self.room.announce(member)
            return True

    def reveal(self, key: str) -> None:
        with self.room.driven_by(key):
            self._set(self.state()._replace(revealed=True))

    def ask_again(self, key: str) -> None:
        """An asking that nobody answered is opened again, and not used up."""
        with self.room.driven_by(key):
            asking = self.state().asking
            if not self.guesses(asking):
                self._set(PollState(asking))
            elif asking < MOST_ASKINGS:
                self._set(PollState(asking + 1))

    def _set(self, state: PollState) -> None:
        self.room.database.rows(
            "INSERT OR REPLACE INTO polls VALUES (?, ?, ?, ?)", self.room.id, self.question, *state
        )
