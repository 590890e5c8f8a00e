"""What has been answered in a lesson, as the browser keeps it."""

import secrets
from typing import NamedTuple

from karzar_widgets.ui.slot import Data, Format, Slot
from karzar_widgets.ui.storage import Storage

# Kept in place of an answer that the learner was shown.
SHOWN = "shown"


class Answers(NamedTuple):
    steps: dict[str, str]
    # Names the class that gave them. A learner's own have none.
    sitting: str = ""


def _read(data: Data) -> Answers:
    steps = {step: text for step, text in data["steps"].items() if isinstance(text, str)}
    return Answers(steps, str(data.get("class", "")))


def _write(answers: Answers) -> Data:
    return {"steps": answers.steps} | ({"class": answers.sitting} if answers.sitting else {})


FORMAT = Format(1, _read, _write, version_key="version")


class LessonRecord:
    """Maps a step's id to the text given there. It is read afresh each time, since another tab may write."""

    sitting = ""

    def __init__(self, storage: Storage, lesson_id: str) -> None:
        self._slot = Slot(storage, f"lesson:{lesson_id}", FORMAT)

    def _steps(self) -> dict[str, str]:
        saved = self._slot.load()
        return saved.steps if saved and saved.sitting == self.sitting else {}

    def get(self, step_id: str) -> str:
        return self._steps().get(step_id, "")

    def set(self, step_id: str, text: str) -> None:
        self._slot.save(Answers(self._steps() | {step_id: text}, self.sitting))

    def clear(self) -> None:
        self._slot.clear()


class ClassRecord(LessonRecord):
    """A projector's. Only a link that names its `sitting` finds it, so that the next class starts clean."""

    def __init__(self, storage: Storage, lesson_id: str, sitting: str) -> None:
        super().__init__(storage, f"{lesson_id}:class")
        self.sitting = sitting

    def set(self, step_id: str, text: str) -> None:
        self.sitting = self.sitting or secrets.token_hex(3)
        super().set(step_id, text)
