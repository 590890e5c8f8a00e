"""A battle of the story, fought again with one helper more or fewer."""

from dataclasses import dataclass
from typing import NamedTuple

from karzar_widgets.games.karzar import events
from karzar_widgets.games.karzar.cards import PRIORITY
from karzar_widgets.games.karzar.view import Arch
from karzar_widgets.games.karzar.what_if import refight, with_helper, without_helper
from karzar_widgets.stories.story import Fork, Section, Story


class Difference(NamedTuple):
    battle: int
    real: Arch
    imagined: Arch


@dataclass(frozen=True)
class HelperFork(Fork):
    """It leaves when the helpers are shown, and comes back when the battle has ended."""

    added: bool
    here: Difference
    # The other battles whose winner, or whose hero from the Witch, would differ.
    elsewhere: list[Difference]

    @property
    def matters(self) -> bool:
        return self.here.real.winner != self.here.imagined.winner or bool(self.elsewhere)


def forks(story: Story, section: Section) -> dict[str, HelperFork]:
    """Each helper taken away if it was played, or added if it was not. Empty outside a battle."""
    if section.place.part != "battle":
        return {}
    last_of = {type(story.steps[at].event): at for at in section.steps}
    before = story.steps[last_of[events.HeroesShown]].view
    parts_at, rejoins_at = last_of[events.HelpersShown], last_of[events.BattleEnded]
    plays = story.steps[rejoins_at].view.arches[before.battle.place].helpers
    found = {}
    for kind in PRIORITY:
        added = all(play.card.kind is not kind for play in plays)
        steps = refight(before, (with_helper if added else without_helper)(plays, kind), story.rulings)
        # The extra arch stands for a ninth battle that only one of the two has.
        rows = [(*step.view.arches, Arch()) for step in (story.steps[rejoins_at], steps[-1])]
        pairs = [Difference(index, *arches) for index, arches in enumerate(zip(*rows, strict=False))]
        here = pairs.pop(before.battle.place)
        elsewhere = [
            pair
            for pair in pairs
            if (pair.real.winner, pair.real.sent) != (pair.imagined.winner, pair.imagined.sent)
        ]
        found[kind.value] = HelperFork(kind, steps, parts_at, rejoins_at, added, here, elsewhere)
    return found
