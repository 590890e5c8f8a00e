from karzar_widgets.games.karzar.deck import stand_in_deck
from karzar_widgets.pages.page import Link, Page


def open_page(link: Link) -> Page:
    return HomePage()


class HomePage(Page):
    template = "home/page.html"
    route = "/"

    def __init__(self) -> None:
        self.champions = [hero for hero in stand_in_deck().heroes if hero.champion]
