from karzar_widgets.content.games import editions
from karzar_widgets.content.wording import name_of, text_file
from karzar_widgets.courses.progress import Progress
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.ui.page import Link, Page
from karzar_widgets.ui.stored_deck import own_deck


def open_page(link: Link) -> Page:
    return HomePage(link)


class HomePage(Page):
    template = "home/page.html"
    route = "/"

    def __init__(self, link: Link) -> None:
        self.kits = {book: kit_of(editions(book)[0][0]) for book in text_file("rules/contents")}
        self.has_own_deck = own_deck(link.storage) is not None
        self.progress = Progress(link.storage)

    def links(self, screen: str) -> list[tuple[str, str]]:
        """Each game's name and route. The stepper opens an edition, and the other screens a book."""
        return [
            (name_of(book), f"/{screen}/{kit.game if screen == 'step' else book}")
            for book, kit in self.kits.items()
        ]
