"""What the list of lessons, a lesson and its handouts have in common."""

import secrets

from karzar_widgets.lessons.links import Showing
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.page import Page


class LessonScreen(Page):
    showing: Showing
    # The seeds that this visit has left for another. The browser's history still holds them.
    _old_seeds: frozenset[int] = frozenset()

    @action("projector", anytime=True)
    def switch_projector(self) -> None:
        self.showing = self.showing._replace(projector=not self.showing.projector)

    @action("balloons", anytime=True)
    def switch_balloons(self) -> None:
        self.showing = self.showing._replace(balloons=not self.showing.balloons)

    @action(anytime=True)
    def new_seed(self) -> None:
        # Four digits, which a teacher can read out; and never the same again.
        self.take_seed(1000 + (self.showing.seed - 999 + secrets.randbelow(8999)) % 9000)

    def take_seed(self, seed: int) -> None:
        self._old_seeds |= {self.showing.seed}
        self.showing = self.showing._replace(seed=seed)

    def gives_way_to(self, other: Page) -> bool:
        return isinstance(other, LessonScreen)

    def take_over_from(self, left: Page) -> None:
        """Back from a worksheet with fresh numbers keeps them, so that the key is that sheet's."""
        if isinstance(left, LessonScreen):
            self._old_seeds = left._old_seeds
            if left.path != self.path and self.showing.seed in self._old_seeds:
                self.take_seed(left.showing.seed)

    def render(self, uid: str, in_app: bool, back: str | None = None) -> str:
        return self.showing.retell(super().render(uid, in_app, back))
