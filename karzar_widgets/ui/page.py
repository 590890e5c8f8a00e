"""What every screen offers to the widget that shows it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar, NamedTuple

from karzar_widgets.content.problems import explain
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.ui.actions import Action, action, actions_of, written
from karzar_widgets.ui.rendering import render
from karzar_widgets.ui.storage import Storage

LONGEST_ROUTE = 4000


class Link(NamedTuple):
    """What a folder's `open_page` is given.

    It returns a page, another screen's route to open instead, or `None`, or else raises a `Refusal`.
    """

    # The path's words after the first.
    parts: list[str]
    keys: dict[str, str]
    storage: Storage


class Page(ABC):
    """A state, the `@action` methods that change it, and a template that shows it."""

    template: ClassVar[str]
    # The name of the open dialog. The bridge makes the browser's Back close it.
    dialog: str | None = None
    # Why the last action was refused. If the template does not show it, a notice does.
    problem: str | None = None
    # An action may set it to another screen's route. Unlike a link, that waits for the taps before it.
    leads_to: str | None = None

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
        return type(self).__module__.removeprefix("karzar_widgets.").removeprefix("pages.").partition(".")[0]

    @property
    def subject(self) -> object:
        """When an action changes this, the browser's Back button returns to what was there before."""
        return self.path

    @property
    def context(self) -> object:
        """What a tap answers, such as the question, step or round. Its `repr` counts, and holds no secret."""
        return None

    @property
    def state(self) -> object:
        """Tells apart all that `recorded` actions can lead to. Its `repr` counts."""
        return self.route, self.context, self.dialog, self.tick_ms

    @property
    def tick_ms(self) -> int | None:
        """How soon the page wants `tick` to be called, if at all."""
        return None

    @property
    def watch_ms(self) -> int | None:
        """How often the kernel should ask `has_news`. Unlike a tick, that sends nothing unless there is."""
        return None

    def has_news(self, is_heard: bool) -> bool:
        """Whether to draw it again. `is_heard` says that its browser has spoken since the last look."""
        return False

    @property
    def likely_action(self) -> str | None:
        """An action without arguments, whose outcome the browser may hold ready and show at once.

        It is tried on a `copy` of the page, so it must only rebind attributes, and reveal no secret.
        """
        return None

    @property
    def actors(self) -> Sequence[object]:
        """The objects whose actions the page offers. Of two actions of one name, the earlier one's counts."""
        return (self,)

    def find_action(self, name: str) -> tuple[object, Action] | None:
        found = ((actor, actions_of(actor).get(name)) for actor in self.actors)
        return next(((actor, action) for actor, action in found if action), None)

    def act(self, name: str, *values: object) -> None:
        """Takes an action, whose values may still be text. A refusal becomes the page's `problem`."""
        found = self.find_action(name)
        if found is None:
            raise LookupError(f"{type(self).__name__} has no action {name!r}")
        actor, action = found
        if name != "tick":
            self.problem = None
        if action.closes_dialog:
            self.dialog = None
        with self.wording_refusals():
            getattr(actor, action.method)(*action.arguments([written(value) for value in values]))
            self.after_action()

    @contextmanager
    def wording_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.problem = self.explain(refusal)

    def explain(self, refusal: Refusal) -> str:
        return explain(refusal)

    def refresh(self) -> None:
        """Catches up with what others have changed, such as another tab. It runs before every request."""
        return

    def after_action(self) -> None:
        """Runs after each action that was not refused. A page may save itself here."""
        return

    @action
    def tick(self) -> None:
        """See `tick_ms`."""
        return

    @action("open", anytime=True, recorded=True)
    def open_dialog(self, name: str) -> None:
        self.dialog = name

    @action("close", anytime=True, recorded=True)
    def close_dialog(self) -> None:
        self.dialog = None

    def gives_way_to(self, other: "Page") -> bool:
        """Whether a link to `other` stays within this screen, and so needs no way back."""
        return other._folder == self._folder

    def take_over_from(self, left: "Page") -> None:
        """Runs when a link or Back leads here, and may keep what an older link does not know."""
        return

    def render(self, uid: str, in_app: bool, back: str | None = None) -> str:
        """`uid` keeps a notebook's widgets' ids apart. `back` is the route of the screen that led here."""
        return render(self.template, page=self, uid=uid, in_app=in_app, back=back)
