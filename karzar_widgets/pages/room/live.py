"""What the projector and a phone have in common: each shows the room's step, and watches for news."""

from urllib.parse import urlencode

from karzar_widgets.pages.lessons.model import Step
from karzar_widgets.pages.room.agenda import Agenda, Question
from karzar_widgets.pages.room.notes import Notes
from karzar_widgets.rooms.pairs import Pairs
from karzar_widgets.rooms.poll import Poll, PollState
from karzar_widgets.rooms.pool import Pool
from karzar_widgets.rooms.room import Room
from karzar_widgets.ui.page import Link, Page
from karzar_widgets.ui.rendering import render

WATCH_MS = 400
# The lesson's own page would leave the room's step, or answer for the class.
NOT_PASSED_ON = {"next", "back", "jump", "restart", "projector", "balloons", "guess", "pick"}


class LivePage(Page):
    is_projector: bool
    dialogs: tuple[str, ...]

    def __init__(self, room: Room, key: str, link: Link) -> None:
        self.room, self.key, self.storage = room, key, link.storage
        self.agenda = Agenda(room.lesson)
        self.pool = Pool(room)
        self.member: int | None = None
        self.trouble = self.dialog = ""
        self.at = -1
        self.is_pausing = False
        self._keys, self._notes = link.keys, Notes(link.storage, room.code)
        self.refresh()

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
    def step(self) -> Step:
        return self.agenda.steps[self.at]

    @property
    def question(self) -> Question | None:
        return self.agenda.question(self.step)

    @property
    def poll(self) -> Poll:
        return self.agenda.poll(self.room, self.step)

    @property
    def pairs(self) -> Pairs:
        return Pairs(self.room, self.agenda.duel)

    def refresh(self) -> None:
        # The stamp comes first, so that a change made while we read is news at the next look.
        self._stamp = self.room.stamp(self.member)
        self.status = self.room.status()
        if (at := min(self.status.step, len(self.agenda.steps) - 1)) != self.at:
            self.at, self.dialog = at, ""
            self.solo = self.agenda.page_at(self.step, {}, self._notes, self.is_projector)
            self._usual_keys = self.solo.link_keys()
            if keys := self._keys:
                # A reload keeps the sliders, if the class is still on that step.
                self._keys, self.solo = (
                    {},
                    self.agenda.page_at(self.step, keys, self._notes, self.is_projector),
                )
        self.state = self.poll.state() if self.question else PollState()

    @property
    def watch_ms(self) -> int:
        return WATCH_MS

    @property
    def tick_ms(self) -> int | None:
        return self.solo.tick_ms

    def has_news(self, is_heard: bool) -> bool:
        if self.room.stamp(self.member) == self._stamp:
            return False
        self.trouble = ""
        self.refresh()
        return True

    def act(self, action: str, value: str) -> None:
        self.trouble = ""
        if hasattr(self, "on_" + action.replace("-", "_")):
            super().act(action, value)
        elif action not in NOT_PASSED_ON and not self.question and self.step == self.solo.step:
            self.solo.act(action, value)
        self.refresh()

    def on_open(self, dialog: str) -> None:
        self.dialog = dialog if dialog in self.dialogs else ""

    def on_close(self, _: str) -> None:
        self.dialog = ""

    def render(self, uid: str, in_app: bool, back: str | None = None) -> str:
        html = render(self.template, live=self, page=self.solo, uid=uid, in_app=in_app, back=back)
        return self.agenda.showing.retell(html)
