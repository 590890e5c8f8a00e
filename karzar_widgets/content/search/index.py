"""Ranks a book's entries for a question."""

from collections import Counter
from functools import cache
from math import hypot, log

from karzar_widgets.content.rulebook import Book, Entry
from karzar_widgets.content.search.terms import Terms
from karzar_widgets.content.wording import text_file
from karzar_widgets.persian.folding import fold

MOST_HITS = 8
MOST_WORDS = 30
TITLE_WEIGHT, QUESTION_WEIGHT, TEXT_WEIGHT = 2.0, 1.0, 0.5
# How soon a repeated term stops counting, as in BM25.
SATURATION = 0.7
MAIN_ENTRY = 1.08
OTHER_GAME = 0.65
# Hits that score under this share of the best are noise.
WEAKEST = 0.45


class Index:
    def __init__(self, book: Book) -> None:
        self.book = book
        asked = text_file("search/questions")
        headings = {
            id: [fold(text) for text in (entry.title, *asked[id].split("؟")) if text]
            for id, entry in book.entries.items()
        }
        bodies = {id: fold(f"{entry.text} {entry.more}") for id, entry in book.entries.items()}
        self.terms = Terms(
            book.id, [*bodies.values(), *(text for each in headings.values() for text in each)]
        )
        self.headings = {id: [set(self.terms.of(text)) for text in texts] for id, texts in headings.items()}
        self.weights: dict[str, dict[str, float]] = {}
        for id, (title, *questions) in self.headings.items():
            fields = [(title, TITLE_WEIGHT), *((terms, QUESTION_WEIGHT) for terms in questions)]
            weights = self.weights[id] = dict.fromkeys(self.terms.of(bodies[id]), TEXT_WEIGHT)
            for terms, weight in fields:
                for term in terms:
                    weights[term] = weights.get(term, 0) + weight
        spread = Counter(term for weights in self.weights.values() for term in weights)
        self.rarity = {term: log(1 + len(self.weights) / count) for term, count in spread.items()}

    def search(self, question: str) -> list[Entry]:
        words = " ".join(fold(question).split()[:MOST_WORDS])
        terms = set(self.terms.of(words)) & self.rarity.keys()
        if not terms:
            return []
        named = {game for game, marks in text_file("search/words")["marks"].items() if terms & set(marks)}
        scores = {entry: self._score(entry, terms, named) for entry in self.book.entries.values()}
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        hits = [entry for entry in ranked if scores[entry] >= WEAKEST * scores[ranked[0]]]
        if not named and (others := self.book.counterparts(hits[0])):
            # The asker has not said which rule set they play, so the other one answers next.
            other = max(others, key=scores.__getitem__)
            hits = [hits[0], other, *(entry for entry in hits[1:] if entry != other)]
        return hits[:MOST_HITS]

    def _score(self, entry: Entry, terms: set[str], named: set[str]) -> float:
        """How much of the question the entry covers, plus its likeness to the entry's nearest heading."""
        weights = self.weights[entry.id]
        covered = sum(
            self.rarity[term] * weights[term] / (weights[term] + SATURATION)
            for term in sorted(terms & weights.keys())
        )
        if not covered:
            return 0
        likeness = max(
            self._length(terms & heading) ** 2 / self._length(heading)
            for heading in self.headings[entry.id]
            if heading
        )
        score = covered / sum(self.rarity[term] for term in sorted(terms)) + likeness / self._length(terms)
        elsewhere = entry.game not in (None, *named) if named else entry.game == "karzar-two"
        return score * (OTHER_GAME if elsewhere else 1) * (MAIN_ENTRY if entry.more else 1)

    def _length(self, terms: set[str]) -> float:
        return hypot(*(self.rarity[term] for term in sorted(terms)))


index_of = cache(Index)
