"""Answers a question from the open book, and from the other one when it sounds more like that game."""

from karzar_widgets.content.rulebook import Book, Entry
from karzar_widgets.content.search.index import MOST_HITS, index_of

# Enough for one answer under each of Naro's rule sets.
BORROWED = 2
# By how much the other book's `familiarity` must be greater for its answers to come first.
CLEARLY = 2.0
# Otherwise they come after this many of the open book's.
KEPT_AHEAD = 3


def search_both(book: Book, question: str) -> list[Entry]:
    here, there = index_of(book), index_of(book.other)
    own, others = here.search(question), there.search(question)
    if not own:
        return others
    lead = there.familiarity(question) - here.familiarity(question)
    if lead <= 0:
        return own
    at = 0 if lead > CLEARLY else KEPT_AHEAD
    return [*own[:at], *others[:BORROWED], *own[at:]][:MOST_HITS]
