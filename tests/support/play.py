"""Plays a `PlayPage` as a person would: only through the controls in its markup."""

import re
from html import unescape

from karzar_widgets.pages.play.page import PlayPage
from karzar_widgets.pages.play.setup import Setup
from karzar_widgets.ui.storage import Storage

BUTTON = re.compile(r'<button[^>]*? data-action="([^"]+)" data-value="([^"]*)"([^>]*)>')


def begun(game, seats=None, seed=1, rulings=None):
    page = PlayPage(Storage())
    page.begin(Setup.checked(game, None, seats, rulings).dealt(seed))
    return page


def markup(page):
    return page.render("kz", in_app=True)


def controls(page, *actions):
    found = BUTTON.findall(markup(page))
    return [(act, unescape(value)) for act, value, rest in found if act in actions and "disabled" not in rest]


def press(page, action, name=""):
    page.act(action, f"{page.table.position}|{name}")


def to_question(page):
    """Skips the narration and lifts the cover. False at the end of the game."""
    while (mode := page.table.mode) not in ("ask", "end"):
        press(page, "uncover" if mode == "cover" else "skip")
    return mode == "ask"


def make_move(page, chance):
    press(page, "move", chance.choice(list(page.table.question().options)))


def play_until(page, chance, is_reached=lambda question: False):
    while to_question(page):
        if is_reached(page.table.question()):
            return True
        make_move(page, chance)
    return False
