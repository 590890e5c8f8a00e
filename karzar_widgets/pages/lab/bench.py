"""A page that holds an editor, the sheets over it, and the stepper for what it has built."""

from abc import abstractmethod
from copy import copy
from typing import ClassVar, Generic, TypeVar

from karzar_widgets.charts.scores import Chart
from karzar_widgets.games.checks import whole_number
from karzar_widgets.pages.lab.editor import Editor
from karzar_widgets.pages.step.page import StepPage
from karzar_widgets.pages.step.story import Story
from karzar_widgets.ui.page import Page

AnyEditor = TypeVar("AnyEditor", bound=Editor)


class LabStepper(StepPage):
    def __init__(self, story: Story, step: int, editor_route: str) -> None:
        super().__init__(story, step)
        self.editor_route = editor_route

    @property
    def route(self) -> str:
        return f"{self.editor_route}&step={self.step}"

    def charts(self) -> list[Chart]:
        """A position that begins in mid-game has no history to draw."""
        return []


class Bench(Page, Generic[AnyEditor]):
    """An action that the page has no method for goes to the editor."""

    sheets: ClassVar[tuple[str, ...]]

    def __init__(self, editor: AnyEditor) -> None:
        self.editor = editor
        self.stepper: LabStepper | None = None
        self.sheet: str | None = None

    @property
    @abstractmethod
    def editor_route(self) -> str:
        """The link without a step. It has at least one key."""

    @property
    def route(self) -> str:
        return self.stepper.route if self.stepper else self.editor_route

    @property
    def subject(self) -> object:
        return self.path, self.stepper is None

    @property
    def tick_ms(self) -> int | None:
        return self.stepper.tick_ms if self.stepper else None

    @property
    def likely_action(self) -> tuple[str, str] | None:
        return self.stepper.likely_action if self.stepper else None

    def act(self, action: str, value: str) -> None:
        if self.stepper and action != "edit":
            # A copy, since a likely action is tried on a shallow copy of this page.
            self.stepper = copy(self.stepper)
            self.stepper.act(action, value)
        elif hasattr(self, "on_" + action.replace("-", "_")):
            self.editor.refused_tap = None
            super().act(action, value)
        else:
            self.editor.act(action, value)
            self.sheet = None if action == "clear" else self.sheet

    def open_step(self, step: str) -> None:
        self.on_step_through("")
        if self.stepper:
            last = self.stepper.story.last
            self.stepper.go_to(last if step == "end" else whole_number("step", step, 0, last))

    def on_step_through(self, _: str) -> None:
        if not self.editor.refusal:
            self.sheet = None
            self.stepper = LabStepper(*self.editor.story(), self.editor_route)

    def on_edit(self, _: str) -> None:
        self.stepper = None

    def on_open(self, sheet: str) -> None:
        self.sheet = sheet if sheet in self.sheets else None

    def on_close(self, _: str) -> None:
        self.sheet = None
