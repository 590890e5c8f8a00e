from karzar_widgets.games.karzar.deck import stand_in_deck
from karzar_widgets.pages.learn.progress import Progress
from karzar_widgets.pages.page import Link, Page


def open_page(link: Link) -> Page:
    return HomePage(Progress(link.storage))


class HomePage(Page):
    template = "home/page.html"
    route = "/"

    def __init__(self, progress: Progress) -> None:
        self.champions = [hero for hero in stand_in_deck().heroes if hero.champion]
        self.resume = progress.bookmark
