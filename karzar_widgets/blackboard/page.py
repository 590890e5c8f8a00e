"""One learner's, or one projector's, walk through a lesson."""

from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

from markupsafe import Markup

from karzar_widgets.blackboard.exercise import NumberExercise, PictureExercise
from karzar_widgets.blackboard.record import SHOWN, ClassRecord, LessonRecord
from karzar_widgets.blackboard.screen import LessonScreen
from karzar_widgets.blackboard.spreadsheet import csv_link
from karzar_widgets.charts.lessons import Plot
from karzar_widgets.lessons.catalogue import ORDER, following
from karzar_widgets.lessons.links import Showing, read_number
from karzar_widgets.lessons.model import Guess, LessonModel, LessonStep
from karzar_widgets.lessons.sliders import Settings
from karzar_widgets.lessons.trials import THOUSAND, Trials
from karzar_widgets.odds.keys import Whole
from karzar_widgets.persian.typed import whole_number
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.address import shared_address
from karzar_widgets.ui.storage import Storage

MOST_DEALT = 200
LONGEST_SITTING = 20


class LessonPage(LessonScreen):
    """A lesson with stages of its own subclasses this, and its template extends `lesson.html`."""

    template = "blackboard/lesson.html"

    def __init__(self, lesson: LessonModel, keys: Mapping[str, str], storage: Storage) -> None:
        self.lesson, self.storage = lesson, storage
        self.number, self.next_id = ORDER.index(lesson.id) + 1, following(lesson.id)
        self._own_record = LessonRecord(storage, lesson.id)
        self._class_record = ClassRecord(storage, lesson.id, keys.get("class", "")[:LONGEST_SITTING])
        self.showing = Showing.read(keys)
        self.settings = lesson.read_settings(keys)
        self.chart = read_number(keys, Whole("chart", 0, 9), "نمودار")
        self.dealt = read_number(keys, Whole("dealt", 0, MOST_DEALT), "تعداد آزمایش‌ها")
        self.running = False
        self._trials: dict[str, Trials] = {}
        self._exercise: NumberExercise | None = None
        self.last_answer: dict[str, object] | None = None
        self.record = self._record_on_show()
        self.take_keys(keys)
        self.go(lesson.step_index(keys["step"]) if "step" in keys else 0)

    def _record_on_show(self) -> LessonRecord:
        return self._class_record if self.showing.projector else self._own_record

    def recall(self) -> None:
        """Takes up the settings that the learner has recorded, in a lesson that records any."""

    def take_keys(self, keys: Mapping[str, str]) -> None:
        """A subclass reads back what it has added to `link_keys`."""

    def link_keys(self) -> dict[str, object]:
        place = {"step": self.step.id if self.at else "", "dealt": self.dealt, "chart": self.chart}
        return {key: value for key, value in place.items() if value} | self.lesson.write_settings(
            self.settings
        )

    def link(self, *handout: str) -> str:
        sitting = self._class_record.sitting
        keys = self.link_keys() | ({"class": sitting} if sitting else {})
        return self.showing.route(self.lesson.id, *handout, **keys)

    @property
    def route(self) -> str:
        return self.link()

    @property
    def clean_route(self) -> str:
        """For other people, or another class: it leads to nobody's answers."""
        return self.showing.route(self.lesson.id, **self.link_keys())

    @property
    def address(self) -> str | None:
        return shared_address(self.storage.address)

    @property
    def context(self) -> object:
        """The lines of working count as one, so that quick presses each show a line."""
        kind, nth = self.step
        if isinstance(exercise := self.exercise, PictureExercise):
            return kind, nth, exercise.picture.is_done, exercise.is_solved
        return kind, None if kind == "work" else nth, kind == "check" and bool(self.record.get(self.step.id))

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.at]

    @property
    def exercise(self) -> NumberExercise | None:
        """What this step of the working gives the learner to do. It is kept, with any half-typed number."""
        lesson, step, kept = self.lesson, self.step, self._exercise
        moved = lesson.write_settings(self.settings) if step.kind == "work" else {}
        key = f"{step.id}?{urlencode(moved)}" if moved else step.id
        if kept and (kept.record, kept.key) == (self.record, key):
            return kept
        self._exercise, nth = None, step.nth or 0
        if step.kind == "picture":
            self._exercise = PictureExercise(self.record, key, lesson.picture, lesson.picture.tasks()[nth])
        elif step.kind == "work" and (wanted := lesson.line_after(nth, self.settings)):
            self._exercise = NumberExercise(self.record, key, wanted)
        return self._exercise

    @property
    def unsolved(self) -> PictureExercise | None:
        """«Next» does a picture's task for the learner, or the class, before it leaves it."""
        exercise = self.exercise
        return exercise if isinstance(exercise, PictureExercise) and not exercise.is_solved else None

    @property
    def actors(self) -> tuple[object, ...]:
        return (self, exercise) if (exercise := self.exercise) else (self,)

    def go(self, at: int) -> None:
        self.at = min(max(at, 0), len(self.lesson.steps) - 1)
        self.dialog = None
        self.running = self.step.kind == "thousand"
        kind, nth = self.step
        if kind == "end":
            self._own_record.set(kind, SHOWN)
        elif kind == "reveal" and self.guess(nth or 0) is not None:
            self.record.set(self.step.id, SHOWN)

    @action
    def next(self) -> None:
        if self.step.kind == "check" and self.showing.projector and not self.record.get(self.step.id):
            self.record.set(self.step.id, SHOWN)
        elif self.unsolved:
            self.unsolved.show()
        else:
            self.go(self.at + 1)

    @action(anytime=True)
    def back(self) -> None:
        self.go(self.at - 1)

    @action(anytime=True)
    def jump(self, step_id: str) -> None:
        self.go(self.lesson.step_index(step_id))

    @action
    def restart(self) -> None:
        self.record.clear()
        self.dealt, self._exercise = 0, None
        self.go(0)

    def switch_projector(self) -> None:
        super().switch_projector()
        self.record, self.dialog = self._record_on_show(), None

    @property
    def is_waiting(self) -> bool:
        """A learner answers before going on. A class answers aloud."""
        if self.showing.projector or self.step.nth is None:
            return False
        if self.step.kind == "predict":
            return self.guess(self.step.nth) is None
        return self.step.kind == "check" and not self.record.get(self.step.id)

    def guess(self, nth: int) -> Guess | None:
        return self.lesson.asked[nth].read(self.record.get(LessonStep("predict", nth).id))

    def is_locked(self, nth: int) -> bool:
        """A guess stands once its answer has been seen."""
        return self.guess(nth) is not None and bool(self.record.get(LessonStep("reveal", nth).id))

    @action("guess", answer=True)
    def make_guess(self, text: str) -> None:
        prediction = self.lesson.asked[self.step.nth or 0]
        if (guess := prediction.read(text)) is not None:
            self.record.set(self.step.id, prediction.position(guess))
            self._note_answer(guess, prediction.is_near(guess))

    def _note_answer(self, answer: object, is_correct: bool) -> None:
        self.last_answer = {
            "lesson": self.lesson.id,
            "step": self.step.id,
            "answer": answer,
            "correct": is_correct,
        }

    def picked(self, nth: int) -> int | None:
        """The option chosen for a closing question."""
        option = whole_number(self.record.get(LessonStep("check", nth).id))
        return option if option in range(len(self.lesson.text["checks"][nth]["options"])) else None

    @action(answer=True)
    def pick(self, option: int) -> None:
        self.record.set(self.step.id, str(option))
        self._note_answer(option + 1, option + 1 == self.lesson.text["checks"][self.step.nth]["right"])

    def _trials_for(self, use: str, settings: Settings) -> Trials:
        kept = self._trials.get(use)
        if kept is None or (kept.settings, kept.seed) != (settings, self.showing.seed):
            kept = self._trials[use] = Trials(self.lesson, settings, self.showing.seed)
        return kept

    @property
    def by_hand(self) -> Trials:
        trials = self._trials_for("hand", self.lesson.asked[0].settings)
        if len(trials.values) > self.dealt:
            del self._trials["hand"]
            return self.by_hand
        trials.run_to(self.dealt)
        return trials

    @property
    def thousand(self) -> Trials:
        return self._trials_for("thousand", self.settings)

    @action
    def deal(self) -> None:
        self.dealt = min(self.dealt + 1, MOST_DEALT)

    @property
    def tick_ms(self) -> int | None:
        return 140 if self.running and len(self.thousand.values) < THOUSAND else None

    def tick(self) -> None:
        if self.running:
            done = len(self.thousand.values)
            self.thousand.run_to(done + min(max(done // 2, 10), 125))

    @action
    def run(self) -> None:
        """Stops the thousand, goes on with them, or deals another thousand."""
        if len(self.thousand.values) == THOUSAND:
            self.new_seed()
            self.running = False
        self.running = not self.running

    @action("set")
    def slide(self, key: str, nth: int, position: int) -> None:
        """`nth` tells apart the sliders of a list of counts, and is otherwise 0."""
        slider = {each.key: each for each in self.lesson.sliders(self.settings)}[key]
        if slider.kind == "counts":
            counts = self.settings[key]
            self.change({key: (*counts[:nth], position, *counts[nth + 1 :])})
        else:
            self.change({key: slider.at(position)})

    @action
    def more(self, key: str) -> None:
        self.change({key: self.settings[key] + self.settings[key][-1:]})

    @action
    def fewer(self, key: str) -> None:
        self.change({key: self.settings[key][:-1]})

    @action
    def reset(self) -> None:
        self.change(self.lesson.start)

    def change(self, changes: Settings) -> None:
        wanted = self.lesson.moved(self.settings, changes)
        self.lesson.check(wanted)
        self.settings = wanted

    @action("chart")
    def show_chart(self, nth: int) -> None:
        self.chart = nth

    def plots(self) -> Sequence[Plot]:
        """The charts of this step, or the lesson's own where the step has none."""
        kind, nth = self.step
        if kind == "reveal" and nth is not None:
            return [self.lesson.reveal_chart(nth, self.guess(nth))]
        return [self.thousand.plot()] if kind == "thousand" else self.lesson.charts(self.settings)

    def downloads(self) -> list[tuple[str, str]]:
        return [(plot.words["title"], csv_link(plot, self.showing)) for plot in self.plots()]

    def say(self, source: str, **more: Any) -> Markup:
        return self.lesson.say(source, self.settings, **more)
