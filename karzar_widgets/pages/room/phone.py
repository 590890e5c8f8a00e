"""A student's page. It follows the teacher or its own pace, and is given no answer before the reveal."""

from karzar_widgets.blackboard.page import LessonPage
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.lessons.model import Guess, LessonStep, Trial
from karzar_widgets.odds.duel import Role
from karzar_widgets.pages.room.agenda import MATCH, NAMING, Stage
from karzar_widgets.pages.room.attendance import Attendance
from karzar_widgets.pages.room.lesson_agenda import LessonQuestion
from karzar_widgets.pages.room.live import SOLVED, LivePage
from karzar_widgets.pages.room.split.agenda import TABLES
from karzar_widgets.pages.room.split.seating import table_for
from karzar_widgets.rooms.pairs import Pair, role_of
from karzar_widgets.rooms.poll import MOST_ASKINGS, Poll
from karzar_widgets.rooms.pool import MOST_TRIALS
from karzar_widgets.rooms.roll import LONGEST_NAME
from karzar_widgets.rooms.room import Room
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.page import Link

HANDFULS = (1, 10, 100)


class Phone(LivePage):
    template = "room/phone.html"
    is_projector = False
    handfuls, most_trials = HANDFULS, MOST_TRIALS
    longest_name = LONGEST_NAME
    # The name that is being typed.
    draft = ""

    def __init__(self, room: Room, link: Link) -> None:
        self._me = Attendance(room, link.storage, room.join, self._attend)
        # The pair in which this phone has moved on from the first game's result.
        self._swapped_in: int | None = None
        self.pair: Pair | None = None
        super().__init__(room, self._me.key, link)
        self._take_membership()

    def _take_membership(self) -> None:
        self.key = self._me.key
        if self.member != self._me.member:
            self.member = self._me.member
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
            self._find_table()
        return super().has_news(is_heard)

    def _stay(self) -> None:
        self._me.stay()
        self._take_membership()

    def _attend(self, member: int) -> None:
        self.room.attend(member)
        if self.step == MATCH:
            self.pairs.seat(member)
            self.pairs.stand_in(member)

    def refresh(self) -> None:
        self._stay()
        super().refresh()

    def after_action(self) -> None:
        if isinstance(self.solo, Stage) and (answer := self.solo.take_answer()):
            self._hand_in(answer)
        # Only a projector that is on the same step counts these.
        exercise = None if self.is_own_pace else self.solo.exercise
        if self.member and exercise and exercise.is_solved and self.member not in self.poll.guesses(1):
            self.poll.guess(self.member, 1, SOLVED)
        super().after_action()

    def find_place(self) -> tuple[int, LessonStep]:
        self.pupil = self.roll.pupil(self.member or 0)
        at, step = super().find_place()
        if self.is_own_pace:
            at = self.agenda.own_place(at, self.pupil.place)
            step = self.agenda.steps[at]
        return at, NAMING if self.member and self.manner.asks_names and self.pupil.name is None else step

    @property
    def planned_at(self) -> int:
        if self.interlude and self.manner.own_pace and self.class_place:
            return self.planned.own_place(self.class_place, self.pupil.place)
        return super().planned_at

    def read_room(self) -> None:
        super().read_room()
        if self.member is None:
            return
        self._find_table()
        # A kernel outlives its phone for a while, and must not take a seat for it.
        if self.step == MATCH and not self.pairs.of(self.member) and self.member in self.room.present():
            self.pairs.seat(self.member)
        self.pair = self.pairs.of(self.member) if self.step == MATCH else None
        if self.step.kind == "reveal" and isinstance(self.solo, LessonPage):
            asked = LessonStep("predict", self.step.nth)
            # The lesson's own chart marks the guess.
            self.solo.record.set(asked.id, self._latest(self.agenda.poll(self.room, asked)))

    def _find_table(self) -> None:
        split = self.split
        if not (split and self.member and self.step == TABLES):
            self.table_code = None
        elif self.table_code not in split.codes:
            is_here = self.member in self.room.present()
            self.table_code = (
                table_for(self.room, split, self.key, self.member).room.code if is_here else None
            )

    def _latest(self, poll: Poll) -> str:
        guesses = (poll.guess_of(self.member or 0, asking) for asking in range(MOST_ASKINGS, 0, -1))
        return next(filter(None, guesses), "")

    def own_answer(self) -> str:
        """The one that stands: after the reveal the latest, and before it that of this asking."""
        if not (self.question and self.member):
            return ""
        poll, state = self.poll, self.poll_state
        return self._latest(poll) if state.revealed else poll.guess_of(self.member, state.asking)

    def guess(self) -> Guess | None:
        question, answer = self.question, self.own_answer()
        return question.asked.read(answer) if isinstance(question, LessonQuestion) and answer else None

    def missed(self) -> str:
        """At its own pace, the first answer that sent this phone back for a second."""
        if not (self.is_own_pace and self.question and self.poll_state.asking > self.poll.state().asking):
            return ""
        return self.poll.guess_of(self.member or 0, 1)

    def _hand_in(self, answer: str) -> None:
        """At a pupil's own pace it is judged at once, but not a prediction, which a slider may change."""
        question = self.question
        with self.room.database.writing():
            if not (
                question and self.member and self.poll.guess(self.member, self.poll_state.asking, answer)
            ):
                raise Refusal("answer_lost")
            if self.is_own_pace and not question.is_prediction:
                self.poll.close_for(self.member, question.has_second_try and not question.is_right(answer))

    @action("guess", answer=True)
    def make_guess(self, text: str) -> None:
        if isinstance(self.question, LessonQuestion) and (guess := self.question.read(text)) is not None:
            self._hand_in(guess)

    @action(answer=True)
    def pick(self, option: int) -> None:
        self.make_guess(str(option))

    # At its own pace.

    @property
    def is_waiting(self) -> bool:
        return bool(self.question) and not (self.poll_state.revealed or self.own_answer())

    @property
    def reveals_next(self) -> bool:
        return bool(self.question) and not self.poll_state.revealed and self.agenda.reveals_at(self.at)

    @action
    def next(self) -> None:
        if self.reveals_next:
            self.poll.close_for(self.member or 0)
        elif self.solo.unsolved:
            self.solo.unsolved.show()
        else:
            self._move(1)

    @action
    def back(self) -> None:
        self._move(-1)

    def _move(self, by: int) -> None:
        agenda, member = self.agenda, self.member or 0
        at = self.at + by * (2 if agenda.steps[self.at + by] == MATCH else 1)
        with self.room.database.writing():
            for step in agenda.told_by(at):
                agenda.poll(self.room, step).close_for(member)
            self.roll.move(member, agenda.numbers[at])

    # A name.

    @action("name", anytime=True)
    def type_name(self, text: str) -> None:
        self.draft = text[: LONGEST_NAME + 1]

    @action(anytime=True)
    def give_name(self, is_given: bool) -> None:
        if is_given and not self.draft.strip():
            raise Refusal("no_pupil_name")
        self.roll.give_name(self.member or 0, self.draft if is_given else "")
        self.draft = ""

    # The pooled trials, and the match.

    def outcomes(self) -> list[float]:
        return self.pool.of(self.member or 0)

    def trial(self, nth: int) -> Trial:
        """Each has a stream of its own, so that a reload shows the same cards."""
        stream = Stream("room", self.taught.showing.seed, self.room.code, self.member, nth)
        return self.taught.lesson.trial(self.taught.settings, stream)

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
