"""Run once by the fork server: whatever is loaded here, every kernel has from birth and shares."""

import gc

import ipykernel.debugger
import ipykernel.kernelapp  # noqa: F401

import karzar_widgets.server.provisioner
import karzar_widgets.widgets.app  # noqa: F401
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.pages.routes import open_route
from karzar_widgets.pages.step.page import StepPage

OPENING_ROUTES = (
    "/",
    "/learn/karzar",
    "/learn/karzar/quick",
    "/learn/naro/quick/box",
    "/rules/karzar?q=zal",
    "/rules/naro?q=bang",
    "/rules/karzar/rulings",
    "/rules/naro/rulings",
    "/play",
    "/lab/karzar",
    "/lab/naro",
)


def warm_up() -> None:
    """Plays the opening games, and compiles the templates and sentences that they use."""
    for route in OPENING_ROUTES:
        open_route(route).render("warm", in_app=True)
    for game in GAMES:
        page = StepPage.from_link(game, {})
        kinds = {(type(event), event.rule): at for at, (event, _) in enumerate(page.steps)}
        for at in kinds.values():
            page.go_to(at)
            page.render("warm", in_app=True)


warm_up()
# Frozen objects are never scanned, so their pages stay shared.
gc.freeze()
