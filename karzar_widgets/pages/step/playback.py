"""A place in a story, or in a fork of it, and the ways of moving it."""

from collections.abc import Sequence

from markupsafe import Markup

from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.trace import Step
from karzar_widgets.pages.step.story import Section, Story
from karzar_widgets.pages.step.what_if import Fork
from karzar_widgets.ui.page import Page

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
        # Any move closes it.
        self.sheet: str | None = None
        self.playing = False
        self.pace = "normal"

    @property
    def tick_ms(self) -> int | None:
        return reading_ms(self.sentence, self.pace) if self.playing else None

    @property
    def likely_action(self) -> tuple[str, str] | None:
        return None if self.sheet or self.playing else ("next", self.position)

    # What the template shows. `steps` and `at` follow the fork while one is open.

    @property
    def steps(self) -> Sequence[Step]:
        return self.fork.steps if self.fork else self.story.steps

    @property
    def at(self) -> int:
        return self.fork_step if self.fork else self.step

    @property
    def position(self) -> str:
        """Next and back name the step that they answer, so that a stale tap is dropped."""
        return f"{self.step}.{self.fork_step}" if self.fork else str(self.step)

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

    # Actions.

    def go_to(self, step: int) -> None:
        self.step, self.fork, self.sheet = min(max(step, 0), self.story.last), None, None

    def _move(self, by: int) -> None:
        self.sheet = None
        if self.fork is None:
            self.go_to(self.step + by)
        elif self.fork_step + by in self.scrubbed:
            self.fork_step += by
        else:
            self.go_to(self.fork.rejoins_at if by > 0 else self.fork.parts_at)

    def on_next(self, position: str) -> None:
        if position == self.position:
            self._move(1)

    def on_back(self, position: str) -> None:
        if position == self.position:
            self._move(-1)

    def on_scrub(self, value: str) -> None:
        at = whole_number("step", value, self.scrubbed[0], self.scrubbed[-1])
        if self.fork:
            self.fork_step = at
        else:
            self.step = at

    def on_jump(self, value: str) -> None:
        self.go_to(whole_number("step", value, 0, self.story.last))

    def on_autoplay(self, value: str) -> None:
        self.playing = value == "on"
        self.on_tick("")

    def on_tick(self, _: str) -> None:
        if self.playing:
            self._move(1)
            self.playing = self.fork is not None or self.step < self.story.last

    def on_pace(self, value: str) -> None:
        self.pace = value if value in MS_A_WORD else self.pace

    def on_close(self, _: str) -> None:
        self.sheet = None
