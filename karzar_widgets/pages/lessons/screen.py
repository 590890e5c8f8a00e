"""What the list of lessons, a lesson and its handouts have in common."""

import secrets

from karzar_widgets.pages.lessons.links import Showing
from karzar_widgets.ui.page import Page


class LessonScreen(Page):
    showing: Showing

    def on_projector(self, _: str) -> None:
        self.showing = self.showing._replace(projector=not self.showing.projector)

    def on_balloons(self, _: str) -> None:
        self.showing = self.showing._replace(balloons=not self.showing.balloons)

    def on_new_seed(self, _: str) -> None:
        # Four digits, which a teacher can read out; and never the same again.
        self.showing = self.showing._replace(
            seed=1000 + (self.showing.seed - 999 + secrets.randbelow(8999)) % 9000
        )

    def render(self, uid: str, in_app: bool, back: str | None = None) -> str:
        return self.showing.retell(super().render(uid, in_app, back))
