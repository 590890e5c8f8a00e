"""The teacher's page. It is for the whole class to see, so it too holds back what is not yet revealed."""

import math
import time
from functools import cached_property

from karzar_widgets.lessons.model import LessonStep
from karzar_widgets.pages.room.agenda import MATCH, PROGRESS
from karzar_widgets.pages.room.composer import Composer
from karzar_widgets.pages.room.door import fresh_route
from karzar_widgets.pages.room.invitation import Invitation
from karzar_widgets.pages.room.live import WORKING_MS, LivePage
from karzar_widgets.pages.room.results import results_csv
from karzar_widgets.pages.room.split.agenda import TABLES
from karzar_widgets.pages.room.split.teacher import Splitter
from karzar_widgets.pages.room.summary import Summary
from karzar_widgets.persian.typed import whole_number
from karzar_widgets.rooms import room as rooms
from karzar_widgets.rooms.poll import MOST_ASKINGS, Poll
from karzar_widgets.rooms.pool import MOST_TRIALS
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.files import data_link
from karzar_widgets.ui.page import Link

# At a question, a clicker's second press within this time is a slip of the thumb.
SLIP_SECONDS = 1
WARNING_MS = 10_000


class Projector(LivePage):
    template = "room/projector.html"
    is_projector = True
    most_members, most_trials, most_askings = rooms.MOST_MEMBERS, MOST_TRIALS, MOST_ASKINGS
    lifetime_hours = rooms.LIFETIME_HOURS

    def __init__(self, room: rooms.Room, key: str, link: Link) -> None:
        # The place at which the teacher has been told that answers are missing.
        self._warned_at = ""
        self._pressed = -math.inf
        self.composer = Composer(link.storage, lambda data: self.interludes.begin(key, "question", data))
        super().__init__(room, key, link)
        if self.split and self.step == TABLES:
            self.table_code = dict(enumerate(self.split.codes, 1)).get(
                whole_number(link.keys.get("table", "")) or 0
            )
        self._look_at_tables()
        self.invitation = Invitation(self.storage.address, room.code)
        self.fresh_route = fresh_route(room.lesson)

    @property
    def actors(self) -> tuple[object, ...]:
        return *super().actors, self.composer, self.splitter

    @cached_property
    def splitter(self) -> Splitter:
        return Splitter(self.room, self.key, self.planned)

    def read_room(self) -> None:
        super().read_room()
        self.splitter.take_up(self.split)
        if not (self.split and self.step == TABLES and self.table_code in self.split.codes):
            self.table_code = None

    def _look_at_tables(self) -> bool:
        return not self.table_code and self.splitter.look()

    def after_action(self) -> None:
        super().after_action()
        self._look_at_tables()

    @property
    def watch_ms(self) -> int:
        return WORKING_MS if self.splitter.is_behind else super().watch_ms

    def has_news(self, is_heard: bool) -> bool:
        return super().has_news(is_heard) | self._look_at_tables()

    def find_place(self) -> tuple[int, LessonStep]:
        return (self.class_place, PROGRESS) if self.is_own_pace else super().find_place()

    @property
    def _question_place(self) -> str:
        return f"{self.agenda.numbers[self.at]}.{self.poll_state.asking}.{self.poll_state.revealed:d}"

    @property
    def is_warned(self) -> bool:
        return self._warned_at == self._question_place

    @property
    def context(self) -> object:
        return super().context, self.is_warned, self.status.pairing, self.solo.unsolved and self.solo.context

    @property
    def is_hidden(self) -> bool:
        return bool(self.question) and not self.poll_state.revealed

    def untold_by(self, at: int) -> list[Poll]:
        """The predictions whose answers going to that step would reveal."""
        polls = (self.agenda.poll(self.room, step) for step in self.agenda.told_by(at))
        return [poll for poll in polls if not poll.state().revealed]

    @property
    def _reveals_here(self) -> bool:
        return self.is_hidden and self.agenda.reveals_at(self.at)

    @property
    def reveals_next(self) -> bool:
        return self._reveals_here or bool(self.untold_by(self.at + 1))

    @action
    def next(self) -> None:
        """The button says what it will reveal, so it hesitates only if nobody has answered."""
        self._advance(enough=1)

    @action
    def clicker(self) -> None:
        """A key has no label, so it hesitates unless everyone has answered."""
        if not self.question or time.monotonic() - self._pressed >= SLIP_SECONDS:
            self._advance(enough=max(1, len(self.room.members())))

    def _advance(self, enough: int) -> None:
        is_early = self.is_hidden and self.reveals_next and len(self.summary.askings()[-1]) < enough
        if is_early and not self.is_warned:
            self._warned_at = self._question_place
        elif self._reveals_here:
            self._warned_at = ""
            self.poll.reveal(self.key)
        elif self.solo.unsolved:
            self.solo.unsolved.show()
        else:
            self._go(self.at + 1)
        self._pressed = time.monotonic()

    @property
    def tick_ms(self) -> int | None:
        return WARNING_MS if self.is_warned else super().tick_ms

    def tick(self) -> None:
        self._warned_at = ""
        super().tick()

    @action
    def back(self) -> None:
        self._go(self.at - 1)

    @action
    def jump(self, at: int) -> None:
        self.dialog = None
        self._go(at)

    def _go(self, at: int) -> None:
        if self.interlude:
            self.interludes.end(self.key)
        elif 0 <= at < len(self.agenda.steps):
            self._warned_at = ""
            with self.room.driven_by(self.key):
                for poll in self.untold_by(at):
                    poll.reveal(self.key)
                self.room.go_to(self.key, self.agenda.numbers[at])
                if self.agenda.steps[at] == MATCH and not self.room.status().pairing:
                    self.pairs.pair_off(self.key)

    @action("pace", anytime=True, closes=True)
    def set_pace(self, own_pace: bool) -> None:
        self.roll.set_pace(self.key, own_pace, self.planned.numbers[: self.class_place])

    @action("names", anytime=True)
    def ask_names(self, asks: bool) -> None:
        self.roll.ask_names(self.key, asks)

    @action
    def ask_again(self) -> None:
        self.poll.ask_again(self.key)

    @action
    def pair_off(self) -> None:
        self.dialog = None
        self.pairs.pair_off(self.key)

    @action
    def hurry(self) -> None:
        self.pairs.hurry(self.key)

    @action(anytime=True)
    def delete(self) -> None:
        self.room.delete(self.key)

    @property
    def hours_left(self) -> int:
        return math.ceil((self.status.expires - time.time()) / 3600)

    @property
    def summary(self) -> Summary:
        return Summary(self)

    def results_link(self) -> str:
        return data_link(results_csv(self.room, self.planned), "text/csv")
