"""Brings a game of `/play` to the moment that a test needs."""

from karzar_widgets.pages.play.page import PlayPage
from karzar_widgets.sittings.setup import Setup
from karzar_widgets.ui.storage import Storage
from tests.support import thumb


def begun(game, seats=None, seed=1, rulings=None):
    page = PlayPage(Storage())
    page.begin(Setup.checked(game, None, seats, rulings).dealt(seed))
    return page


def thumb_at(page):
    return thumb.Thumb(page.route, page.shelf.storage)


def markup(page):
    return page.render("kz", in_app=True)


def controls(page, *actions):
    """Each as the arguments of `page.act`."""
    found = (each for each in thumb.controls(markup(page)) if each.action in actions)
    return [(each.action,) if each.value is None else (each.action, each.value) for each in found]


def to_question(page):
    """Skips the narration and lifts the cover. False at the end of the game."""
    while (mode := page.table.mode) not in ("ask", "end"):
        page.act("uncover" if mode == "cover" else "skip")
    return mode == "ask"


def make_move(page, chance):
    page.act("move", chance.choice(list(page.table.question().options)))


def play_until(page, chance, is_reached=lambda question: False):
    while to_question(page):
        if is_reached(page.table.question()):
            return True
        make_move(page, chance)
    return False
