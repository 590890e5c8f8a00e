"""A table in one browser. It shows the lobby, the game or its replay, and watches for the others' moves."""

import time
from contextlib import suppress

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.pages.room.holder import Holder
from karzar_widgets.pages.room.key import keep_key
from karzar_widgets.pages.room.table.company import Company, InClass
from karzar_widgets.pages.room.table.game import TableGamePage
from karzar_widgets.pages.room.table.lobby import Lobby
from karzar_widgets.persian.names import CAST
from karzar_widgets.playing.replay import ReplayPage
from karzar_widgets.rooms.database import shared_database
from karzar_widgets.rooms.table import Table
from karzar_widgets.sittings.hosting import plan_of
from karzar_widgets.sittings.setup import Setup
from karzar_widgets.ui.page import Link
from karzar_widgets.ui.stored_deck import own_deck

WATCH_MS = 100
WORKING_MS = 5
# Nobody announces an absence, so presence is read this often.
ROLL_CALL_SECONDS = 2
# The tab that made the last move plays the bots. If it has not done so by then, any other does.
TAKE_OVER_SECONDS = 1.5


def open_table(link: Link) -> Table:
    """From the link that Play's set-up writes."""
    database, keys = shared_database(), dict(link.keys)
    deck = own_deck(link.storage) if keys.pop("deck", None) == "own" else None
    names = [keys.pop(f"name-{seat}", "") for seat in range(1, len(CAST) + 1)]
    setup = Setup.from_link(keys)
    for seat, name in enumerate(names):
        setup = setup.with_typed_name(seat, name)
    return Table.open(database, keep_key(link.storage), plan_of(setup, deck))


class TablePage(Holder):
    def __init__(self, table: Table, link: Link, in_class: InClass | None = None) -> None:
        self._room = table.room
        self.company = Company(table, link.storage, in_class)
        self._game: TableGamePage | None = None
        # The game that is shown, whether it has started, this browser's seat in it, and who plays each seat.
        self._showing: tuple[int, bool, int | None, object] | None = None
        self._drawn: object = None
        self._read_at = self._work_at = 0.0
        self._read()
        if self._game and link.parts[1:] == ["replay"] and self._game.shared.is_over:
            back = self._game.route
            self.shown = ReplayPage(self._game.shared.sitting, link.keys, self._game.replay_path, back)
        elif self._game:
            # A link with a bad step still leads to the game.
            with suppress(Refusal):
                self._game.take_place(link.keys)

    def _read(self) -> None:
        # The stamp comes first, so that a change made while we read is news at the next look.
        self._stamp, self._read_at = self._room.stamp(), time.monotonic()
        company = self.company
        company.read()
        has_started = company.game.dealt is not None
        players = company.game.dealt and company.game.dealt.seats
        showing = company.game.id, has_started, company.seat if has_started else None, players
        if showing != self._showing:
            # Only a game that begins before one's eyes is told from its first step.
            is_fresh = self._showing is not None and self._showing[:2] != showing[:2]
            left, self._game = self._game, TableGamePage(company, is_fresh) if has_started else None
            if left and self._game and not is_fresh:
                # A latecomer has taken a bot's seat.
                self._game.table.tell_from(left.table.at)
            self.shown, self._showing = self._game or Lobby(company), showing
        if self._game:
            self._game.catch_up()
        if not self._is_due:
            self._work_at = 0
        elif not self._work_at:
            self._work_at = time.monotonic() + TAKE_OVER_SECONDS

    @property
    def _is_due(self) -> bool:
        return self._game is not None and self._game.shared.is_due

    def _work(self) -> None:
        assert self._game
        # A write that fails is not tried again at once.
        self._work_at = time.monotonic() + TAKE_OVER_SECONDS
        self._game.shared.work()
        self._work_at = time.monotonic()
        self._read()

    def refresh(self) -> None:
        self.company.me.stay()
        self._read()

    def after_action(self) -> None:
        self._read()
        if self._is_due:
            self._work()

    @property
    def tick_ms(self) -> int | None:
        """Any request makes a new browser join, and a tick is the first."""
        return 1 if self.company.me.member is None and not self.problem else super().tick_ms

    @property
    def watch_ms(self) -> int:
        return WORKING_MS if 0 < self._work_at <= time.monotonic() else WATCH_MS

    def has_news(self, is_heard: bool) -> bool:
        """Only what this page shows is news, so no frame tells of a secret."""
        if is_heard:
            self.company.me.stay()
        if self._room.stamp() != self._stamp or time.monotonic() - self._read_at > ROLL_CALL_SECONDS:
            self._read()
        if 0 < self._work_at <= time.monotonic():
            self._work()
        return not self._is_due and self.shown.state != self._drawn

    def render(self, uid: str, in_app: bool, back: str | None = None) -> str:
        self._drawn = self.shown.state
        return super().render(uid, in_app, back)
