"""What a lesson is. It holds no learner's state, so one page or a whole room can run it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from importlib import import_module
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple

from markupsafe import Markup

from karzar_widgets.charts.lessons import Plot, Words, Write
from karzar_widgets.content.lesson_text import tell, worked_out
from karzar_widgets.content.wording import text_file
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.lessons.judging import WantedNumber
from karzar_widgets.lessons.picture import Picture
from karzar_widgets.lessons.sliders import Settings, Slider, read_value, slider_for, write_value
from karzar_widgets.odds.keys import Key
from karzar_widgets.odds.questions import QUESTIONS
from karzar_widgets.persian.fractions import Real, decimal, percent
from karzar_widgets.persian.typed import whole_number

# A number on a prediction's scale, or the key of one of its options.
Guess = Fraction | str
WRITERS: Mapping[str, Write] = {"chance": percent, "number": decimal}


class LessonStep(NamedTuple):
    """`nth` counts, from 0, the steps of a kind that a lesson has several of."""

    kind: str
    nth: int | None = None

    @property
    def id(self) -> str:
        return self.kind if self.nth is None else f"{self.kind}-{self.nth + 1}"


class Prediction(NamedTuple):
    """Asks for one of `options`, or else for a whole number of `step`s from `low` to `high`."""

    settings: Settings
    answer: Guess
    unit: str = "chance"
    low: int = 0
    high: int = 100
    step: Fraction = Fraction(1, 100)
    options: tuple[str, ...] = ()

    def read(self, text: str) -> Guess | None:
        """The guess that a control's value stands for."""
        if self.options:
            return text if text in self.options else None
        position = whole_number(text)
        return position * self.step if position is not None and self.low <= position <= self.high else None

    def position(self, guess: Guess) -> str:
        return guess if isinstance(guess, str) else str(round(guess / self.step))

    def write(self, value: Real) -> str:
        return WRITERS[self.unit](value)

    def is_near(self, guess: Guess) -> bool:
        if isinstance(guess, str) or isinstance(self.answer, str):
            return guess == self.answer
        return abs(guess - self.answer) <= (self.high - self.low) * self.step * Fraction(3, 100)


class Face(NamedTuple):
    """One thing on the table. `table.html` lists the shapes; `state` is "lit", "dim" or nothing."""

    shape: str
    card: Any = None
    state: str = ""
    caption: str = ""


class CardRow(NamedTuple):
    """`label` is a key of the text file's `[rows]`."""

    label: str
    faces: Sequence[Face]


class Trial(NamedTuple):
    """The mean of many values tends to the lesson's `exact`. `facts` go to the text's `trial.outcome`."""

    value: int
    rows: Sequence[CardRow]
    facts: Mapping[str, Any] = MappingProxyType({})


class LessonModel(ABC):
    """Its words are in `content/lessons/ID.toml`, and every sentence there may use its `facts`."""

    id: ClassVar[str]
    # What `exact` and a trial's value are: "chance" or "number".
    unit: ClassVar[str] = "chance"
    # Where a slider ends, if a finger could not pick the lesson's own numbers out of its key's whole range.
    reach: ClassVar[Mapping[str, int]] = {}

    # These three come from the question of `odds` that has the lesson's id, unless it has its own.

    @cached_property
    def keys(self) -> Sequence[Key]:
        """Its settings. Each gets a slider."""
        return QUESTIONS[self.id].keys

    @cached_property
    def start(self) -> Settings:
        """Where the sliders start: the worked example."""
        return QUESTIONS[self.id].defaults()

    def exact(self, settings: Settings) -> Fraction:
        return QUESTIONS[self.id].model(**settings)

    @abstractmethod
    def predictions(self) -> Sequence[Prediction]:
        """One for each `[[predictions]]` of the text."""

    @abstractmethod
    def scene(self, settings: Settings) -> Sequence[CardRow]:
        """The table before a trial. It gives no answer away."""

    @abstractmethod
    def trial(self, settings: Settings, stream: Stream) -> Trial: ...

    @abstractmethod
    def charts(self, settings: Settings, guess: Fraction | None = None) -> Sequence[Plot]: ...

    @abstractmethod
    def exercise(self, stream: Stream) -> Settings:
        """Numbers for one problem of the worksheet, small enough to work by hand."""

    def opening(self) -> Sequence[CardRow]:
        """The table under the puzzle."""
        return self.scene(self.asked[0].settings)

    def details(self, settings: Settings) -> Mapping[str, Any]:
        """What the text needs besides the settings and `exact`."""
        return {}

    def check(self, settings: Settings) -> None:
        """Raises a `Refusal` if settings that are each in range cannot hold together."""
        self.exact(settings)

    def reveal_chart(self, nth: int, guess: Guess | None) -> Plot:
        return self.charts(self.asked[nth].settings, guess if isinstance(guess, Fraction) else None)[0]

    def plan_steps(self) -> list[LessonStep]:
        """A lesson may add steps of new kinds, and name them in the text's `[phases]`."""
        steps = [LessonStep("hook"), LessonStep("predict", 0), LessonStep("try"), LessonStep("reveal", 0)]
        steps += [
            LessonStep(kind, nth) for nth in range(1, len(self.asked)) for kind in ("predict", "reveal")
        ]
        steps += [LessonStep("thousand")]
        steps += [LessonStep("picture", nth) for nth in range(len(self.picture.tasks()))]
        steps += [LessonStep("work", nth) for nth in range(len(self.text["working"]))]
        steps += [LessonStep("explore"), LessonStep("limits")]
        return [
            *steps,
            *(LessonStep("check", nth) for nth in range(len(self.text["checks"]))),
            LessonStep("end"),
        ]

    @cached_property
    def steps(self) -> Sequence[LessonStep]:
        return self.plan_steps()

    @cached_property
    def asked(self) -> Sequence[Prediction]:
        return self.predictions()

    @cached_property
    def picture(self) -> type[Picture]:
        """The `PICTURE` of the lesson's module in `pictures/`."""
        name = type(self).__module__.replace(".topics.", ".pictures.")
        kind: type[Picture] = import_module(name).PICTURE
        return kind

    def line_after(self, nth: int, settings: Settings) -> WantedNumber | None:
        """What the next line of working comes to, if its text has a `value` for the learner to supply."""
        lines = self.text["working"]
        if nth + 1 == len(lines) or "value" not in (line := lines[nth + 1]):
            return None
        return WantedNumber(worked_out(line["value"], **self.facts(settings)), {}, line.get("unit", "chance"))

    @property
    def text(self) -> dict[str, Any]:
        return text_file(f"lessons/{self.id}")

    def step_index(self, step_id: str) -> int:
        ids = [step.id for step in self.steps]
        if step_id not in ids:
            raise Refusal("lesson_step", given=step_id, known=ids)
        return ids.index(step_id)

    def phase(self, step: LessonStep) -> str:
        names: dict[str, str] = text_file("lessons/common")["phases"] | self.text.get("phases", {})
        return names[step.kind]

    def facts(self, settings: Settings) -> dict[str, Any]:
        return {**settings, "exact": self.exact(settings), **self.details(settings)}

    def say(self, source: str, settings: Settings, **more: Any) -> Markup:
        return tell(source, **(self.facts(settings) | more)) if "{" in source else tell(source)

    def words(self, chart: str, **facts: Any) -> Words:
        return {key: tell(source, **facts).striptags() for key, source in self.text["charts"][chart].items()}

    def write(self, value: Real) -> str:
        return WRITERS[self.unit](value)

    def sliders(self, settings: Settings) -> list[Slider]:
        """A value past its `reach`, as a link may give, gets the whole range."""
        sliders = [slider for key in self.keys if (slider := slider_for(key, settings))]
        ends = {key: end for key, end in self.reach.items() if settings[key] <= end}
        return [each._replace(high=min(each.high, ends.get(each.key, each.high))) for each in sliders]

    def moved(self, settings: Settings, changes: Settings) -> Settings:
        """Pulls each value back into its range, which may depend on the sliders before it."""
        kept = {**settings, **changes}
        for key in self.keys:
            if slider := slider_for(key, kept):
                kept[key.name] = slider.clamp(kept[key.name])
        return kept

    def read_settings(self, given: Mapping[str, object], before: Settings | None = None) -> Settings:
        """What a link's keys make of the worked example, or of `before`. Other keys are ignored."""
        settings = dict(before or self.start)
        for key in self.keys:
            if key.name in given:
                label = self.text["sliders"].get(key.name, key.name)
                settings[key.name] = read_value(key, given[key.name], settings, label)
            elif slider := slider_for(key, settings):
                settings[key.name] = slider.clamp(settings[key.name])
        self.check(settings)
        return settings

    def write_settings(self, settings: Settings) -> dict[str, str]:
        """The keys that `read_settings` needs: those that differ from the worked example."""
        return {key: write_value(value) for key, value in settings.items() if value != self.start[key]}
