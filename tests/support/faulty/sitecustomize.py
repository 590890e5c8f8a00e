"""On PYTHONPATH, this gives a server the screen `#/faulty`, which fails on request."""

import gc
import os
import secrets
import sys
import types

from karzar_widgets.pages import routes
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.page import Page
from tests.support.seeded.sitecustomize import seeded_draws

# Python runs only the first `sitecustomize` that it finds.
vars(secrets).update(seeded_draws())

SECRET = "only-for-the-log"


class FaultyPage(Page):
    route = "/faulty"
    styles = ()

    def __init__(self, fault):
        self.fault = fault

    def render(self, uid, in_app, back=None):
        if self.fault == "rendering":
            raise ValueError(SECRET)
        if self.fault == "counting":
            gc.collect()
            widget = sys.modules["ipywidgets"].Widget
            return (
                f'<div data-widgets="{sum(widget in type(each).__mro__ for each in gc.get_objects())}"></div>'
            )
        names = ("raise", "print", "spin", "spin-deafly", "swell")
        buttons = "".join(f'<button data-action="{name}">!</button>' for name in names)
        return f'<div data-page="/faulty">{buttons}</div>'

    @action("raise")
    def fail(self):
        raise ValueError(SECRET)

    @action
    def print(self):
        print(SECRET)

    @action
    def spin(self):
        while True:
            pass

    @action
    def spin_deafly(self):
        sum(range(10**12))

    @action
    def swell(self):
        self.hoard = b"x" * 600 * 2**20


def open_page(link):
    fault = link.keys.get("in")
    if fault == "opening":
        raise ValueError(SECRET)
    return FaultyPage(fault)


module = sys.modules["karzar_widgets.pages.faulty.page"] = types.ModuleType("page")
module.open_page = open_page
routes.FOLDERS["faulty"] = "faulty"

if switch := os.environ.get("FAULTY_WHILE_THIS_EXISTS"):
    open_route = routes.open_route

    def open_unless_broken(*arguments):
        if os.access(switch, os.F_OK):
            raise ValueError(SECRET)
        return open_route(*arguments)

    routes.open_route = open_unless_broken
