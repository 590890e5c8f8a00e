"""A student's page. It follows the teacher's step, and is given no answer before the reveal."""

import time

from karzar_widgets.games.chance import Stream
from karzar_widgets.odds.duel import Role
from karzar_widgets.pages.lessons.model import Guess, Step, Trial
from karzar_widgets.pages.room.agenda import MATCH, POOL
from karzar_widgets.pages.room.key import keep_key, stored_key
from karzar_widgets.pages.room.live import LivePage
from karzar_widgets.rooms.pairs import Pair, role_of
from karzar_widgets.rooms.poll import MOST_ASKINGS, Poll
from karzar_widgets.rooms.pool import MOST_TRIALS
from karzar_widgets.rooms.room import Room
from karzar_widgets.ui.page import Link

HANDFULS = (1, 10, 100)
ATTEND_SECONDS = 3
# A bot answers at once, so without a pause a double tap would play the next round too.
PAUSE_MS = 400


class Phone(LivePage):
    template = "room/phone.html"
    is_projector = False
    dialogs = ("role",)
    handfuls, most_trials = HANDFULS, MOST_TRIALS

    def __init__(self, room: Room, link: Link) -> None:
        is_known = stored_key(link.storage) is not None
        self._attended = 0.0
        # The pair in which this phone has moved on from the first game's result.
        self._swapped_in = ""
        super().__init__(room, keep_key(link.storage), link)
        # A new key is first written in the browser, or a reload at this moment would count twice.
        if is_known:
            self._join()

    def _join(self) -> None:
        self.member = self.room.join(self.key)
        self.refresh()

    @property
    def tick_ms(self) -> int | None:
        if self.member is None and not self.trouble:
            return 1
        return PAUSE_MS if self.is_pausing else super().tick_ms

    def on_tick(self, value: str) -> None:
        self.is_pausing = False
        if self.member is None:
            self._stay()
        else:
            self.solo.act("tick", value)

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

    def on_storage(self, _: str) -> None:
        self._stay()

    def refresh(self) -> None:
        super().refresh()
        if self.member is None:
            return
        # A kernel outlives its phone for a while, and must not take a seat for it.
        if self.step == MATCH and self.member in self.room.present():
            self.pairs.seat(self.member)
        if self.step.kind == "reveal":
            asked = Step("predict", self.step.nth)
            # The lesson's own chart marks the guess.
            self.solo.record.set(asked.id, self._latest(self.agenda.poll(self.room, asked)))

    def _latest(self, poll: Poll) -> str:
        guesses = (poll.guesses(asking).get(self.member or 0) for asking in range(MOST_ASKINGS, 0, -1))
        return next(filter(None, guesses), "")

    def guess(self, asking: int) -> Guess | None:
        text = self.poll.guesses(asking).get(self.member or 0)
        return self.question.asked.read(text) if self.question and text else None

    def latest_guess(self) -> Guess | None:
        return self.question.asked.read(self._latest(self.poll)) if self.question else None

    def on_guess(self, text: str) -> None:
        self._stay()
        if self.member and self.question and (guess := self.question.read(text)) is not None:
            self.poll.guess(self.member, self.state.asking, guess)

    on_pick = on_guess

    def outcomes(self) -> list[float]:
        return self.pool.of(self.member or 0)

    def trial(self, nth: int) -> Trial:
        """Each has a stream of its own, so that a reload shows the same cards."""
        stream = Stream("room", self.agenda.showing.seed, self.room.code, self.member, nth)
        return self.agenda.lesson.trial(self.agenda.settings, stream)

    def on_deal(self, value: str) -> None:
        """`DEALT:MORE`."""
        dealt = len(self.outcomes())
        more = next((each for each in HANDFULS if value == f"{dealt}:{each}"), 0)
        if self.member and self.step == POOL and more:
            self.pool.add(self.member, dealt, [self.trial(dealt + nth).value for nth in range(more)])

    def pair(self) -> Pair | None:
        return self.pairs.of(self.member or 0)

    def role(self, pair: Pair, game: int) -> Role:
        return role_of(pair.members.index(self.member), game)

    def game(self, pair: Pair) -> int:
        """The first game's last round stays in view until the player is ready for the other role."""
        has_begun = pair.games[1].rounds or self.chosen(pair) is not None
        return pair.game if has_begun or self._swapped_in == str(pair.id) else 0

    def chosen(self, pair: Pair) -> bool | None:
        return self.pairs.waiting_choice(pair, self.member or 0)

    def on_swap(self, pair_id: str) -> None:
        self._swapped_in, self.is_pausing = pair_id, True

    def on_move(self, value: str) -> None:
        """`PAIR:TURN:BOLD`."""
        if self.member and self.step == MATCH and (pair := self.pair()):
            for bold in (False, True):
                if value == f"{pair.id}:{pair.turn}:{bold:d}":
                    self.pairs.choose(self.member, pair.id, pair.turn, bold)
                    self.is_pausing = True
