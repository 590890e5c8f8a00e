"""The answers that an exercise offers."""

from collections.abc import Sequence
from typing import Any

from karzar_widgets.content.wording import text_file
from karzar_widgets.courses.syllabus import Script
from karzar_widgets.courses.tutor import Answer, Tutor
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.trace import Step
from karzar_widgets.persian import numbers

NUMBERS_OFFERED = 4


def offered(script: Script, tutor: Tutor, shown: Step, names: Sequence[str], truth: Any) -> list[Answer]:
    kind, written = script["answers"], script.get("options")
    labels = text_file("courses/tasks")["labels"]
    if isinstance(written, dict):
        return [Answer(value, label) for value, label in written.items()]
    if kind in labels:
        return [Answer(value, label, tutor.emblem_of(value)) for value, label in labels[kind].items()]
    nobody = [Answer("none", script["none"])] if "none" in script else []
    if (own := tutor.answers(script, shown)) is not None:
        return own + nobody
    if kind == "seat":
        # A position counts seats from 1, and the engine from 0.
        values = {word: int(word) - 1 for word in written or ()} or {str(at): at for at in range(len(names))}
        return [Answer(value, names[seat], tutor.emblem_of(seat)) for value, seat in values.items()] + nobody
    write = numbers.money if kind == "money" else numbers.number
    return [Answer(tutor.value_of(number), write(number)) for number in written or _around(truth, script)]


def _around(truth: Any, script: Script) -> list[Any]:
    """Neighbouring numbers, with the true one at no fixed place among them."""
    below = min(Stream(script["position"]).below(NUMBERS_OFFERED), truth)
    return [truth + place - below for place in range(NUMBERS_OFFERED)]
