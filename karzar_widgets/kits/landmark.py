"""The stepper's card menu: where in a game each card acts, and each rare moment happens."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from karzar_widgets.stories.story import Story


class Landmark(NamedTuple):
    key: str
    is_shown_by: Callable[[Any], bool]
    # A card needs none.
    title: str = ""
    # Set by `found_in`. It stays None if the game never shows it.
    step: int | None = None


def event_is(kind: type) -> Callable[[Any], bool]:
    return lambda event: isinstance(event, kind)


def found_in(story: Story, landmarks: Iterable[Landmark], start: int) -> list[Landmark]:
    """The first of each from `start` on, or else the first in the game."""
    order = [*range(start, len(story.steps)), *range(start)]
    return [
        mark._replace(step=next((at for at in order if mark.is_shown_by(story.steps[at].event)), None))
        for mark in landmarks
    ]
