"""One of the courses' tasks, on an author's position.

A script's sentences and `read` are templates, so a script takes from the author only the position, checked
words and numbers, and labels that are already escaped.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from jinja2 import UndefinedError
from markupsafe import Markup

from karzar_widgets.content.wording import name_of, text_file
from karzar_widgets.courses.exercises import HOLE, Exercise, Marking, Moment
from karzar_widgets.courses.syllabus import Script
from karzar_widgets.courses.tutor import Answer
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.refusal import Refusal, inside
from karzar_widgets.games.switches import changed, settle
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.persian.numbers import money
from karzar_widgets.persian.typed import plain
from karzar_widgets.quizzes.positions import position_keys
from karzar_widgets.quizzes.question import Data, Question
from karzar_widgets.quizzes.texts import check_keys, read_name, read_options, read_text, shown
from karzar_widgets.stories.deal import read_reading, write_reading

TASKS: Mapping[str, Data] = text_file("quiz")["tasks"]
RANGES = {"seat": range(1, 9), "battle": range(1, 8), "nth": range(100)}
LARGEST_OPTION = 999
# A single file records every way of beginning an order.
LONGEST_ORDER = 5


class TableQuestion(Question):
    kind = "table"
    moment: Moment

    def __init__(self, data: Data) -> None:
        if (name := read_name(data["task"])) not in TASKS:
            raise Refusal("quiz_unknown_task", "task", given=data["task"], known=list(TASKS))
        data = data | {"task": name}
        self.task = task = TASKS[name]
        hole = ("options", "goal", "blank") if task.get("has_goal") else ()
        check_keys(
            data, ("task", "position"), ("game", "rulings", "ask", "explain", *task.get("takes", ()), *hole)
        )
        super().__init__(data)
        script = text_file("courses/tasks")["tasks"][data["task"]] | task.get("script", {})
        script |= self._position() | self._subject()
        self.tutor = kit_of(script["game"]).tutor
        if ("built" not in script and HOLE in script["position"]) or {"goal", "blank"} & set(data):
            script |= self._hole(script)
        elif "options" in data:
            script |= self._numbers(script)
        with _blaming_the_position(script["position"]):
            self.exercise = Exercise(self._at_its_moment(script), self.tutor)
        exercise = self.exercise
        self.moment, self.options, self.tried = exercise.moment, exercise.options, exercise.tried
        self.is_ordering = exercise.is_ordering
        self._right = exercise.right_options()
        self._check_options()

    @property
    def sentence(self) -> Markup:
        return super().sentence if "ask" in self.data else self.moment.sentence()

    @property
    def key(self) -> Any:
        return self.plain(self._right) if self.is_ordering else super().key

    @property
    def terms(self) -> list[str]:
        """What a learner cannot see on the table: the rule set, and each switch that was changed."""
        script, kit = self.moment.script, kit_of(self.moment.played.game)
        chosen = {**(script["built"].rulings if "built" in script else {}), **script["rulings"]}
        terms = [name_of(kit.game)] if len(self.task["games"]) > 1 else []
        for name, reading in changed(kit.rules.switches, chosen).items():
            words = text_file("switches")[name]
            label = words["readings"].get(write_reading(reading)) or money(int(str(reading)))
            terms.append(f"{words['question']} {label}")
        return terms

    def plain(self, given: list[Answer]) -> Any:
        values = list(map(self._plain, given))
        return values if self.is_ordering else values[0]

    def right_options(self) -> list[Answer]:
        return self._right

    def judge(self, given: list[Answer]) -> Marking:
        return self.exercise.judge(given)

    def _plain(self, answer: Answer) -> Any:
        if self.tried:
            return answer.value
        words = {"none": None, "true": True, "false": False}
        if answer.value.isdecimal():
            # The engine counts seats and battles from 0.
            return int(answer.value) + (self.moment.script["answers"] in ("seat", "morning"))
        return words.get(answer.value, answer.written or answer.value)

    def _position(self) -> Script:
        data, games = self.data, self.task["games"]
        data["position"] = read_text("position", data["position"])
        with inside("position"):
            keys = position_keys(data["position"], games)
        game = data.get("game", keys["game"])
        if game not in games or ("built" in keys and game != keys["game"]):
            known = [keys["game"]] if keys["game"] in games and "built" in keys else games
            raise Refusal("quiz_other_game", "game", given=game, known=known)
        given = data.get("rulings", {})
        if not isinstance(given, dict):
            raise Refusal("wrong_type", "rulings", given=given, wanted="object")
        # TOML has no null, so a file writes "none".
        rulings = {
            name: read_reading(each) if isinstance(each, str) else each for name, each in given.items()
        }
        settle(kit_of(game).rules.switches, rulings)
        if "rulings" in data:
            data["rulings"] = {name: each or write_reading(each) for name, each in rulings.items()}
        return keys | {"game": game, "rulings": rulings}

    def _subject(self) -> Script:
        """Which seat, side, battle or moment is asked about."""
        found = {}
        for key, usual in self.task.get("takes", {}).items():
            if key in self.data and key in RANGES:
                self.data[key] = whole_number(key, self.data[key], RANGES[key][0], RANGES[key][-1])
            elif key in self.data and self.data[key] not in (known := choices(self.task, key)):
                raise Refusal("quiz_bad_choice", key, key=key, given=self.data[key], known=known)
            found[key] = self.data.get(key, usual)
        return found

    def _numbers(self, script: Script) -> Script:
        if script["answers"] != "number":
            raise Refusal("quiz_hole", "options")
        read_options(self.data["options"])
        numbers = [whole_number("options", each, 0, LARGEST_OPTION) for each in self.data["options"]]
        self.data["options"] = numbers
        return {"options": list(dict.fromkeys(numbers))}

    def _hole(self, script: Script) -> Script:
        data = self.data
        if "built" in script or script["position"].count(HOLE) != 1 or {"ask", "options", "goal"} - set(data):
            raise Refusal("quiz_hole", "position")
        given, goal = data["options"], data["goal"]
        if not isinstance(goal, str | int):
            raise Refusal("wrong_type", "goal", given=goal, wanted="text")
        if "blank" in data:
            data["blank"] = read_text("blank", data["blank"])
        keys = {"goal": plain(goal) if isinstance(goal, str) else goal, "blank": plain(data.get("blank", ""))}
        fillers = read_options([*map(plain, read_options(list(given) if isinstance(given, dict) else given))])
        if keys["goal"] == "most" and script["answers"] != "number":
            raise Refusal("quiz_most", "goal")
        if isinstance(given, dict):
            data["options"] = labels = dict(zip(fillers, read_options(list(given.values())), strict=True))
            return keys | {"answers": "text", "options": {each: shown(labels[each]) for each in fillers}}
        data["options"] = fillers
        for kind, pattern in text_file("quiz")["fillers"].items():
            if all(re.fullmatch(pattern, each) for each in fillers):
                return keys | {"answers": kind, "options": fillers}
        raise Refusal("quiz_fillers", "options")

    def _at_its_moment(self, script: Script) -> Script:
        moments = self.task.get("moments", {"": {}})
        for name in [script["at"]] if script["at"] in moments else moments:
            tried: Script = script | moments[name]
            try:
                moment = Moment(tried, self.tutor)
            except Refusal as refusal:
                if refusal.code == "no_such_moment":
                    continue
                raise
            if "seat" in script:
                whole_number("seat", script["seat"], 1, len(moment.played.names))
            if moment.evaluate(tried.get("needs") or self.task.get("needs", "true")):
                return tried
        raise Refusal("no_such_moment")

    def _check_options(self) -> None:
        if self.is_ordering:
            if len(self.options) > LONGEST_ORDER or not self.exercise.is_fair:
                raise Refusal("quiz_order", "position", most=LONGEST_ORDER)
        elif not self.exercise.is_fair:
            place = "options" if "options" in self.data else "position"
            raise Refusal("quiz_no_wrong_option" if self._right else "quiz_no_right_option", place)


def choices(task: Data, key: str) -> Sequence[Any]:
    """What one of a task's own keys may be."""
    if key in RANGES:
        return RANGES[key]
    return list(task["moments"] if key == "at" else text_file("courses/tasks")["labels"][key])


@contextmanager
def _blaming_the_position(line: str) -> Iterator[None]:
    """A refusal's own place is in a table log, which the author has not written."""
    try:
        yield
    except Refusal as refusal:
        refusal.path = ("seat",) if refusal.path == ("seat",) else ("position",)
        raise
    except (ValueError, LookupError, UndefinedError):
        raise Refusal("quiz_bad_position", "position", given=line) from None
