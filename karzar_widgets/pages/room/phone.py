"""A student's page. It follows the teacher's step, and is given no answer before the reveal."""

import time

from karzar_widgets.games.chance import Stream
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.lessons.model import Guess, LessonStep, Trial
from karzar_widgets.odds.duel import Role
from karzar_widgets.pages.room.agenda import MATCH
from karzar_widgets.pages.room.key import keep_key, stored_key
from karzar_widgets.pages.room.live import SOLVED, LivePage
from karzar_widgets.rooms.pairs import Pair, role_of
from karzar_widgets.rooms.poll import MOST_ASKINGS, Poll
from karzar_widgets.rooms.pool import MOST_TRIALS
from karzar_widgets.rooms.room import Room
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.page import Link

HANDFULS = (1, 10, 100)
ATTEND_SECONDS = 3


class Phone(LivePage):
    template = "room/phone.html"
    is_projector = False
    handfuls, most_trials = HANDFULS, MOST_TRIALS

    def __init__(self, room: Room, link: Link) -> None:
        is_known = stored_key(link.storage) is not None
        self._attended = 0.0
        # The pair in which this phone has moved on from the first game's result.
        self._swapped_in: int | None = None
        self.pair: Pair | None = None
        super().__init__(room, keep_key(link.storage), link)
        # A new key is first written in the browser, or a reload at this moment would count twice.
        if is_known:
            self._join()

    def _join(self) -> None:
        self.member = self.room.join(self.key)
        self.read_room()

    @property
    def tick_ms(self) -> int | None:
        """Any request makes a new browser join, and a tick is the first."""
        return 1 if self.member is None and not self.problem else super().tick_ms

    @property
    def context(self) -> object:
        return super().context, self.pair and (self.pair.id, self.pair.turn)

    def has_news(self, is_heard: bool) -> bool:
        if is_heard:
            self._stay()
        return super().has_news(is_heard)

    def _stay(self) -> None:
        """Runs whenever the browser shows that the page is in view."""
        key = keep_key(self.storage, self.key)
        if key != self.key and self.member is not None:
            self.member = self.room.rejoin(self.member, key)
        self.key = key
        if self.member is None:
            self._join()
        elif time.time() - self._attended > ATTEND_SECONDS:
            self._attended = time.time()
            self.room.attend(self.member)
            if self.step == MATCH:
                self.pairs.seat(self.member)
                self.pairs.stand_in(self.member)

    def refresh(self) -> None:
        self._stay()
        super().refresh()

    def after_action(self) -> None:
        exercise = self.solo.exercise
        if self.member and exercise and exercise.is_solved and self.member not in self.poll.guesses(1):
            self.poll.guess(self.member, 1, SOLVED)
        super().after_action()

    def read_room(self) -> None:
        super().read_room()
        if self.member is None:
            return
        # A kernel outlives its phone for a while, and must not take a seat for it.
        if self.step == MATCH and not self.pairs.of(self.member) and self.member in self.room.present():
            self.pairs.seat(self.member)
        self.pair = self.pairs.of(self.member) if self.step == MATCH else None
        if self.step.kind == "reveal":
            asked = LessonStep("predict", self.step.nth)
            # The lesson's own chart marks the guess.
            self.solo.record.set(asked.id, self._latest(self.agenda.poll(self.room, asked)))

    def _latest(self, poll: Poll) -> str:
        guesses = (poll.guess_of(self.member or 0, asking) for asking in range(MOST_ASKINGS, 0, -1))
        return next(filter(None, guesses), "")

    def guess(self, asking: int) -> Guess | None:
        text = self.poll.guess_of(self.member or 0, asking)
        return self.question.asked.read(text) if self.question and text else None

    def latest_guess(self) -> Guess | None:
        return self.question.asked.read(self._latest(self.poll)) if self.question else None

    @action("guess", answer=True)
    def make_guess(self, text: str) -> None:
        guess = self.question.read(text) if self.question else None
        if guess is not None and not (
            self.member and self.poll.guess(self.member, self.poll_state.asking, guess)
        ):
            raise Refusal("answer_lost")

    @action(answer=True)
    def pick(self, option: int) -> None:
        self.make_guess(str(option))

    def outcomes(self) -> list[float]:
        return self.pool.of(self.member or 0)

    def trial(self, nth: int) -> Trial:
        """Each has a stream of its own, so that a reload shows the same cards."""
        stream = Stream("room", self.agenda.showing.seed, self.room.code, self.member, nth)
        return self.agenda.lesson.trial(self.agenda.settings, stream)

    @action
    def deal(self, more: int) -> None:
        dealt = len(self.outcomes())
        if self.member:
            self.pool.add(self.member, dealt, [self.trial(dealt + nth).value for nth in range(more)])

    def role(self, pair: Pair, game: int) -> Role:
        return role_of(pair.members.index(self.member), game)

    def game(self, pair: Pair) -> int:
        """The first game's last round stays in view until the player is ready for the other role."""
        has_begun = pair.games[1].rounds or self.chosen(pair) is not None
        return pair.game if has_begun or self._swapped_in == pair.id else 0

    def chosen(self, pair: Pair) -> bool | None:
        return self.pairs.waiting_choice(pair, self.member or 0)

    @action
    def swap(self) -> None:
        self._swapped_in = self.pair.id if self.pair else None

    @action(answer=True)
    def move(self, bold: bool) -> None:
        if self.member and self.pair:
            self.pairs.choose(self.member, self.pair.id, self.pair.turn, bold)
