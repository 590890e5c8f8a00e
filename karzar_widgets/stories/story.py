"""A whole game as steps to walk, grouped into the places that one can jump to."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from karzar_widgets.bots.demo import play_demo
from karzar_widgets.content.games import GAME_TEXTS
from karzar_widgets.content.narration import Narrator
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.switches import Rulings
from karzar_widgets.games.trace import Step, Trace
from karzar_widgets.persian.names import CAST, NAMES, seat_names
from karzar_widgets.persian.numbers import number
from karzar_widgets.stories.deal import Deal


class Place(NamedTuple):
    # "deal", "battle", "round" or "score"
    part: str
    number: int = 0
    # From 1; 0 in a game that is dealt only once. `GameText.period` is the game's word for it.
    period: int = 0

    @property
    def name(self) -> str:
        return f"{NAMES[self.part]} {number(self.number)}" if self.number else NAMES[self.part]

    def title(self, game: str) -> str:
        return f"{GAME_TEXTS[game].period} {number(self.period)}، {self.name}" if self.period else self.name


class Section(NamedTuple):
    place: Place
    steps: range


@dataclass(frozen=True)
class Fork:
    """A stretch of a story, played again with one thing changed."""

    # What was changed.
    kind: str
    steps: list[Step]
    # The real game's steps at which it leaves and comes back.
    parts_at: int
    rejoins_at: int


def place_of(step: Step) -> Place:
    return Place(*step.view.section)


class Story:
    def __init__(
        self,
        game: str,
        names: Sequence[str],
        rulings: Rulings,
        steps: list[Step],
        log: dict[str, Any],
        result: dict[str, Any],
        deal: Deal | None = None,
        deck: Deck | None = None,
    ) -> None:
        self.game = game
        self.names = names
        self.rulings = rulings
        self.steps = steps
        self.log = log
        self.result = result
        # None for a game that was read from a log.
        self.deal = deal
        # None for our stand-in.
        self.deck = deck
        self.narrator = Narrator(game, names)
        self.last = len(steps) - 1
        self.sections: list[Section] = []
        for place, run in groupby(range(len(steps)), lambda at: place_of(steps[at])):
            members = list(run)
            self.sections.append(Section(place, range(members[0], members[-1] + 1)))

    def section_at(self, step: int) -> Section:
        return self.sections[bisect_right(self.sections, step, key=lambda section: section.steps.start) - 1]

    def start_of(self, place: Place) -> int | None:
        return next((section.steps.start for section in self.sections if section.place == place), None)


@lru_cache(maxsize=6)
def dealt_story(deal: Deal) -> Story:
    trace = Trace(viewer=deal.seat - 1 if deal.seat else None)
    match = GAMES[deal.game](deal.players, deal.seed, dict(deal.rulings), trace, deal.deck)
    play_demo(match)
    names = list(CAST[: deal.players])
    named = {"game": deal.game, "names": names}
    log, result = named | match.log(), named | match.result()
    # A match refers to itself, and would keep the steps until the next full garbage collection.
    steps, trace.steps = trace.steps, []
    return Story(deal.game, names, match.rulings, steps, log, result, deal, match.own_deck)


def judged_story(log: Any) -> Story:
    from karzar_widgets.logs.judge import judge

    trace = Trace()
    verdict = judge(log, trace)
    names = verdict.names or seat_names(verdict.game, verdict.players or 0)
    return Story(verdict.game, names, verdict.rulings, trace.steps, verdict.log, verdict.result)
