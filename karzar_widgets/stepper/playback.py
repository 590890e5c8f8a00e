"""A place in a story, or in a fork of it, and the ways of moving it."""

from collections.abc import Sequence
from typing import Literal

from markupsafe import Markup

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.trace import Step
from karzar_widgets.stories.story import Fork, Section, Story
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.page import Page

Pace = Literal["slow", "normal", "fast"]
MS_A_WORD = {"slow": 380, "normal": 200, "fast": 70}
PAUSE_MS = 700


def reading_ms(sentence: Markup, pace: str) -> int:
    return PAUSE_MS + MS_A_WORD[pace] * len(sentence.striptags().split())


class Playback(Page):
    def __init__(self, story: Story, step: int) -> None:
        if not story.steps:
            raise Refusal("nothing_to_show")
        self.story = story
        self.step = step
        self.fork: Fork | None = None
        self.fork_step = 0
        self.playing = False
        self.pace: Pace = "normal"

    @property
    def tick_ms(self) -> int | None:
        return reading_ms(self.sentence, self.pace) if self.playing else None

    @property
    def likely_action(self) -> str | None:
        return None if self.dialog or self.playing else "next"

    @property
    def context(self) -> object:
        return self.step, self.fork and self.fork_step

    # What the template shows. `steps` and `at` follow the fork while one is open.

    @property
    def steps(self) -> Sequence[Step]:
        return self.fork.steps if self.fork else self.story.steps

    @property
    def at(self) -> int:
        return self.fork_step if self.fork else self.step

    @property
    def is_at_end(self) -> bool:
        return self.step == self.story.last and not self.fork

    @property
    def current(self) -> Step:
        return self.steps[self.at]

    @property
    def sentence(self) -> Markup:
        return self.story.narrator.sentence(self.current)

    @property
    def section(self) -> Section:
        return self.story.section_at(self.step)

    @property
    def scrubbed(self) -> range:
        return range(len(self.fork.steps)) if self.fork else self.section.steps

    def go_to(self, step: int) -> None:
        self.step, self.fork, self.dialog = min(max(step, 0), self.story.last), None, None

    def _move(self, by: int) -> None:
        if self.fork is None:
            self.go_to(self.step + by)
        elif self.fork_step + by in self.scrubbed:
            self.fork_step += by
        else:
            self.go_to(self.fork.rejoins_at if by > 0 else self.fork.parts_at)

    # Actions. Whoever takes the controls stops the autoplay.

    @action(recorded=True)
    def next(self) -> None:
        self.playing = False
        self._move(1)

    @action(recorded=True)
    def back(self) -> None:
        self.playing = False
        self._move(-1)

    @action(anytime=True, recorded=True)
    def scrub(self, at: int) -> None:
        self.playing = False
        if at in self.scrubbed:
            self._move(at - self.at)

    @action(anytime=True, recorded=True)
    def jump(self, step: int) -> None:
        self.playing = False
        self.go_to(step)

    def open_dialog(self, name: str) -> None:
        self.playing, self.dialog = False, name

    @action(anytime=True, recorded=True)
    def autoplay(self, on: bool) -> None:
        self.playing = on
        self.tick()

    @action(recorded=True)
    def tick(self) -> None:
        if self.playing:
            self._move(1)
            self.playing = self.fork is not None or self.step < self.story.last

    @action("pace")
    def set_pace(self, pace: Pace) -> None:
        self.pace = pace
