"""A page that holds an editor, the dialogs over it, and the stepper for what it has built."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, Generic, Self, TypeVar
from urllib.parse import urlencode

from karzar_widgets.charts.scores import Chart
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.kits.editor import Editor
from karzar_widgets.stepper.page import StepPage
from karzar_widgets.stories.story import Story
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.page import Page

AnyEditor = TypeVar("AnyEditor", bound=Editor[Any])


class LabStepper(StepPage):
    def __init__(self, story: Story, step: int, editor_route: str) -> None:
        super().__init__(story, step)
        self.editor_route = editor_route

    @property
    def route(self) -> str:
        return f"{self.editor_route}&{urlencode(self.place_keys())}"

    def charts(self) -> list[Chart]:
        """A position that begins in mid-game has no history to draw."""
        return []


class Bench(Page, Generic[AnyEditor]):
    def __init__(self, editor: AnyEditor) -> None:
        self.editor = editor
        self.stepper: LabStepper | None = None

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), stepper=copy(self.stepper))
        return twin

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
    def likely_action(self) -> str | None:
        return self.stepper.likely_action if self.stepper else None

    @property
    def context(self) -> object:
        return self.editor.game, self.editor.at, self.stepper and self.stepper.context

    @property
    def actors(self) -> Sequence[object]:
        return (self.stepper, self) if self.stepper else (self, self.editor)

    @property
    def can_step(self) -> bool:
        return not self.editor.refusal

    @property
    def complaint(self) -> str | None:
        """Why the last tap was refused, or else why the position cannot happen."""
        return self.problem or self.editor.problem

    def explain(self, refusal: Refusal) -> str:
        return self.editor.explain(refusal)

    def take_place(self, keys: Mapping[str, str]) -> None:
        """Opens the stepper if a link names a step."""
        if "step" in keys and self.can_step:
            self.step_through()
            assert self.stepper
            self.stepper.take_place(keys)

    def after_action(self) -> None:
        if not self.stepper:
            self.save()

    @abstractmethod
    def save(self) -> None:
        """Stores what the link does not hold."""

    @action(anytime=True, closes=True)
    def step_through(self) -> None:
        self.stepper = LabStepper(*self.editor.story(), self.editor_route)

    @action(anytime=True)
    def edit(self) -> None:
        self.stepper = None
