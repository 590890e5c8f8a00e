"""Ranks a book's entries for a question."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import chain
from math import hypot, log

from karzar_widgets.content.rulebook import Book, Entry
from karzar_widgets.content.search.terms import Terms
from karzar_widgets.content.wording import text_file
from karzar_widgets.persian.folding import fold

MOST_HITS = 8
MOST_WORDS = 30
TITLE_WEIGHT, QUESTION_WEIGHT, TEXT_WEIGHT = 2.0, 1.0, 0.4
# How soon a repeated term stops counting, as in BM25.
SATURATION = 1.0
RELATED = 0.5
LIGHT = 0.5
MAIN_ENTRY = 1.1
OTHER_GAME = 0.65
# Hits that score under this share of the best are noise.
WEAKEST = 0.4
# The share of a book's terms that is granted to one that it never uses.
UNHEARD_OF = 5e-5


def _texts(book: Book) -> dict[str, list[str]]:
    """For each entry, folded: its text, its title, and the questions that it answers."""
    asked = text_file("search/questions")
    texts = {
        id: [f"{entry.text} {entry.more}", entry.title, *asked[id].split("؟")]
        for id, entry in book.entries.items()
    }
    for question, _, id in text_file("rules/faq")[book.id]:
        texts[id].append(question)
    return {id: [fold(text) for text in each] for id, each in texts.items()}


def _weights(text: set[str], title: set[str], *questions: set[str]) -> dict[str, float]:
    """How much an entry is about each of its terms, from 0 to 1."""
    counts = dict.fromkeys(text, TEXT_WEIGHT)
    for terms, weight in [(title, TITLE_WEIGHT), *((terms, QUESTION_WEIGHT) for terms in questions)]:
        for term in terms:
            counts[term] = counts.get(term, 0) + weight
    return {term: count / (count + SATURATION) for term, count in counts.items()}


class Index:
    def __init__(self, book: Book) -> None:
        self.book = book
        words, texts = text_file("search/words"), _texts(book)
        self.terms = Terms(book.id, chain(*texts.values()))
        self.related: dict[str, list[str]] = {}
        for group in words["related"][book.id]:
            for term in group:
                self.related.setdefault(term, []).extend(group)
        fields = {id: [set(self.terms.of(text)) for text in each] for id, each in texts.items()}
        spread = Counter(term for each in fields.values() for term in set().union(*each))
        uses = Counter(term for each in fields.values() for terms in each for term in terms)
        total = uses.total()
        self.shares = {term: count / total for term, count in uses.items()}
        self.rarity = {
            term: log(1 + len(fields) / max(spread[term], 1)) * (LIGHT if term in words["light"] else 1)
            for term in (*spread, *self.related)
        }
        self.weights = {id: self._with_related(_weights(*each)) for id, each in fields.items()}
        # The title and the questions, each scaled to length 1.
        self.headings = {
            id: [
                self._with_related(dict.fromkeys(terms, 1 / self._length(terms)))
                for terms in each[1:]
                if terms
            ]
            for id, each in fields.items()
        }

    def search(self, question: str) -> list[Entry]:
        terms = sorted(set(self.terms.of(self._words(question))) & self.rarity.keys())
        if not terms:
            return []
        named = {
            game for game, marks in text_file("search/words")["marks"].items() if set(terms) & set(marks)
        }
        scores = {entry: self._score(entry, terms, named) for entry in self.book.entries.values()}
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        hits = [entry for entry in ranked if scores[entry] >= WEAKEST * scores[ranked[0]]]
        if not named and (others := self.book.counterparts(hits[0])):
            # The asker has not said which rule set they play, so the other one answers next.
            other = max(others, key=scores.__getitem__)
            hits = [hits[0], other, *(entry for entry in hits[1:] if entry != other)]
        return hits[:MOST_HITS]

    def familiarity(self, question: str) -> float:
        """The log of how likely this book is to use the question's words."""
        terms = self.terms.of(self._words(question), may_guess=False)
        return sum(log(self.shares.get(term, UNHEARD_OF)) for term in terms)

    def _words(self, question: str) -> str:
        return " ".join(self.terms.as_meant(question).split()[:MOST_WORDS])

    def _score(self, entry: Entry, terms: list[str], named: set[str]) -> float:
        """How much of the question the entry covers, plus its likeness to the entry's nearest heading."""
        weights = self.weights[entry.id]
        covered = sum(self.rarity[term] * weights.get(term, 0) for term in terms)
        if not covered:
            return 0
        likeness = max(
            sum(self.rarity[term] ** 2 * heading.get(term, 0) for term in terms)
            for heading in self.headings[entry.id]
        )
        score = covered / sum(self.rarity[term] for term in terms) + likeness / self._length(terms)
        elsewhere = entry.game not in (None, *named) if named else entry.game == "karzar-two"
        return score * (OTHER_GAME if elsewhere else 1) * (MAIN_ENTRY if entry.more else 1)

    def _length(self, terms: Iterable[str]) -> float:
        return hypot(*(self.rarity[term] for term in sorted(terms)))

    def _with_related(self, weights: dict[str, float]) -> dict[str, float]:
        spread = dict(weights)
        for term, weight in weights.items():
            for other in self.related.get(term, ()):
                spread[other] = max(spread.get(other, 0), RELATED * weight)
        return spread


index_of = cache(Index)
