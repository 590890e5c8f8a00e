"""The game that shows each rule, and one position under each reading of a switch."""

from functools import cache
from typing import Any, NamedTuple

from karzar_widgets.content.rulebook import rulebook
from karzar_widgets.content.wording import SENTENCES, text_file
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.switches import Reading, Switch
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.kits.kit import Kit
from karzar_widgets.stories.deal import Deal
from karzar_widgets.stories.story import Story, dealt_story

Example = dict[str, Any]
SWITCHES = {switch.name: switch for game in GAMES.values() for switch in game.switches}


class ReadingShown(NamedTuple):
    reading: Reading
    story: Story
    # The step at which the reading is applied.
    decided_at: int

    @property
    def kit(self) -> Kit:
        return kit_of(self.story.game)

    @property
    def sentences(self) -> list[str]:
        """That step, and the result that follows from it."""
        deciding, *later = self.story.steps[self.decided_at :]
        results = [step for step in later if isinstance(step.event, self.kit.result_events)]
        return [self.story.narrator.sentence(step) for step in (deciding, *results[:1])]


class Comparison(NamedTuple):
    switch: Switch
    position: str
    outcomes: list[ReadingShown]


def example_of(rule: str) -> tuple[Story, int]:
    """The story, and the step at which it first shows the rule."""
    example = next((each for each in _examples() if rule in each["rules"]), None)
    if example is None:
        stories = [dealt_story(Deal.checked(rulebook()[rule].game))]
    elif "switch" in example:
        stories = [outcome.story for outcome in comparison(example["switch"]).outcomes]
    else:
        stories = [_story(example)]
    shows_it = SENTENCES.compile_expression(text_file("rules/examples")["opens_when"].get(rule, "true"))
    return next(
        (story, at)
        for story in stories
        for at, (event, view) in enumerate(story.steps)
        if event.rule == rule and shows_it(event=event, view=view)
    )


def switch_of(rule: str) -> Switch | None:
    return next((switch for switch in SWITCHES.values() if switch.rule == rule), None)


@cache
def comparison(name: str) -> Comparison:
    switch = SWITCHES[name]
    example = next(each for each in _examples() if each.get("switch") == name)
    stories = [_story(example | {"rulings": {name: reading}}) for reading in switch.readings]
    outcomes = [
        ReadingShown(reading, story, _deciding_step(story, example["rules"]))
        for reading, story in zip(switch.readings, stories, strict=True)
    ]
    return Comparison(switch, example["position"], outcomes)


def _examples() -> list[Example]:
    examples: list[Example] = text_file("rules/examples")["example"]
    return examples


def _deciding_step(story: Story, rules: list[str]) -> int:
    also = kit_of(story.game).deciding_events
    return max(
        at for at, (event, _) in enumerate(story.steps) if event.rule in rules or isinstance(event, also)
    )


def _story(example: Example) -> Story:
    if "deal" in example:
        keys = {key: str(value) for key, value in example["deal"].items()}
        return dealt_story(Deal.from_link(keys.pop("game"), keys))
    kit = kit_of(rulebook()[example["rules"][0]].game)
    return kit.example_story(example)
