"""The game that shows each rule, and one position under each reading of a switch."""

from copy import deepcopy
from functools import cache
from typing import Any, NamedTuple

from karzar_widgets.bots.demo import play_demo
from karzar_widgets.content.rulebook import rulebook
from karzar_widgets.content.wording import SENTENCES, text_file
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.karzar.dealer import Karzar
from karzar_widgets.games.karzar.deck import Deck, stand_in_deck
from karzar_widgets.games.karzar.events import BattleEnded, BattleRejudged
from karzar_widgets.games.naro.events import Wounded
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.scores import GameEnded
from karzar_widgets.games.switches import Reading, Switch
from karzar_widgets.games.trace import Trace
from karzar_widgets.persian.names import CAST
from karzar_widgets.stories.deal import Deal
from karzar_widgets.stories.story import Story, dealt_story, judged_story

Example = dict[str, Any]
SWITCHES = {switch.name: switch for game in GAMES.values() for switch in game.switches}
RESULTS = (BattleRejudged, BattleEnded, GameEnded)


class Outcome(NamedTuple):
    reading: Reading
    story: Story
    # The step at which the reading is applied.
    decided_at: int

    @property
    def sentences(self) -> list[str]:
        """That step, and the result that follows from it."""
        deciding, *later = self.story.steps[self.decided_at :]
        results = [step for step in later if isinstance(step.event, RESULTS)]
        return [self.story.narrator.sentence(step) for step in (deciding, *results[:1])]


class Comparison(NamedTuple):
    switch: Switch
    position: str
    outcomes: list[Outcome]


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
        Outcome(reading, story, _deciding_step(story, example["rules"]))
        for reading, story in zip(switch.readings, stories, strict=True)
    ]
    return Comparison(switch, example["position"], outcomes)


def _examples() -> list[Example]:
    examples: list[Example] = text_file("rules/examples")["example"]
    return examples


def _deciding_step(story: Story, rules: list[str]) -> int:
    """A wound counts too, since one that does not kill cites no rule of death."""
    return max(
        at for at, (event, _) in enumerate(story.steps) if event.rule in rules or isinstance(event, Wounded)
    )


def _story(example: Example) -> Story:
    if "deal" in example:
        keys = {key: str(value) for key, value in example["deal"].items()}
        return dealt_story(Deal.from_link(keys.pop("game"), keys))
    if "thin_deal" in example:
        return _thinly_dealt(**example["thin_deal"])
    log = deepcopy(example.get("log")) or {"game": "karzar", "karzars": [{"battles": example["battles"]}]}
    if "rulings" in example:
        log["rulings"] = example["rulings"]
    for played in log.get("rounds", []):
        played["aims"] = [seat or None for seat in played["aims"]]
    try:
        return judged_story(log)
    except Refusal as refusal:
        if refusal.code != "may_not_flee":
            raise
        # Under this reading the player who would flee must stay.
        del log["rounds"][-1]["flee"]
        return judged_story(log)


def _thinly_dealt(players: int, seed: int, heroes_a_side: int) -> Story:
    ours = stand_in_deck()
    heroes, helpers = ours.entries[: len(ours.heroes)], ours.entries[len(ours.heroes) :]
    trace = Trace()
    thin = Deck.of([*heroes[:heroes_a_side], *heroes[-heroes_a_side:], *helpers])
    match = Karzar(players, seed, trace=trace, deck=thin)
    play_demo(match)
    return Story(match.game, CAST[:players], match.rulings, trace.steps, match.log(), match.result())
