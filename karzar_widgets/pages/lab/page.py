"""The lab's page: an editor, its gallery and settings, and the stepper for what was built."""

from copy import copy
from urllib.parse import urlencode

from karzar_widgets.charts.scores import Chart
from karzar_widgets.games.karzar.rules import BATTLES
from karzar_widgets.pages.lab.editor import Position
from karzar_widgets.pages.lab.gallery import Case, gallery
from karzar_widgets.pages.lab.karzar_editor import KarzarEditor, battles_of
from karzar_widgets.pages.lab.links import RULE_SETS, read_link, write_link
from karzar_widgets.pages.lab.naro_editor import NaroEditor
from karzar_widgets.pages.page import Link, Page
from karzar_widgets.pages.step.deal import whole_number
from karzar_widgets.pages.step.page import StepPage
from karzar_widgets.pages.step.story import Story

SHEETS = ("gallery", "settings")


def open_page(link: Link) -> Page | None:
    if link.parts not in (["karzar"], ["naro"]):
        return None
    keys = dict(link.keys)
    step = keys.pop("step", None)
    at = keys.pop("at", None) if link.parts == ["karzar"] else None
    page = LabPage(read_link(link.parts[0], keys))
    if at is not None:
        page.editor.act("jump", str(whole_number("at", at, 1, BATTLES) - 1))
    if step is not None:
        page.on_step_through("")
        if page.stepper:
            last = page.stepper.story.last
            page.stepper.go_to(last if step == "end" else whole_number("step", step, 0, last))
    return page


def first_position(game: str) -> Position:
    book, _, rules = game.partition("-")
    return read_link(book, {"rules": rules} if rules else {})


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


class LabPage(Page):
    template = "lab/page.html"

    def __init__(self, position: Position) -> None:
        self.editor = KarzarEditor(position) if position["game"] == "karzar" else NaroEditor(position)
        self.stepper: LabStepper | None = None
        self.sheet: str | None = None
        # What was built under each rule set of Naro, while the other is shown.
        self.set_aside: dict[str, Position] = {}

    @property
    def book(self) -> str:
        return self.editor.game.partition("-")[0]

    @property
    def route(self) -> str:
        if self.stepper:
            return self.stepper.route
        keys, editor = write_link(self.editor.position), self.editor
        if isinstance(editor, KarzarEditor) and editor.at != len(battles_of(editor.position)) - 1:
            keys["at"] = editor.at + 1
        return f"/lab/{self.book}?{urlencode(keys)}"

    @property
    def subject(self) -> object:
        return self.path, self.stepper is None

    @property
    def tick_ms(self) -> int | None:
        return self.stepper.tick_ms if self.stepper else None

    @property
    def likely_action(self) -> tuple[str, str] | None:
        return self.stepper.likely_action if self.stepper else None

    @property
    def cases(self) -> dict[str, Case]:
        return gallery(self.book)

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

    def on_step_through(self, _: str) -> None:
        if not self.editor.refusal:
            self.stepper, self.sheet = LabStepper(*self.editor.story(), self.route), None

    def on_edit(self, _: str) -> None:
        self.stepper = None

    def on_open(self, sheet: str) -> None:
        self.sheet = sheet if sheet in SHEETS else None

    def on_close(self, _: str) -> None:
        self.sheet = None

    def on_case(self, id: str) -> None:
        if case := self.cases.get(id):
            self.sheet = None
            self._load(case.position)

    def on_game(self, game: str) -> None:
        if self.book == "naro" and game in RULE_SETS.values() and game != self.editor.game:
            self._load(self.set_aside.get(game) or first_position(game))

    def _load(self, position: Position) -> None:
        self.set_aside[self.editor.game] = self.editor.position
        if isinstance(self.editor, KarzarEditor):
            self.editor.open_at_end(position)
        else:
            self.editor.load(position)
