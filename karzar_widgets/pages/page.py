"""What every screen offers to the widget that shows it."""

from abc import ABC, abstractmethod
from typing import ClassVar

from karzar_widgets.pages.rendering import render


class Page(ABC):
    """An action named `new-deal` is handled by the method `on_new_deal`, which is given its value."""

    template: ClassVar[str]

    @property
    def path(self) -> str:
        return self.route.partition("?")[0]

    @property
    @abstractmethod
    def route(self) -> str:
        """The link that reopens the page as it is now."""

    @property
    def subject(self) -> object:
        """When an action changes this, the browser's Back button returns to what was there before."""
        return self.path

    @property
    def tick_ms(self) -> int | None:
        """How soon the page wants the action `tick`, if at all."""
        return None

    @property
    def likely_action(self) -> tuple[str, str] | None:
        """An action and its value, whose outcome the browser may hold ready and show at once.

        It is tried on a shallow copy of the page, so it must only rebind attributes, and reveal no secret.
        """
        return None

    def act(self, action: str, value: str) -> None:
        if handler := getattr(self, "on_" + action.replace("-", "_"), None):
            handler(value)

    def render(self, uid: str, in_app: bool) -> str:
        """`uid` keeps ids apart when a notebook holds several widgets; only the app links to other pages."""
        return render(self.template, page=self, uid=uid, in_app=in_app)
