"""The whole app as one widget."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

import traitlets

from karzar_widgets.pages.home.page import HomePage
from karzar_widgets.pages.problem.page import ProblemPage
from karzar_widgets.pages.routes import open_route
from karzar_widgets.widgets.screen import Screen


class App(Screen):
    """Every screen, chosen by the part of the browser's address after `#`."""

    _follows_url = traitlets.Bool(True).tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        # Not drawn yet: the browser first says which page it wants.
        self._page = HomePage()

    def __repr__(self) -> str:
        return "App()"

    def _open(self, route: str, answers: str) -> None:
        with self._surviving(route, answers):
            self._page = open_route(route)
            self._show(answers)

    def _act(self, action: str, value: str, answers: str) -> None:
        with self._surviving(self._page.route, answers):
            super()._act(action, value, answers)

    @contextmanager
    def _surviving(self, route: str, answers: str) -> Iterator[None]:
        try:
            yield
        except Exception:
            # The kernel's own sys.stderr would send it to the browser.
            traceback.print_exc(file=sys.__stderr__)
            self._page = ProblemPage(route)
            self._show(answers)
