"""Turns a script into what is shown and asked, and has the engine judge an answer."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple, Protocol

from markupsafe import Markup

from karzar_widgets.content.wording import SENTENCES, fill
from karzar_widgets.courses.answers import offered
from karzar_widgets.courses.syllabus import Script
from karzar_widgets.courses.tutor import Answer, PlayedLine, Tutor
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.trace import Step

HOLE = "?"


class Marking(NamedTuple):
    is_right: bool
    given: list[Answer]
    # What happens from the question on.
    steps: Sequence[Step]
    # What the last step says instead of its own sentence.
    because: Markup | None = None


class Answerable(Protocol):
    """What a walk needs of a question."""

    options: list[Answer]
    is_ordering: bool
    # For a question whose answer changes the position: what comes of each one.
    tried: dict[str, "Moment"]

    def right_options(self) -> list[Answer]: ...

    def judge(self, given: list[Answer]) -> Marking: ...


def matches(step: Step, wanted: str) -> bool:
    """`wanted` is like "Burned" or "BattleEnded:karzar-ninth", with "|" between alternatives."""
    name, rule = type(step.event).__name__, step.event.rule
    return any(choice in (name, f"{name}:{rule}") for choice in wanted.split("|"))


def _concerns(step: Step, seat: int) -> bool:
    return seat in getattr(step.event, "seats", (getattr(step.event, "seat", None),))


@cache
def _expression(source: str) -> Callable[..., Any]:
    return SENTENCES.compile_expression(source)


def _played(script: Script, tutor: Tutor, filler: str) -> PlayedLine:
    """A quiz's script may bring its position `built`, from the lab."""
    rulings = script.get("rulings", {})
    if built := script.get("built"):
        return tutor.play(replace(built, rulings={**built.rulings, **rulings}))
    segments = [segment.split() for segment in script["position"].replace(HOLE, filler).split("|")]
    return tutor.play_out(script["game"], segments, rulings)


class Moment:
    """A position played out, with the step that a script points at and the one that its question shows."""

    def __init__(self, script: Script, tutor: Tutor, choice: str | None = None) -> None:
        self.script = script
        self.played = _played(script, tutor, script.get("blank", "") if choice is None else choice)
        steps = self.played.steps
        try:
            found = [at for at, step in enumerate(steps) if matches(step, script["at"])]
            self.target = found[script.get("nth", -1)]
            earlier = [
                at for at in range(self.target) if "from" not in script or matches(steps[at], script["from"])
            ]
            self.start = earlier[-1] if "ask" in script else self.target
        except IndexError:
            raise Refusal("no_such_moment") from None

    @property
    def shown(self) -> Step:
        return self.played.steps[self.start]

    def facts(self) -> dict[str, Any]:
        event, view = self.played.steps[self.target]
        return {
            "event": event,
            "view": view,
            "events": [step.event for step in self.played.steps[self.start : self.target + 1]],
            "shown": self.shown.event,
            "before": self.shown.view,
            "asked": self.script,
            "seat": self.script.get("seat", 1) - 1,
            "names": self.played.names,
        }

    def evaluate(self, expression: str) -> Any:
        return _expression(expression)(self.facts())

    def read(self) -> Any:
        return self.evaluate(self.script["read"])

    def sentence(self) -> Markup:
        return fill(self.script.get("ask") or self.script["say"], **self.facts())

    def laid_out(self) -> Sequence[Any]:
        """The cards that the question is about, when the field would not show them."""
        return self.evaluate(self.script["lays_out"]) if "lays_out" in self.script else ()

    def deciding(self, first: int) -> int:
        """The step whose sentence explains the answer: the last `why`, about the seat asked if one is."""
        steps, seat = self.played.steps, self.script.get("seat", 1) - 1
        reasons = [
            at for at in range(first, self.target + 1) if matches(steps[at], self.script.get("why", ""))
        ]
        its_own = [at for at in reasons if "seat" in self.script and _concerns(steps[at], seat)]
        return (its_own or reasons or [self.target])[-1]


class Exercise:
    """Either foretell what the engine will do, or fill the position's hole so that it reaches the `goal`."""

    def __init__(self, script: Script, tutor: Tutor) -> None:
        self.script, self.tutor = script, tutor
        self.moment = Moment(script, tutor)
        self.is_ordering = script["answers"] == "order"
        self.tried = (
            {choice: Moment(script, tutor, choice) for choice in script["options"]}
            if "goal" in script
            else {}
        )
        self.options = offered(script, tutor, self.moment.shown, self.moment.played.names, self.moment.read())

    @property
    def right(self) -> list[str]:
        """Every right answer; for an ordering, the one right order."""
        value_of = self.tutor.value_of
        if not self.tried:
            truth = self.moment.read()
            return [value_of(each) for each in truth] if type(truth) in (list, tuple) else [value_of(truth)]
        found = {choice: moment.read() for choice, moment in self.tried.items()}
        goal = max(found.values()) if self.script["goal"] == "most" else self.script["goal"]
        return [choice for choice, reached in found.items() if value_of(reached) == value_of(goal)]

    @property
    def is_fair(self) -> bool:
        """Some answer on offer is right, and some is wrong."""
        values = {option.value for option in self.options}
        if self.is_ordering:
            return len(values) > 1 and sorted(values) == sorted(self.right)
        return bool(values & set(self.right)) and bool(values - set(self.right))

    def right_options(self) -> list[Answer]:
        return [option for value in self.right for option in self.options if option.value == value]

    def judge(self, given: list[Answer]) -> Marking:
        values = [option.value for option in given]
        moment = self.tried.get(values[0], self.moment)
        steps, first = moment.played.steps, moment.start + 1
        if self.tried:
            # From the step in which the chosen card or move appears.
            pairs = enumerate(zip(steps[:first], self.moment.played.steps, strict=False))
            first = next((at for at, (one, other) in pairs if one.event != other.event), first)
        is_right = values == self.right if self.is_ordering else values[0] in self.right
        played = steps[first : moment.deciding(first) + 1]
        if "because" not in self.script or (self.tried and not is_right):
            return Marking(is_right, given, played)
        because = fill(self.script["because"], **moment.facts(), found=moment.read())
        return Marking(is_right, given, [*played, steps[moment.target]], because)
