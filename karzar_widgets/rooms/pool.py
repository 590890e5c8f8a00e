"""The trials that a room's phones have dealt."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from karzar_widgets.rooms.room import Room

MOST_TRIALS = 500


class Pooled(NamedTuple):
    by_member: dict[int, list[float]]
    # In the order of their arrival.
    together: list[float]


class Pool(NamedTuple):
    room: Room

    def add(self, member: int, start: int, outcomes: Sequence[float]) -> None:
        """`start` is how many the phone had shown, so two tabs never add the same trials."""
        kept = list(outcomes[: max(0, MOST_TRIALS - start)])
        with self.room.database.writing():
            if kept and start == len(self.of(member)):
                self.room.database.rows(
                    "INSERT INTO deals (member, start, outcomes) VALUES (?, ?, ?)",
                    *(member, start, json.dumps(kept)),
                )
                self.room.announce(member)

    def of(self, member: int) -> list[float]:
        deals = self.room.database.rows("SELECT outcomes FROM deals WHERE member = ? ORDER BY start", member)
        return [outcome for (outcomes,) in deals for outcome in json.loads(outcomes)]

    def pooled(self) -> Pooled:
        pooled = Pooled({}, [])
        for member, written in self.room.database.rows(
            "SELECT member, outcomes FROM deals JOIN members ON members.id = member"
            " WHERE room = ? ORDER BY deals.id",
            self.room.id,
        ):
            outcomes = json.loads(written)
            pooled.by_member.setdefault(member, []).extend(outcomes)
            pooled.together.extend(outcomes)
        return pooled
