"""Karzar's short ways of writing an example in `content/rules/examples.toml`."""

from typing import Any

from karzar_widgets.bots.demo import play_demo
from karzar_widgets.games.karzar.dealer import KarzarDealer
from karzar_widgets.games.karzar.deck import Deck, stand_in_deck
from karzar_widgets.games.position import present
from karzar_widgets.games.trace import Trace
from karzar_widgets.persian.names import CAST
from karzar_widgets.stories.story import Story, judged_story


def example_story(example: dict[str, Any]) -> Story:
    if "thin_deal" in example:
        return _thinly_dealt(**example["thin_deal"])
    log = example.get("log") or {"game": KarzarDealer.game, "karzars": [{"battles": example["battles"]}]}
    return judged_story(log | present(rulings=example.get("rulings")))


def _thinly_dealt(players: int, seed: int, heroes_a_side: int) -> Story:
    ours = stand_in_deck()
    heroes, helpers = ours.entries[: len(ours.heroes)], ours.entries[len(ours.heroes) :]
    trace = Trace()
    thin = Deck.of([*heroes[:heroes_a_side], *heroes[-heroes_a_side:], *helpers])
    match = KarzarDealer(players, seed, trace=trace, deck=thin)
    play_demo(match)
    return Story(match.game, CAST[:players], match.rulings, trace.steps, match.log(), match.result())
