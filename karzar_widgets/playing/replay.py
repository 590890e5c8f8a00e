"""A finished game in the stepper, with every card shown."""

from collections.abc import Mapping
from urllib.parse import urlencode

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.sittings.sitting import Sitting
from karzar_widgets.stepper.page import StepPage
from karzar_widgets.stories.story import Story


class ReplayPage(StepPage):
    template = "playing/replay.html"
    is_shareable = False

    def __init__(self, sitting: Sitting | None, keys: Mapping[str, str], path: str, back: str) -> None:
        """`back` is the route of the game itself."""
        if sitting is None:
            raise Refusal("no_finished_game")
        match = sitting.match
        story = Story(
            sitting.game,
            sitting.names,
            match.rulings,
            sitting.steps_for(None),
            sitting.log(),
            sitting.result(),
            deck=match.own_deck,
        )
        super().__init__(story)
        self._path, self._back = path, back
        self.take_place(keys)

    @property
    def route(self) -> str:
        return f"{self._path}?{urlencode(self.place_keys())}"

    def render(self, uid: str, in_app: bool, back: str | None = None) -> str:
        """Drawn as a guest even in the app, so that its bar leads back to the game."""
        return super().render(uid, in_app=False, back=self._back)
