"""The stepper as a widget of its own."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

import traitlets

from karzar_widgets.api import DeckSource, LogSource, deck_argument, in_persian, load_log
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.stepper.page import StepPage
from karzar_widgets.stories.deal import Deal
from karzar_widgets.stories.story import Story, dealt_story, judged_story
from karzar_widgets.ui.stored_deck import StorageWithDeck
from karzar_widgets.widgets.arguments import public_widget
from karzar_widgets.widgets.portable import Portable

DEAL_TRAITS = ("game", "players", "seed", "rulings", "seat")


@public_widget
class Stepper(Portable):
    """Walks through a whole game, one explained step at a time.

    Give a `game` to have one dealt and played from a seed, or a table `log` (a dict or a path).
    Every argument but `log` and `deck` is also a trait that can be set, observed and linked.
    docs/api.md has them all.
    """

    game = traitlets.Unicode()
    # The numbers are checked below, where their ranges are known.
    players: Any = traitlets.Any()
    seed: Any = traitlets.Any()
    rulings = traitlets.Dict()
    seat: Any = traitlets.Any()
    step: Any = traitlets.Any(0).tag(sync=True)
    last_step = traitlets.Int(read_only=True).tag(sync=True)
    sentence = traitlets.Unicode(read_only=True)
    log = traitlets.Dict(read_only=True)
    result = traitlets.Dict(read_only=True)

    _page: StepPage

    def __init__(
        self,
        game: str | None = None,
        *,
        players: int | None = None,
        seed: int | None = None,
        rulings: Mapping[str, Any] | None = None,
        seat: int | None = None,
        step: int = 0,
        log: LogSource | None = None,
        deck: DeckSource | None = None,
    ) -> None:
        storage = StorageWithDeck(deck_argument(deck))
        if log is None:
            story = dealt_story(
                Deal.checked("karzar" if game is None else game, players, seed, rulings, seat, storage.given)
            )
        else:
            story = judged_story(deepcopy(load_log(log)))
            given = zip((*DEAL_TRAITS, "deck"), (game, players, seed, rulings, seat, deck), strict=True)
            for name, value in given:
                if value is not None and (name, value) != ("game", story.game):
                    raise Refusal("log_is_fixed", given=name)
        page = StepPage(story, storage=storage)
        self._copied: Story | None = None
        super().__init__(page, storage)
        self._show()
        self.step = step

    def __repr__(self) -> str:
        source = f"players={self.players}, seed={self.seed}" if self._page.story.deal else "log=…"
        return f"Stepper({self.game!r}, {source})"

    @traitlets.validate("step")
    def _keep_step_in_range(self, proposal: Mapping[str, Any]) -> int:
        given, last = proposal["value"], self._page.story.last
        if type(given) is not int:
            code = "number_as_text" if isinstance(given, str) else "bad_number"
            with in_persian():
                raise Refusal(code, "step", key="step", given=given, low=0, high=last)
        return min(max(given, 0), last)

    @traitlets.validate(*DEAL_TRAITS)
    def _check_deal(self, proposal: Mapping[str, Any]) -> Any:
        name, value = proposal["trait"].name, proposal["value"]
        if _is_same(value, self._page_traits()[name]):
            return value
        deal = self._deal_with(name, value)
        return value if name == "rulings" else getattr(deal, name)

    @traitlets.observe("step", *DEAL_TRAITS)
    def _follow_trait(self, change: Mapping[str, Any]) -> None:
        name, value = change["name"], change["new"]
        if value == self._page_traits()[name]:
            return
        if name == "step":
            self._page.go_to(value)
        else:
            self._page.redeal(self._deal_with(name, value))
        self._show()

    def _deal_with(self, name: str, value: Any) -> Deal:
        deal = self._page.story.deal
        with in_persian():
            if deal is None:
                raise Refusal("log_is_fixed", given=name)
            # Several traits may have been set together, under `hold_trait_notifications`.
            wanted, shown = (
                {trait: getattr(self, trait) for trait in DEAL_TRAITS} | {name: value},
                self._page_traits(),
            )
            for trait in DEAL_TRAITS:
                if not _is_same(wanted[trait], shown[trait]):
                    deal = getattr(deal, f"with_{trait}")(wanted[trait])
            assert deal
            return deal

    def _page_traits(self) -> dict[str, Any]:
        story = self._page.story
        return {
            "game": story.game,
            "players": len(story.names) or None,
            "seed": story.deal and story.deal.seed,
            "rulings": dict(story.rulings),
            "seat": story.deal and story.deal.seat,
            "last_step": story.last,
            "step": self._page.step,
        }

    def _copy_traits(self) -> None:
        story = self._page.story
        values = self._page_traits() | {"sentence": self._page.sentence.striptags()}
        if story is not self._copied:
            # Copies, since widgets that show the same game share its story.
            values |= {"log": deepcopy(story.log), "result": deepcopy(story.result)}
            self._copied = story
        # Observers run only once every trait is up to date.
        with self.hold_trait_notifications():
            for name, value in values.items():
                self.set_trait(name, value)


def _is_same(given: object, shown: object) -> bool:
    """`True` is no seat, though it equals 1."""
    return given == shown and not isinstance(given, bool)
