"""A run of screens, one at a time. A question is answered, and a wrong answer is played out."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from karzar_widgets.content.narration import Narrator
from karzar_widgets.content.rulebook import Entry, find_book
from karzar_widgets.courses.exercises import Answerable, Marking, Moment
from karzar_widgets.courses.tutor import Answer
from karzar_widgets.games.trace import Step
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.kits.kit import Kit
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.page import Page


class Walk(Page):
    """`walk/pieces.html` draws it. At `length` stands its ending, which each kind of walk draws itself."""

    title: str
    length: int
    question: Answerable | None
    # The position on the table, if there is one.
    moment: Moment | None
    picked: list[Answer]
    outcome: Marking | None
    # Which of the outcome's steps is shown.
    beat: int

    @abstractmethod
    def open_screen(self) -> None:
        """Sets `question` and `moment` for the screen `at`."""

    @abstractmethod
    def note_answer(self, outcome: Marking) -> None: ...

    @abstractmethod
    def opening_sentence(self) -> Markup:
        """The idea, or the question."""

    def go_to(self, at: int) -> None:
        self.at = at
        self.open_screen()
        self.retry()

    def mark(self, given: list[Answer]) -> None:
        assert self.question
        self.outcome = outcome = self.question.judge(given)
        # A right answer goes straight to its result; a wrong one is played out.
        self.beat = self._last_beat if outcome.is_right else 0
        self.note_answer(outcome)

    @property
    def _last_beat(self) -> int:
        return max(len(self.outcome.steps) - 1, 0) if self.outcome else 0

    # What the template shows.

    @property
    def kit(self) -> Kit:
        assert self.moment
        return kit_of(self.moment.played.game)

    @property
    def is_asking(self) -> bool:
        return bool(self.question and not self.outcome)

    @property
    def is_played_out(self) -> bool:
        return bool(self.outcome and self.beat == self._last_beat)

    @property
    def step(self) -> Step | None:
        if not self.moment:
            return None
        return self.outcome.steps[self.beat] if self.outcome else self.moment.shown

    @property
    def because(self) -> Markup | None:
        return self.outcome.because if self.outcome and self.is_played_out else None

    @property
    def rule(self) -> Entry:
        assert self.moment and self.step
        script = self.moment.script
        is_scripted = "rule" in script and (not self.outcome or self.because)
        return find_book(self.kit.text.book).entries[script["rule"] if is_scripted else self.step.event.rule]

    @property
    def sentence(self) -> Markup:
        if not (self.outcome and self.moment and self.step):
            return self.opening_sentence()
        played = self.moment.played
        return self.because or Narrator(played.game, played.names).sentence(self.step)

    def scene(self) -> Any:
        if not (self.moment and self.step):
            return None
        scene = self.kit.scene(self.step, self.moment.played.names, self.moment.played.viewer)
        if self.is_asking and (cards := self.moment.laid_out()):
            self.kit.tutor.lay_out(scene, cards)
        return scene

    # Actions.

    @action(answer=True, recorded=True)
    def answer(self, value: str) -> None:
        assert self.question
        options: Sequence[Answer] = self.question.options
        self.picked = self.picked + [option for option in options if option.value == value]
        if len(self.picked) >= (len(options) if self.question.is_ordering else 1):
            self.mark(self.picked)

    @action(recorded=True)
    def next(self) -> None:
        if self.outcome and not self.is_played_out:
            self.beat += 1
        elif self.at < self.length:
            self.go_to(self.at + 1)

    @action(recorded=True)
    def back(self) -> None:
        if self.beat:
            self.beat -= 1
        elif self.outcome:
            self.retry()
        elif self.at:
            self.go_to(self.at - 1)

    @action(recorded=True)
    def retry(self) -> None:
        self.picked, self.outcome, self.beat = [], None, 0

    @action(recorded=True)
    def why(self) -> None:
        self.beat = 0
