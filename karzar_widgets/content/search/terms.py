"""From words as they are typed to terms: one for all the forms and synonyms of a word."""

import re
from collections.abc import Iterable, Iterator

from karzar_widgets.content.wording import text_file
from karzar_widgets.persian.folding import fold
from karzar_widgets.persian.keyboard import retyped

VERB_PREFIX = re.compile(r"(بر|ور)?(نمی|می|ب|ن)?")
PLURAL = re.compile(r"(?<=...)های?$")
# Letters that sound alike, and so are mistaken for each other.
SOUNDS = str.maketrans("ذضظصثطحقع", "زززسستهغا")
SHORTEST_STEM = 3
SHORT_WORD = 4
CLOSE_ENOUGH = 80
FILLER = ""


def _folded(words: str) -> list[str]:
    return [fold(word) for word in words.split()]


class Terms:
    """`texts` are the book's own, already folded. Their words are the stems that endings are cut back to."""

    def __init__(self, book: str, texts: Iterable[str]) -> None:
        words = text_file("search/words")
        endings = {kind: _folded(listed) for kind, listed in words["endings"].items()}
        self.noun_endings = sorted(endings["noun"], key=len)
        self.verb_endings = {a + b for a in ("", *endings["verb"]) for b in ("", *endings["object"])}
        self.present: dict[str, str]
        self.past: dict[str, str]
        self.present, self.past = (
            {stem: term for term, stems in words["verbs"].items() for stem in _folded(stems[tense])}
            for tense in (0, 1)
        )
        self.listed: dict[str, str] = dict.fromkeys(_folded(words["filler"]), FILLER)
        for term, synonyms in (words["synonyms"]["common"] | words["synonyms"][book]).items():
            self.listed |= dict.fromkeys(_folded(synonyms), term)
        self.vocabulary = {word for text in texts for word in text.split()}
        self.vocabulary |= {PLURAL.sub("", word) for word in self.vocabulary}
        self.known = {word: self._stem(word) or word for word in self.vocabulary} | self.listed
        self.by_sound = {word.translate(SOUNDS): term for word, term in sorted(self.known.items())}

    def as_meant(self, question: str) -> str:
        """Folded, with Persian for each unknown word whose keys spell a known one."""

        def is_known(typed: str) -> bool:
            return all(word in self.known or self._stem(word) for word in fold(typed).split())

        def meant(typed: str) -> str:
            return retyped(typed) if not is_known(typed) and is_known(retyped(typed)) else typed

        return fold(" ".join(map(meant, question.split())))

    def of(self, folded: str, may_guess: bool = True) -> list[str]:
        """Without guessing, an unknown word stands for itself."""
        words, terms = folded.split(), []
        while words:
            size, found = self._phrase(words) or (1, self._word(words[0], may_guess))
            terms += found
            del words[:size]
        return [term for term in terms if term != FILLER]

    def _phrase(self, words: list[str]) -> tuple[int, list[str]] | None:
        for size in (3, 2):
            if len(words) < size:
                continue
            # The last word may have an ending, as in «دو برابره».
            *head, last = words[:size]
            for stem in (last, *self._noun_stems(last)):
                if (term := self.listed.get(" ".join([*head, stem]))) is not None:
                    return size, [term]
        return None

    def _word(self, word: str, may_guess: bool) -> list[str]:
        if word in self.known:
            return [self.known[word]]
        if term := self._stem(word):
            return [term]
        if not may_guess:
            return [word]
        return self._sounding_like(word) or self._run_together(word) or self._misspelt(word)

    def _stem(self, word: str) -> str | None:
        stems = list(self._noun_stems(word))
        term = self.listed.get(word) or self._verb(word)
        term = term or next(filter(None, map(self.listed.get, stems)), None)
        plain = [stem for stem in stems if len(stem) >= SHORTEST_STEM and stem in self.vocabulary]
        return term or (plain[-1] if plain else None)

    def _noun_stems(self, word: str) -> Iterator[str]:
        """The longest first."""
        for ending in self.noun_endings:
            if word.endswith(ending) and len(word) - len(ending) >= 2:
                yield word.removesuffix(ending)
                if len(word) - len(ending) >= SHORTEST_STEM:
                    # Speech drops a final «ه»: «جعبمون».
                    yield word.removesuffix(ending) + "ه"

    def _verb(self, word: str) -> str | None:
        match = VERB_PREFIX.match(word)
        assert match
        # «بردیم» only looks prefixed, and «ببرم» has one prefix, not two.
        splits = [(match[1] or "", match[2], word[match.end() :]), ("", None, word)]
        if word[0] in "بن":
            splits.append(("", word[0], word[1:]))
        for preverb, prefix, rest in splits:
            for cut in range(len(rest), 0, -1):
                stem, ending = preverb + rest[:cut], rest[cut:]
                if ending in self.verb_endings:
                    # A bare present stem is usually a noun: «زن», «باز».
                    present = self.present.get(stem) if (prefix and ending) or preverb else None
                    if term := self.past.get(stem) or present:
                        return term
        return None

    def _sounding_like(self, word: str) -> list[str]:
        sounds = (form.translate(SOUNDS) for form in (word, *self._noun_stems(word)) if len(form) > 2)
        return [self.by_sound[sound] for sound in sounds if sound in self.by_sound][:1]

    def _run_together(self, word: str) -> list[str]:
        for cut in range(len(word) - 2, 1, -1):
            head, tail = word[:cut], word[cut:]
            if head in self.listed and (term := self.listed.get(tail, self._stem(tail))) is not None:
                return [self.listed[head], term]
        return []

    def _misspelt(self, word: str) -> list[str]:
        from rapidfuzz import fuzz, process
        from rapidfuzz.distance import OSA

        # People seldom miss a word's first letter, and without it too many short words are one slip apart.
        alike = sorted(known for known in self.known if known[0] == word[0] or len(word) > SHORT_WORD)
        names = [name for name in alike if self.listed.get(name) and len(name) >= SHORTEST_STEM]
        for form in (word, *(stem for stem in self._noun_stems(word) if len(stem) > SHORTEST_STEM)):
            slip = process.extractOne(form, names, scorer=OSA.distance, score_cutoff=1)
            if slip and len(form) >= SHORTEST_STEM:
                return [self.listed[slip[0]]]
        near = process.extractOne(word, alike, scorer=fuzz.ratio, score_cutoff=CLOSE_ENOUGH)
        return [self.known[near[0]]] if near else []
