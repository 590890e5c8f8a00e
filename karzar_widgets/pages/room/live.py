"""What the projector and a phone have in common: each shows the room's step, and watches for news."""

from urllib.parse import urlencode

from markupsafe import Markup, escape

from karzar_widgets.lessons.model import LessonStep
from karzar_widgets.pages.room.agenda import Agenda, ClassQuestion, Stage
from karzar_widgets.pages.room.agendas import agenda_of, interlude_agenda
from karzar_widgets.pages.room.lesson_agenda import LessonAgenda
from karzar_widgets.pages.room.notes import Notes
from karzar_widgets.pages.room.split.agenda import Split, SplitAgenda
from karzar_widgets.rooms.interludes import Interludes
from karzar_widgets.rooms.pairs import Pairs
from karzar_widgets.rooms.poll import Poll, PollState
from karzar_widgets.rooms.pool import Pool
from karzar_widgets.rooms.roll import Roll
from karzar_widgets.rooms.room import Room
from karzar_widgets.ui.page import Link, Page
from karzar_widgets.ui.rendering import render

WATCH_MS = 400
# Between two slices of long work, which leaves the kernel time for its other tabs.
WORKING_MS = 50
# What a phone tells the room, as its guess, when it has done a step of the working.
SOLVED = "solved"


class LivePage(Page):
    """`agenda` is the room's own, which is `planned`, or else that of the interlude that is running."""

    is_projector: bool
    agenda: Agenda
    at: int
    step: LessonStep
    # That of the class's table which this browser shows in the step's place.
    table_code: str | None = None

    def __init__(self, room: Room, key: str, link: Link) -> None:
        self.room, self.key, self.storage = room, key, link.storage
        self.planned = agenda_of(room)
        self.title = self.planned.title
        self.pool, self.roll, self.interludes = Pool(room), Roll(room), Interludes(room)
        self.member: int | None = None
        self._shown: object = None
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
    def taught(self) -> LessonAgenda:
        """For the steps that only a lesson has."""
        assert isinstance(self.planned, LessonAgenda)
        return self.planned

    @property
    def split(self) -> Split | None:
        return self.agenda.split if isinstance(self.agenda, SplitAgenda) else None

    @property
    def question(self) -> ClassQuestion | None:
        return self.agenda.question(self.step)

    @property
    def poll(self) -> Poll:
        return self.agenda.poll(self.room, self.step)

    @property
    def pairs(self) -> Pairs:
        return Pairs(self.room, self.taught.duel)

    @property
    def context(self) -> object:
        return self.agenda.numbers[self.at], self.step, self.poll_state, self.is_own_pace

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
        self.manner, self.interlude = self.roll.manner(), self.interludes.running()
        self.class_place = self.planned.place_of(self.status.step)
        # Everyone waits in the lobby, and everyone takes part in an interlude.
        self.is_own_pace = self.manner.own_pace and self.class_place > 0 and not self.interlude
        self.agenda = interlude_agenda(self.interlude) if self.interlude else self.planned
        self.at, self.step = self.find_place()
        if (shown := (self.interlude, self.at, self.step)) != self._shown:
            self._shown, self.dialog, self.problem = shown, None, None
            self.solo = self.agenda.page_at(self.step, {}, self._notes, self.is_projector)
            self._usual_keys = self.solo.link_keys()
            if keys := self._keys:
                # A reload keeps the sliders, if the class is still on that step.
                self._keys, self.solo = (
                    {},
                    self.agenda.page_at(self.step, keys, self._notes, self.is_projector),
                )
        self.poll_state = self.poll.state(self.member) if self.question else PollState()
        if isinstance(self.solo, Stage):
            self.solo.follow(self.own_answer(), self.poll_state.revealed)

    def find_place(self) -> tuple[int, LessonStep]:
        at = 0 if self.interlude else self.class_place
        return at, self.agenda.steps[at]

    @property
    def planned_at(self) -> int:
        """The place in the room's own agenda, to which an interlude returns."""
        return self.class_place if self.interlude else self.at

    def own_answer(self) -> str:
        return ""

    def verbatim(self, text: str) -> Markup:
        """What someone has typed, in a form that the retelling with balloons passes by."""
        return Markup(escape(text).encode("ascii", "xmlcharrefreplace").decode())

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
        return (self.planned if self.split else self.agenda).retell(html)
