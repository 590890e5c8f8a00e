"""What the projector and a phone have in common: each shows the room's step, and watches for news."""

from urllib.parse import urlencode

from karzar_widgets.lessons.model import LessonStep
from karzar_widgets.pages.room.agenda import Agenda, ClassQuestion
from karzar_widgets.pages.room.notes import Notes
from karzar_widgets.rooms.pairs import Pairs
from karzar_widgets.rooms.poll import Poll, PollState
from karzar_widgets.rooms.pool import Pool
from karzar_widgets.rooms.room import Room
from karzar_widgets.ui.page import Link, Page
from karzar_widgets.ui.rendering import render

WATCH_MS = 400
# What a phone tells the room, as its guess, when it has done a step of the working.
SOLVED = "solved"


class LivePage(Page):
    is_projector: bool

    def __init__(self, room: Room, key: str, link: Link) -> None:
        self.room, self.key, self.storage = room, key, link.storage
        self.agenda = Agenda(room.lesson)
        self.pool = Pool(room)
        self.member: int | None = None
        self.at = -1
        self._keys, self._notes = link.keys, Notes(link.storage, room.code)
        self.read_room()

    @property
    def styles(self) -> tuple[str, ...]:
        return (*self.solo.styles, "room")

    @property
    def route(self) -> str:
        keys = self.solo.link_keys()
        return f"/room/{self.room.code}" + (
            "" if keys == self._usual_keys else f"?{urlencode(keys, safe='/,')}"
        )

    @property
    def step(self) -> LessonStep:
        return self.agenda.steps[self.at]

    @property
    def question(self) -> ClassQuestion | None:
        return self.agenda.question(self.step)

    @property
    def poll(self) -> Poll:
        return self.agenda.poll(self.room, self.step)

    @property
    def pairs(self) -> Pairs:
        return Pairs(self.room, self.agenda.duel)

    @property
    def context(self) -> object:
        return self.at, self.poll_state

    @property
    def actors(self) -> tuple[object, ...]:
        return self, *self.solo.actors

    def refresh(self) -> None:
        self.read_room()

    def after_action(self) -> None:
        self.read_room()

    def read_room(self) -> None:
        # The stamp comes first, so that a change made while we read is news at the next look.
        self._stamp = self.room.stamp(self.member)
        self.status = self.room.status()
        if (at := self.agenda.place_of(self.status.step)) != self.at:
            self.at, self.dialog, self.problem = at, None, None
            self.solo = self.agenda.page_at(self.step, {}, self._notes, self.is_projector)
            self._usual_keys = self.solo.link_keys()
            if keys := self._keys:
                # A reload keeps the sliders, if the class is still on that step.
                self._keys, self.solo = (
                    {},
                    self.agenda.page_at(self.step, keys, self._notes, self.is_projector),
                )
        self.poll_state = self.poll.state() if self.question else PollState()

    @property
    def watch_ms(self) -> int:
        return WATCH_MS

    @property
    def tick_ms(self) -> int | None:
        return self.solo.tick_ms

    def tick(self) -> None:
        self.solo.tick()

    def has_news(self, is_heard: bool) -> bool:
        if self.room.stamp(self.member) == self._stamp:
            return False
        self.read_room()
        return True

    def render(self, uid: str, in_app: bool, back: str | None = None) -> str:
        html = render(self.template, live=self, page=self.solo, uid=uid, in_app=in_app, back=back)
        return self.agenda.showing.retell(html)
