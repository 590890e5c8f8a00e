"""What one learner does in a step of the working: acts on the picture, and supplies a number."""

from functools import lru_cache

from markupsafe import Markup

from karzar_widgets.blackboard.record import SHOWN, LessonRecord
from karzar_widgets.content.lesson_text import tell
from karzar_widgets.content.wording import text_file
from karzar_widgets.lessons.judging import LONGEST_TYPED, Judgement, WantedNumber
from karzar_widgets.lessons.picture import Picture
from karzar_widgets.ui.actions import action

MOST_MOVES = 300


class NumberExercise:
    """Asks for a number. The record keeps the last one supplied under `key`, or that it was shown."""

    def __init__(self, record: LessonRecord, key: str, wanted: WantedNumber | None) -> None:
        self.record, self.key, self._wanted = record, key, wanted
        self.draft = "" if self.was_shown else record.get(key)[:LONGEST_TYPED]

    @property
    def wanted(self) -> WantedNumber | None:
        return self._wanted

    @property
    def was_shown(self) -> bool:
        return self.record.get(self.key) == SHOWN

    @property
    def judgement(self) -> Judgement | None:
        given, wanted = self.record.get(self.key), self.wanted
        return wanted.judge(given) if wanted and given and given != SHOWN else None

    @property
    def is_solved(self) -> bool:
        return self.was_shown or self.judgement == Judgement("right")

    @property
    def is_amiss(self) -> bool:
        return not self.is_solved and self.judgement is not None

    def reply(self) -> Markup:
        judgement = self.judgement
        return tell(text_file("lessons/common")["replies"][judgement.kind] if judgement else "")

    @action("number")
    def type_number(self, text: str) -> None:
        self.draft = text[:LONGEST_TYPED]

    @action(answer=True)
    def supply(self) -> None:
        # A question mark is unreadable, and so gets the reply that says how to write a number.
        self.record.set(self.key, "?" if self.draft.strip() in ("", SHOWN) else self.draft)

    def show(self) -> None:
        self.record.set(self.key, SHOWN)


@lru_cache(maxsize=4)
def _replayed(kind: type[Picture], task: str, moves: str) -> Picture:
    return kind.replayed(task, moves.split()[:MOST_MOVES])


class PictureExercise(NumberExercise):
    """One task of a picture. The record also keeps its moves, under `KEY:moves`."""

    def __init__(self, record: LessonRecord, key: str, kind: type[Picture], task: str) -> None:
        super().__init__(record, key, None)
        self._kind, self._task, self._moves_key = kind, task, f"{key}:moves"

    @property
    def picture(self) -> Picture:
        return _replayed(self._kind, self._task, self.record.get(self._moves_key))

    @property
    def wanted(self) -> WantedNumber | None:
        """The number is asked for once the picture is done."""
        picture = self.picture
        return picture.wanted() if picture.is_done else None

    @property
    def is_solved(self) -> bool:
        picture = self.picture
        return picture.is_done and ("number" not in picture.words or super().is_solved)

    @property
    def is_amiss(self) -> bool:
        return bool(self.picture.stray) or super().is_amiss

    @property
    def mistake(self) -> str:
        return judgement.mistake if (judgement := self.judgement) else ""

    @property
    def has_moves(self) -> bool:
        return bool(self.record.get(self._moves_key))

    def sentence(self) -> Markup:
        return self.picture.say(self._now("say"))

    def reply(self) -> Markup:
        picture = self.picture
        if picture.stray:
            return picture.say(picture.words["strays"][picture.stray])
        if self.is_solved:
            return picture.say(picture.words["done"])
        if self.mistake:
            return picture.say(picture.words["number"]["mistakes"][self.mistake])
        return super().reply() or picture.say(self._now("hint"))

    def _now(self, key: str) -> str:
        """The number's own words take over once the picture is done."""
        picture = self.picture
        number = picture.words.get("number", {}) if picture.is_done else {}
        return str((picture.words | number).get(key, ""))

    @action
    def touch(self, part: str) -> None:
        moves = self.record.get(self._moves_key).split()
        # A full record starts again, rather than go deaf.
        self._keep([*(moves if len(moves) < MOST_MOVES else []), part])

    @action(anytime=True)
    def turn(self, dial: str, position: int) -> None:
        """At any time, since a drag may pass through the position that does the task."""
        moves = self.record.get(self._moves_key).split()
        self._keep([*(move for move in moves if not move.startswith(f"{dial}=")), f"{dial}={position}"])

    @action
    def wipe(self) -> None:
        self.draft = ""
        self._keep([])
        self.record.set(self.key, "")

    def show(self) -> None:
        """First the picture, so that a class can still be asked for the number."""
        if self.picture.is_done:
            super().show()
        else:
            self._keep(list(self._kind(self._task).solution()))

    def _keep(self, moves: list[str]) -> None:
        self.record.set(self._moves_key, " ".join(moves))
