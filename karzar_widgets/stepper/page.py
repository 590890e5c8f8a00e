"""The stepper's page: its link, its sheets, and the deal that it shows."""

import secrets
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Literal, Self
from urllib.parse import urlencode

from karzar_widgets.charts.scores import KINDS, Chart, ScoreCharts
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.scores import GameEnded, Standings
from karzar_widgets.games.switches import Switch
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.kits.kit import Kit
from karzar_widgets.kits.landmark import Landmark, found_in
from karzar_widgets.stepper.deck_choice import deck_of_link
from karzar_widgets.stepper.playback import Playback
from karzar_widgets.stories.deal import NEW_SEEDS, Deal, read_reading
from karzar_widgets.stories.story import Fork, Place, Story, dealt_story
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.storage import Storage
from karzar_widgets.ui.stored_deck import own_deck

PLACE_KEYS = ("step", "if", "if_step", "chart")
OWN_KEYS = ("deck", *PLACE_KEYS)


class StepPage(Playback):
    template = "stepper/page.html"
    # Whether its link shows the same thing on another device.
    is_shareable = True

    def __init__(self, story: Story, step: int = 0, storage: Storage | None = None) -> None:
        super().__init__(story, step)
        self.storage = storage or Storage()
        self.chart = KINDS[0]
        # Its own, since a kernel's tabs would push each other out of one cache at every step.
        self._forks_in = lru_cache(maxsize=2)(lambda story, part: kit_of(story.game).forks(story, part))

    @classmethod
    def from_link(cls, game: str, keys: dict[str, str], storage: Storage | None = None) -> Self:
        deck = deck_of_link(keys, storage or Storage())
        deal = Deal.from_link(game, {key: text for key, text in keys.items() if key not in OWN_KEYS})
        refusal = None
        try:
            deal = deal.with_deck(deck)
        except Refusal as unfit:
            refusal = unfit
        page = cls(dealt_story(deal), 0, storage)
        page.take_place(keys)
        if refusal:
            page.problem = page.explain(refusal)
        return page

    def take_place(self, keys: Mapping[str, str]) -> None:
        """Goes to where a link's `place_keys` say. Every screen that shows a stepper uses the pair."""
        if (step := keys.get("step")) is not None:
            self.go_to(self.story.last if step == "end" else whole_number("step", step, 0, self.story.last))
        if "if" in keys:
            self.what_if(keys["if"])
            assert self.fork
            self.fork_step = whole_number("if_step", keys.get("if_step", "0"), 0, len(self.fork.steps) - 1)
        if keys.get("chart") in KINDS:
            self.chart = keys["chart"]

    def place_keys(self) -> dict[str, object]:
        fork = {"if": self.fork.kind, "if_step": self.fork_step} if self.fork else {}
        chart = {"chart": self.chart} if self.has_charts and self.chart != KINDS[0] else {}
        return {"step": self.step} | fork | chart

    @property
    def route(self) -> str:
        keys = self.story.deal.link_keys() if self.story.deal else {}
        return f"/step/{self.story.game}?{urlencode(keys | self.place_keys())}"

    @property
    def subject(self) -> object:
        deal = self.story.deal
        return deal and (deal.game, deal.players, deal.seed, deal.dealt_from)

    # What the template shows.

    @property
    def kit(self) -> Kit:
        return kit_of(self.story.game)

    @property
    def switches(self) -> tuple[Switch, ...]:
        return self.kit.rules.switches

    @property
    def player_counts(self) -> range:
        return self.kit.rules.player_counts

    def scene(self) -> Any:
        deal = self.story.deal
        viewer = deal.seat - 1 if deal and deal.seat else None
        return self.kit.scene(self.current, self.story.names, viewer, self.story.deck)

    @property
    def offers_own_deck(self) -> bool:
        return bool(self.story.deal and self.kit.rules.takes_deck and own_deck(self.storage))

    @property
    def has_charts(self) -> bool:
        return isinstance(self.current.event, Standings | GameEnded)

    def charts(self) -> list[Chart]:
        if not self.has_charts:
            return []
        charts = ScoreCharts(self.story.game, self.current.view.scores, self.story.names)
        return [charts.totals(), charts.parts()]

    def forks(self) -> Mapping[str, Fork]:
        return self._forks_in(self.story, self.section)

    def starts(self, part: str, count: int) -> list[int | None]:
        """The step at which each of so many battles or rounds begins, if it does."""
        period = self.section.place.period
        return [self.story.start_of(Place(part, number + 1, period)) for number in range(count)]

    def card_menu(self) -> tuple[list[Landmark], list[Landmark]]:
        period = self.section.place.period
        start = next(section.steps.start for section in self.story.sections if section.place.period == period)
        return found_in(self.story, self.kit.cards, start), found_in(self.story, self.kit.moments, start)

    def explain(self, refusal: Refusal) -> str:
        """The settings show it, beside the choice of deck."""
        if refusal.path == ("deck",):
            self.dialog = "settings"
        return super().explain(refusal)

    def redeal(self, deal: Deal) -> None:
        """Stays on the step for another view, and in the battle or round for other switches."""
        before, place, subject = self.story.deal, self.section.place, self.subject
        self.story, self.fork, self.playing = dealt_story(deal), None, False
        if self.subject != subject:
            self.step = 0
        elif before and before.rulings != deal.rulings:
            # Other switches may make another game, which staying on its final count would skip.
            self.step = self.story.start_of(Place("round", 1) if place == Place("score") else place) or 0

    @property
    def deal(self) -> Deal:
        """Only a dealt game shows the controls that need this."""
        assert self.story.deal
        return self.story.deal

    # Actions.

    @action("chart", anytime=True, recorded=True)
    def show_chart(self, kind: str) -> None:
        self.chart = kind

    @action(anytime=True)
    def what_if(self, helper: str) -> None:
        if helper not in self.forks():
            raise Refusal("bad_what_if")
        fork = self.forks()[helper]
        self.jump(fork.parts_at)
        self.fork, self.fork_step = fork, 0

    @action("real", anytime=True, recorded=True)
    def leave_fork(self) -> None:
        self.jump(self.step)

    @action
    def new_deal(self) -> None:
        self.redeal(self.deal.with_seed((self.deal.seed + 1 + secrets.randbelow(NEW_SEEDS - 1)) % NEW_SEEDS))
        self.dialog = None

    @action("game", anytime=True)
    def set_game(self, game: str) -> None:
        self.redeal(self.deal.with_game(game))

    @action("players", anytime=True)
    def set_players(self, count: int) -> None:
        self.redeal(self.deal.with_players(count))

    @action("deck", anytime=True)
    def set_deck(self, whose: Literal["own", "ours"]) -> None:
        self.redeal(self.deal.with_deck(own_deck(self.storage) if whose == "own" else None))

    @action("seat", anytime=True)
    def set_seat(self, seat: int | None) -> None:
        self.redeal(self.deal.with_seat(seat))

    @action("ruling", anytime=True)
    def set_ruling(self, name: str, reading: str) -> None:
        self.redeal(self.deal.with_rulings(dict(self.deal.rulings) | {name: read_reading(reading)}))
