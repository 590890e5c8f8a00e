"""A lesson as a widget of its own."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import traitlets

from karzar_widgets.api import in_persian
from karzar_widgets.blackboard.opening import open_lesson
from karzar_widgets.blackboard.page import LessonPage
from karzar_widgets.games.checks import yes_or_no
from karzar_widgets.games.refusal import Refusal, inside
from karzar_widgets.lessons.sliders import Settings
from karzar_widgets.ui.storage import Storage
from karzar_widgets.widgets.arguments import public_widget
from karzar_widgets.widgets.screen import Screen


@public_widget
class Lesson(Screen):
    """One lesson in probability or bluffing, such as `Lesson("guns", settings={"k": 5}, step="explore")`.

    While the list of lessons or a handout is on show, the traits keep to the lesson that was last open.
    """

    lesson = traitlets.Unicode(read_only=True)
    steps = traitlets.List(traitlets.Unicode(), read_only=True)
    step = traitlets.Unicode()
    settings = traitlets.Dict()
    exact = traitlets.Instance(Fraction, read_only=True, allow_none=True)
    answer = traitlets.Dict(None, allow_none=True, read_only=True)
    trials = traitlets.List(traitlets.Int(), read_only=True)

    def __init__(
        self,
        lesson: str = "deal",
        *,
        settings: Mapping[str, object] | None = None,
        step: str | None = None,
        seed: int = 1,
        balloons: bool = False,
        projector: bool = False,
    ) -> None:
        storage = Storage()
        keys = {
            "seed": str(seed),
            "balloons": str(int(yes_or_no("balloons", balloons))),
            "projector": str(int(yes_or_no("projector", projector))),
        }
        self._walk = open_lesson(lesson, keys if step is None else keys | {"step": step}, storage)
        self._walk.change(self._read({} if settings is None else settings))
        super().__init__(self._walk, storage)
        self._show()

    def __repr__(self) -> str:
        return f"Lesson({self.lesson!r})"

    def _read(self, given: Mapping[str, object]) -> Settings:
        walk = self._walk
        with inside("settings"):
            if not isinstance(given, Mapping):
                raise Refusal("wrong_type", given=given, wanted="object")
            for key in given:
                if key not in walk.settings:
                    raise Refusal("lesson_key", given=key, known=list(walk.settings))
            return walk.lesson.read_settings(given, walk.settings)

    @traitlets.validate("settings")
    def _move_sliders(self, proposal: Mapping[str, Any]) -> dict[str, Any]:
        """Not an observer, which would miss a dict that was changed in place and then set again."""
        if proposal["value"] != self._walk.settings:
            with in_persian():
                self._walk.change(self._read(proposal["value"]))
            self._show_lesson()
        return dict(self._walk.settings)

    @traitlets.validate("step")
    def _go_to_step(self, proposal: Mapping[str, Any]) -> str:
        if proposal["value"] != self._walk.step.id:
            with in_persian():
                self._walk.go(self._walk.lesson.step_index(proposal["value"]))
            self._show_lesson()
        return self._walk.step.id

    def _show_lesson(self) -> None:
        self._page = self._walk
        self._show()

    def _copy_traits(self) -> None:
        if isinstance(self._page, LessonPage):
            self._walk = self._page
        walk = self._walk
        values = {
            "lesson": walk.lesson.id,
            "steps": [step.id for step in walk.lesson.steps],
            "step": walk.step.id,
            "settings": dict(walk.settings),
            "exact": walk.lesson.exact(walk.settings),
            "answer": walk.last_answer or self.answer,
            "trials": list((walk.by_hand if walk.step.kind == "try" else walk.thousand).values),
        }
        # Observers run only once every trait is up to date, and may then set one again.
        with self.hold_trait_notifications():
            for name, value in values.items():
                self.set_trait(name, value)
