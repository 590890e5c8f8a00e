"""One learner's, or one projector's, walk through a lesson."""

from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from karzar_widgets.charts.lessons import Plot
from karzar_widgets.content.problems import explain
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.odds.keys import Whole
from karzar_widgets.pages.lessons.catalogue import ORDER, following
from karzar_widgets.pages.lessons.links import Showing, read_number
from karzar_widgets.pages.lessons.model import Guess, Lesson, Step
from karzar_widgets.pages.lessons.record import Record
from karzar_widgets.pages.lessons.screen import LessonScreen
from karzar_widgets.pages.lessons.sliders import Settings
from karzar_widgets.pages.lessons.spreadsheet import csv_link
from karzar_widgets.pages.lessons.trials import THOUSAND, Trials
from karzar_widgets.persian.typed import whole_number
from karzar_widgets.ui.storage import Storage

MOST_DEALT = 200
SHOWN = "shown"


class LessonPage(LessonScreen):
    """A lesson with stages of its own subclasses this, and its template extends `lesson.html`."""

    template = "lessons/lesson.html"

    def __init__(self, lesson: Lesson, keys: Mapping[str, str], storage: Storage) -> None:
        self.lesson, self.storage = lesson, storage
        self.number, self.next_id = ORDER.index(lesson.id) + 1, following(lesson.id)
        self.record = Record(storage, lesson.id)
        self.showing = Showing.read(keys)
        self.settings = lesson.read_settings(keys)
        self.chart = read_number(keys, Whole("chart", 0, 9), "نمودار")
        self.dealt = read_number(keys, Whole("dealt", 0, MOST_DEALT), "شمار آزمایش‌ها")
        self.dialog = self.trouble = ""
        self.running = False
        self._trials: dict[str, Trials] = {}
        self.last_answer: dict[str, object] | None = None
        self.go(lesson.step_index(keys["step"]) if "step" in keys else 0)

    def link_keys(self) -> dict[str, object]:
        """A subclass adds its own state, and reads it back in `__init__`."""
        place = {"step": self.step.id if self.at else "", "dealt": self.dealt, "chart": self.chart}
        return {key: value for key, value in place.items() if value} | self.lesson.write_settings(
            self.settings
        )

    @property
    def route(self) -> str:
        return self.showing.route(self.lesson.id, **self.link_keys())

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.at]

    def go(self, at: int) -> None:
        self.at = min(max(at, 0), len(self.lesson.steps) - 1)
        self.dialog = self.trouble = ""
        self.running = self.step.kind == "thousand"
        if self.step.kind in ("reveal", "end") and self._has_earned(self.step):
            self.record.set(self.step.id, SHOWN)

    def _has_earned(self, step: Step) -> bool:
        return step.nth is None or self.guess(step.nth) is not None

    def on_next(self, _: str) -> None:
        if self.step.kind == "check" and self.showing.projector and not self.record.get(self.step.id):
            self.record.set(self.step.id, SHOWN)
        elif not self.is_waiting:
            self.go(self.at + 1)

    def on_back(self, _: str) -> None:
        self.go(self.at - 1)

    def on_jump(self, step_id: str) -> None:
        self.go(next((at for at, step in enumerate(self.lesson.steps) if step.id == step_id), self.at))

    def on_restart(self, _: str) -> None:
        self.record.clear()
        self.dealt = 0
        self.go(0)

    def on_open(self, dialog: str) -> None:
        self.dialog = dialog if dialog in ("kit", "steps") else ""

    def on_close(self, _: str) -> None:
        self.dialog = ""

    def on_projector(self, value: str) -> None:
        super().on_projector(value)
        self.dialog = ""

    @property
    def is_waiting(self) -> bool:
        """A learner answers before going on. A class answers aloud."""
        if self.showing.projector or self.step.nth is None:
            return False
        if self.step.kind == "predict":
            return self.guess(self.step.nth) is None
        return self.step.kind == "check" and not self.record.get(self.step.id)

    def guess(self, nth: int) -> Guess | None:
        return self.lesson.asked[nth].read(self.record.get(Step("predict", nth).id))

    def is_locked(self, nth: int) -> bool:
        """A guess stands once its answer has been seen."""
        return self.guess(nth) is not None and bool(self.record.get(Step("reveal", nth).id))

    def on_guess(self, text: str) -> None:
        kind, nth = self.step
        if kind == "predict" and nth is not None and not self.is_locked(nth):
            prediction = self.lesson.asked[nth]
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
        option = whole_number(self.record.get(Step("check", nth).id))
        return option if option in range(len(self.lesson.text["checks"][nth]["options"])) else None

    def on_pick(self, text: str) -> None:
        kind, nth = self.step
        if kind != "check" or nth is None or self.record.get(self.step.id):
            return
        check, option = self.lesson.text["checks"][nth], whole_number(text)
        if option is not None and 0 <= option < len(check["options"]):
            self.record.set(self.step.id, str(option))
            self._note_answer(option + 1, option + 1 == check["right"])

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

    def on_deal(self, _: str) -> None:
        self.dealt = min(self.dealt + 1, MOST_DEALT)

    @property
    def tick_ms(self) -> int | None:
        return 140 if self.running and len(self.thousand.values) < THOUSAND else None

    def on_tick(self, _: str) -> None:
        if self.running:
            done = len(self.thousand.values)
            self.thousand.run_to(done + min(max(done // 2, 10), 125))

    def on_run(self, _: str) -> None:
        """Stops the thousand, goes on with them, or deals another thousand."""
        if len(self.thousand.values) == THOUSAND:
            self.on_new_seed("")
            self.running = False
        self.running = self.step.kind == "thousand" and not self.running

    def on_set(self, text: str) -> None:
        """`KEY:POSITION`, or `KEY.NTH:POSITION` for one of several counts."""
        name, _, given = text.partition(":")
        key, _, nth = name.partition(".")
        slider = next((each for each in self.lesson.sliders(self.settings) if each.key == key), None)
        if slider is None or (position := whole_number(given)) is None:
            return
        if slider.kind == "counts":
            counts = enumerate(self.settings[key])
            self.change({key: tuple(position if str(at) == nth else count for at, count in counts)})
        else:
            self.change({key: slider.at(position)})

    def on_more(self, key: str) -> None:
        if isinstance(counts := self.settings.get(key), tuple):
            self.change({key: counts + counts[-1:]})

    def on_fewer(self, key: str) -> None:
        if isinstance(counts := self.settings.get(key), tuple):
            self.change({key: counts[:-1] or counts})

    def on_reset(self, _: str) -> None:
        self.change(self.lesson.start)

    def change(self, changes: Settings) -> None:
        wanted = self.lesson.moved(self.settings, changes)
        try:
            self.lesson.check(wanted)
        except Refusal as refusal:
            self.trouble = explain(refusal)
        else:
            self.settings, self.trouble = wanted, ""

    def on_chart(self, text: str) -> None:
        self.chart = min(max(whole_number(text) or 0, 0), 9)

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
