"""The stepper's page: its link, its sheets, and the deal that it shows."""

import secrets
from typing import Any, Self
from urllib.parse import urlencode

from karzar_widgets.charts.scores import KINDS, Chart, ScoreCharts
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.scores import GameEnded, Standings
from karzar_widgets.games.switches import Switch
from karzar_widgets.pages.deck.stored import own_deck
from karzar_widgets.pages.parts.scenes import scene_of
from karzar_widgets.pages.step import landmarks
from karzar_widgets.pages.step.deal import NEW_SEEDS, Deal, read_reading
from karzar_widgets.pages.step.deck_choice import deck_of_link, deck_problem
from karzar_widgets.pages.step.playback import Playback
from karzar_widgets.pages.step.story import Place, Story, dealt_story
from karzar_widgets.pages.step.what_if import Fork, forks
from karzar_widgets.ui.page import Link, Page
from karzar_widgets.ui.storage import Storage

SHEETS = ("places", "cards", "settings", "what-if")


def open_page(link: Link) -> Page | None:
    return StepPage.from_link(link.parts[0], link.keys, link.storage) if len(link.parts) == 1 else None


class StepPage(Playback):
    template = "step/page.html"

    def __init__(self, story: Story, step: int = 0, storage: Storage | None = None) -> None:
        super().__init__(story, step)
        self.storage = storage or Storage()
        # Why the user's deck could not deal what was asked for.
        self.deck_problem: str | None = None
        self.chart = KINDS[0]

    @classmethod
    def from_link(cls, game: str, keys: dict[str, str], storage: Storage | None = None) -> Self:
        deck, problem = deck_of_link(keys, storage or Storage()), None
        keys.pop("deck", None)
        step, helper, fork_step = keys.pop("step", "0"), keys.pop("if", None), keys.pop("if_step", "0")
        deal = Deal.from_link(game, keys)
        try:
            deal = deal.with_deck(deck)
        except Refusal as refusal:
            problem = deck_problem(refusal)
        story = dealt_story(deal)
        page = cls(story, story.last if step == "end" else whole_number("step", step, 0, story.last), storage)
        page.deck_problem, page.sheet = problem, problem and "settings"
        if helper is not None:
            page.on_what_if(helper)
            if page.fork is None:
                raise Refusal("bad_what_if")
            page.fork_step = whole_number("if_step", fork_step, 0, len(page.fork.steps) - 1)
        return page

    @property
    def route(self) -> str:
        keys = (self.story.deal.link_keys() if self.story.deal else {}) | {"step": self.step}
        if self.fork:
            keys |= {"if": self.fork.kind, "if_step": self.fork_step}
        return f"/step/{self.story.game}?{urlencode(keys)}"

    @property
    def subject(self) -> object:
        deal = self.story.deal
        return deal and (deal.game, deal.players, deal.seed, deal.dealt_from)

    # What the template shows.

    @property
    def switches(self) -> tuple[Switch, ...]:
        return GAMES[self.story.game].switches

    @property
    def player_counts(self) -> range:
        return GAMES[self.story.game].player_counts

    def scene(self) -> Any:
        deal = self.story.deal
        viewer = deal.seat - 1 if deal and deal.seat else None
        return scene_of(self.current, self.story.names, viewer, self.story.deck)

    @property
    def offers_own_deck(self) -> bool:
        return bool(self.story.deal and GAMES[self.story.game].takes_deck and own_deck(self.storage))

    def charts(self) -> list[Chart]:
        event, view = self.current
        if not isinstance(event, Standings | GameEnded):
            return []
        charts = ScoreCharts(self.story.game, view.scores, self.story.names)
        return [charts.totals(), charts.parts()]

    def forks(self) -> dict[str, Fork]:
        return forks(self.story, self.section)

    def suggested_forks(self) -> list[Fork]:
        """None until the helpers are shown, since their names would give the cards away."""
        shown = [fork for fork in self.forks().values() if self.step >= fork.parts_at]
        return sorted(shown, key=lambda fork: (not fork.matters, fork.added))[:3]

    def battle_starts(self) -> list[int | None]:
        karzar = self.section.place.karzar
        return [self.story.start_of(Place("battle", number, karzar)) for number in range(1, 10)]

    def card_menu(self) -> tuple[list[landmarks.Landmark], list[landmarks.Landmark]]:
        karzar = self.section.place.karzar
        start = next(section.steps.start for section in self.story.sections if section.place.karzar == karzar)
        return (
            landmarks.landmarks(self.story, landmarks.CARDS, start),
            landmarks.landmarks(self.story, landmarks.MOMENTS, start),
        )

    # Actions. A value that no control offers is ignored.

    def act(self, action: str, value: str) -> None:
        if action not in ("tick", "autoplay", "chart", "storage"):
            self.playing, self.deck_problem = False, None
        try:
            super().act(action, value)
        except Refusal as refusal:
            if problem := deck_problem(refusal):
                self.deck_problem, self.sheet = problem, "settings"

    def redeal(self, deal: Deal) -> None:
        """Stays on the step for another view, and in the battle or round for other switches."""
        before, place, subject = self.story.deal, self.section.place, self.subject
        self.story, self.fork = dealt_story(deal), None
        if self.subject != subject:
            self.step = 0
        elif before and before.rulings != deal.rulings:
            # Other switches make another game of Naro, which its final count would skip.
            self.step = self.story.start_of(Place("round", 1) if place == Place("score") else place) or 0

    def on_chart(self, value: str) -> None:
        self.chart = value if value in KINDS else self.chart

    def on_open(self, sheet: str) -> None:
        if sheet in SHEETS and (sheet != "what-if" or self.forks()):
            self.sheet = sheet

    def on_what_if(self, helper: str) -> None:
        if fork := self.forks().get(helper):
            self.go_to(fork.parts_at)
            self.fork, self.fork_step = fork, 0

    def on_real(self, _: str) -> None:
        self.go_to(self.step)

    def on_new_deal(self, _: str) -> None:
        if deal := self.story.deal:
            self.redeal(deal.with_seed((deal.seed + 1 + secrets.randbelow(NEW_SEEDS - 1)) % NEW_SEEDS))
            self.sheet = None

    def on_game(self, game: str) -> None:
        if deal := self.story.deal:
            self.redeal(deal.with_game(game))

    def on_players(self, count: str) -> None:
        if deal := self.story.deal:
            self.redeal(deal.with_players(count))

    def on_deck(self, whose: str) -> None:
        if deal := self.story.deal:
            self.redeal(deal.with_deck(own_deck(self.storage) if whose == "own" else None))

    def on_seat(self, seat: str) -> None:
        if deal := self.story.deal:
            self.redeal(deal.with_seat(seat or None))

    def on_ruling(self, choice: str) -> None:
        name, _, reading = choice.partition("=")
        if deal := self.story.deal:
            self.redeal(deal.with_rulings(dict(deal.rulings) | {name: read_reading(reading)}))
