"""`#/step/GAME` opens the stepper on a dealt game."""

from karzar_widgets.stepper.page import StepPage
from karzar_widgets.ui.page import Link, Page


def open_page(link: Link) -> Page | None:
    return StepPage.from_link(link.parts[0], link.keys, link.storage) if len(link.parts) == 1 else None
