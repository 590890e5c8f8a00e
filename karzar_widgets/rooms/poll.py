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

    def state(self, member: int | None = None) -> PollState:
        """The class's, or that of one member, who at their own pace may be further on."""
        shared = self._read("polls WHERE room = ?", self.room.id)
        if member is None:
            return shared
        furthest = max(shared, self._read("own_polls WHERE member = ?", member))
        return furthest._replace(revealed=True) if shared.revealed else furthest

    def _read(self, source: str, owner: int) -> PollState:
        found = self.room.database.rows(
            f"SELECT asking, revealed FROM {source} AND question = ?", owner, self.question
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
            if self.state(member) != PollState(asking, revealed=False):
                return False
            self.room.database.rows(
                "INSERT OR REPLACE INTO guesses VALUES (?, ?, ?, ?)", member, self.question, asking, guess
            )
            self.room.announce(member)
            return True

    def close_for(self, member: int, may_retry: bool = False) -> None:
        """At a member's own pace: their answer stands, and they get another asking or else the reveal."""
        with self.room.database.writing():
            asking = self.state(member).asking
            state = PollState(asking + 1) if may_retry and asking < MOST_ASKINGS else PollState(asking, True)
            self.room.database.rows(
                "INSERT OR REPLACE INTO own_polls VALUES (?, ?, ?, ?)", member, self.question, *state
            )
            self.room.announce(member)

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
