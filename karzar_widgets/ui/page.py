"""What every screen offers to the widget that shows it."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

from karzar_widgets.ui.rendering import render
from karzar_widgets.ui.storage import Storage


class Link(NamedTuple):
    """What a folder's `open_page` is given. It returns a page or `None`, or raises a `Refusal`."""

    # The path's words after the first.
    parts: list[str]
    keys: dict[str, str]
    storage: Storage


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
    def styles(self) -> tuple[str, ...]:
        """The folders of `pages/` whose stylesheets it needs."""
        return (self._folder,)

    @property
    def _folder(self) -> str:
        return type(self).__module__.removeprefix("karzar_widgets.pages.").partition(".")[0]

    @property
    def subject(self) -> object:
        """When an action changes this, the browser's Back button returns to what was there before."""
        return self.path

    @property
    def tick_ms(self) -> int | None:
        """How soon the page wants the action `tick`, if at all."""
        return None

    @property
    def watch_ms(self) -> int | None:
        """How often the kernel should ask `has_news`. Unlike a tick, that sends nothing unless there is."""
        return None

    def has_news(self, is_heard: bool) -> bool:
        """Whether to draw it again. `is_heard` says that its browser has spoken since the last look."""
        return False

    @property
    def likely_action(self) -> tuple[str, str] | None:
        """An action and its value, whose outcome the browser may hold ready and show at once.

        It is tried on a shallow copy of the page, so it must only rebind attributes, and reveal no secret.
        """
        return None

    def act(self, action: str, value: str) -> None:
        if handler := getattr(self, "on_" + action.replace("-", "_"), None):
            handler(value)

    def gives_way_to(self, other: "Page") -> bool:
        """Whether a link to `other` stays within this screen, and so needs no way back."""
        return other._folder == self._folder

    def render(self, uid: str, in_app: bool, back: str | None = None) -> str:
        """`uid` keeps a notebook's widgets' ids apart. `back` is the route of the screen that led here."""
        return render(self.template, page=self, uid=uid, in_app=in_app, back=back)
