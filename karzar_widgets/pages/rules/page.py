"""A rulebook: its contents, one chapter, one entry or a search's hits, and its appendices."""

from collections.abc import Collection
from urllib.parse import urlencode

from markupsafe import Markup

from karzar_widgets.charts.qr import qr_svg
from karzar_widgets.content.problems import printable
from karzar_widgets.content.rulebook import FIRST_BOOK, Book, Entry, RuleChapter, find_book
from karzar_widgets.content.search.both_books import search_both
from karzar_widgets.content.search.index import index_of
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.pages.rules.example_page import ExamplePage
from karzar_widgets.pages.rules.examples import SWITCHES, Comparison, comparison, switch_of
from karzar_widgets.stepper.page import PLACE_KEYS
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.address import shared_address
from karzar_widgets.ui.page import Link, Page
from karzar_widgets.ui.stored_deck import own_deck

LONGEST_QUESTION = 200


def open_page(link: Link) -> Page | None:
    name, *rest = link.parts or [FIRST_BOOK]
    book = find_book(name, has_own_deck=bool(own_deck(link.storage)))
    match rest:
        case []:
            _check_keys(link.keys, ("q", "rule", "chapter"))
            return BookPage(book, link.keys.get("q", ""), link.keys.get("rule"), link.keys.get("chapter"))
        case [appendix] if appendix in book.appendices:
            _check_keys(link.keys, ())
            return BookPage(book, appendix=appendix, address=link.storage.address)
        case ["example", rule]:
            _check_keys(link.keys, ("reading", *PLACE_KEYS))
            return ExamplePage.of(find_book(name).entry(rule), link.keys)
    return None


def _check_keys(keys: Collection[str], known: tuple[str, ...]) -> None:
    for key in keys:
        if key not in known:
            raise Refusal("no_such_rulebook_key", given=key, known=known)


class BookPage(Page):
    """A question covers whatever else is open, which shows again when the question is cleared."""

    template = "rules/page.html"

    def __init__(
        self,
        book: Book,
        question: str = "",
        rule: str | None = None,
        chapter: str | None = None,
        appendix: str | None = None,
        address: str = "",
    ) -> None:
        if chapter is not None and chapter not in book.chapters:
            raise Refusal("no_such_rule_chapter", "chapter", given=chapter, known=list(book.chapters))
        self.book = book
        self.opened = None if rule is None else book.entry(rule)
        self.chapter: RuleChapter | None = None if chapter is None else book.chapters[chapter]
        self.appendix = appendix
        self.is_shared = bool(shared_address(address))
        self.book_link = f"{shared_address(address) or address}#{book.route}"
        self.search(question)

    @property
    def view(self) -> str:
        if self.question.strip():
            return "hits"
        return "entry" if self.opened else "chapter" if self.chapter else self.appendix or "contents"

    @property
    def route(self) -> str:
        if self.view == "hits":
            return f"{self.book.route}?{urlencode({'q': self.question})}"
        if self.opened:
            return self.opened.route
        if self.chapter:
            return f"{self.book.route}?chapter={self.chapter.id}"
        return f"{self.book.route}/{self.appendix}" if self.appendix else self.book.route

    @property
    def subject(self) -> object:
        return self.view

    def gives_way_to(self, other: Page) -> bool:
        return isinstance(other, BookPage)

    def hits(self, of_both_books: bool) -> list[Entry]:
        """The app searches both books; a widget is the rules of one game."""
        book = find_book(self.book.id)
        found = search_both(book, self.question) if of_both_books else index_of(book).search(self.question)
        return [self.book.entries.get(entry.id, entry) for entry in found]

    @property
    def other_route(self) -> str:
        """The other book, asked the same question."""
        return BookPage(self.book.other, self.question).route

    @property
    def other_book_answers(self) -> bool:
        return bool(index_of(self.book.other).search(self.question))

    def table_code(self) -> Markup:
        return Markup(qr_svg(self.book_link))

    def comparison(self, rule: str) -> Comparison | None:
        switch = switch_of(rule)
        return comparison(switch.name) if switch else None

    @property
    def switch_rules(self) -> list[str]:
        return [switch.rule for switch in SWITCHES.values() if switch.rule in self.book.entries]

    @action(anytime=True)
    def search(self, question: str) -> None:
        self.question = printable(question[:LONGEST_QUESTION]).replace("\ufffd", " ")
