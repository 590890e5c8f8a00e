"""The tables as the projector follows them. It knows of each only what an onlooker does."""

import time
from collections import deque
from typing import NamedTuple

from karzar_widgets.games.scores import GameEnded
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.pages.room.split.agenda import Split
from karzar_widgets.pages.room.table.page import ROLL_CALL_SECONDS
from karzar_widgets.rooms.room import Room
from karzar_widgets.rooms.table import Table
from karzar_widgets.sittings.shared import SharedGame
from karzar_widgets.sittings.sitting import SLICE_SECONDS
from karzar_widgets.stories.story import Place, place_of


class Standing(NamedTuple):
    name: str
    total: int
    is_bot: bool
    is_absent: bool
    is_awaited: bool
    has_won: bool


class Glance(NamedTuple):
    place: Place
    is_over: bool
    # The leader first.
    standings: list[Standing]
    is_held_up: bool
    watchers: int


class Followed:
    def __init__(self, room: Room, code: str) -> None:
        self._table = Table(Room(room.database, code))
        self._showing: object = None
        self._stamp: object = None
        self._read_at = 0.0
        self.glance: Glance | None = None
        # The turn in which the teacher found it held up, until a bot has moved.
        self._hurried: object = None
        self._is_working = False

    @property
    def is_behind(self) -> bool:
        if self._hurried or self._is_working or time.monotonic() - self._read_at > ROLL_CALL_SECONDS:
            return True
        return self._table.room.stamp() != self._stamp

    @property
    def _turn(self) -> object:
        return self._game.id, len(self._shared.steps), len(self._shared.sitting.played)

    def hurry(self) -> None:
        self._hurried = self._turn if self.glance and self.glance.is_held_up else None

    def follow(self) -> None:
        self._read()
        if self._hurried == self._turn:
            for sitter in self._sitters.values():
                if not (sitter.is_present or sitter.is_stood_in):
                    self._table.stand_in(self._game, sitter.member, True)
            self._read()
            # If only the absent held it up, those who are still choosing keep their move.
            self._shared.work(hurries=self._glance().is_held_up)
        elif self._is_working:
            self._shared.work()
        self._hurried, self._is_working = None, self._shared.is_ahead
        if not self._is_working:
            self.glance = self._glance()

    def _read(self) -> None:
        table = self._table
        self._stamp, self._read_at = table.room.stamp(), time.monotonic()
        self._game = game = table.game()
        if (game.id, game.dealt) != self._showing:
            self._showing = game.id, game.dealt
            self._shared = SharedGame(table, game, kit_of(game.plan.game).customs)
        self._sitters = table.sitters(game)
        self._shared.stood_in = [seat for seat, sitter in self._sitters.items() if sitter.is_stood_in]
        self._shared.catch_up()

    def _glance(self) -> Glance:
        shared, sitters = self._shared, self._sitters
        event, view = step = shared.steps[-1]
        names, waiting = shared.sitting.names, shared.waiting
        totals = kit_of(self._game.plan.game).totals(view) or [0] * len(names)
        winners = event.winners if isinstance(event, GameEnded) else ()
        present = [seat for seat, sitter in sitters.items() if sitter.is_present]
        standings = [
            Standing(
                name,
                total,
                is_bot=seat not in sitters or seat in shared.stood_in,
                is_absent=seat in sitters and seat not in present,
                is_awaited=seat in waiting,
                has_won=seat in winners,
            )
            for seat, (name, total) in enumerate(zip(names, totals, strict=True))
        ]
        standings.sort(key=lambda each: (not each.has_won, -each.total))
        # While all who are there are still choosing, only someone who has gone holds the others up.
        is_held_up = bool(waiting and present) and set(waiting) != set(present) - set(shared.stood_in)
        return Glance(
            place_of(step), shared.is_over, standings, is_held_up, len(self._table.watchers(self._game))
        )


class Board:
    """It reads the tables in turn, for one slice of time at each look."""

    def __init__(self, room: Room, split: Split) -> None:
        self.split, self.text = split, kit_of(split.game).text
        self._tables = [Followed(room, code) for code in split.codes]
        self._queue = deque(self._tables)
        self.is_behind = True

    @property
    def glances(self) -> list[Glance | None]:
        """None for a table that has not been read yet."""
        return [table.glance for table in self._tables]

    @property
    def finished(self) -> int:
        return sum(glance.is_over for glance in self.glances if glance)

    @property
    def is_held_up(self) -> bool:
        return any(glance.is_held_up for glance in self.glances if glance)

    def hurry(self) -> None:
        for table in self._tables:
            table.hurry()

    def look(self) -> bool:
        """Whether anything that it shows has changed."""
        before, deadline = self.glances, time.perf_counter() + SLICE_SECONDS
        for _ in self._tables:
            self._queue.rotate(-1)
            if (table := self._queue[-1]).is_behind:
                table.follow()
            if is_late := time.perf_counter() > deadline:
                break
        self.is_behind = is_late
        return self.glances != before
