"""Run once by the fork server: whatever is loaded here, every kernel has from birth and shares."""

import gc
import sys
import traceback
from importlib import import_module

import karzar_widgets.server.provisioner
import karzar_widgets.widgets.app  # noqa: F401
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.pages.lessons.catalogue import lesson_ids
from karzar_widgets.pages.routes import FOLDERS
from karzar_widgets.server.warming import open_first_pages
from karzar_widgets.stepper.page import StepPage
from karzar_widgets.ui.rendering import TEMPLATES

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
    "/deck",
    "/lab/karzar",
    "/lab/naro",
    "/score",
    "/referee",
    "/deck",
    "/lessons",
    *(f"/lessons/{id}" for id in lesson_ids()),
    "/referee",
)

# What a kernel imports as it starts.
KERNEL_IMPORTS = (
    "faulthandler",
    "ipykernel.debugger",
    "ipykernel.kernelapp",
    "importlib.readers",
    "IPython.core.completerlib",
    "IPython.core.debugger",
    "IPython.core.logger",
    "IPython.core.oinspect",
    "IPython.extensions.storemagic",
    "psutil",
    "tornado.platform.asyncio",
    "zmq.utils.garbage",
)


def warm_up() -> None:
    """Plays the opening games, and compiles the templates and sentences that they use."""
    for folder in FOLDERS.values():
        import_module(f"karzar_widgets.pages.{folder}.page")
    for template in TEMPLATES.list_templates(["html"]):
        TEMPLATES.get_template(template)
    open_first_pages(OPENING_ROUTES)
    for game in GAMES:
        page = StepPage.from_link(game, {})
        kinds = {(type(event), event.rule): at for at, (event, _) in enumerate(page.steps)}
        for at in kinds.values():
            page.go_to(at)
            page.render("warm", in_app=True)


# No kernel of ours is debugged, and ipykernel does without it.
sys.modules["debugpy"] = None  # type: ignore[assignment]
for module in KERNEL_IMPORTS:
    import_module(module)
try:
    warm_up()
except Exception:
    # One broken screen must not take the others with it.
    traceback.print_exc(file=sys.stderr)
# Frozen objects are never scanned, so their pages stay shared.
gc.freeze()
