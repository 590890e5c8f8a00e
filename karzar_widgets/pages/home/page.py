from karzar_widgets.courses.progress import Progress
from karzar_widgets.games.karzar.deck import stand_in_deck
from karzar_widgets.ui.page import Link, Page
from karzar_widgets.ui.stored_deck import own_deck


def open_page(link: Link) -> Page:
    return HomePage(Progress(link.storage), has_own_deck=own_deck(link.storage) is not None)


class HomePage(Page):
    template = "home/page.html"
    route = "/"

    def __init__(self, progress: Progress, has_own_deck: bool) -> None:
        self.champions = [hero for hero in stand_in_deck().heroes if hero.champion]
        self.has_own_deck = has_own_deck
        self.progress = progress
