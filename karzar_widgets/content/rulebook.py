"""Each rule's one entry, and the two books that hold them."""

from functools import cache
from typing import Any, NamedTuple

from karzar_widgets.content.games import GAME_TEXTS, editions
from karzar_widgets.content.wording import name_of, text_file
from karzar_widgets.games.refusal import Refusal

FIRST_BOOK = next(iter(GAME_TEXTS.values())).book


class Entry(NamedTuple):
    id: str
    title: str
    standing: str
    text: str
    # What makes a topic's main entry complete without its neighbours.
    more: str = ""
    # For an entry that the engine never cites: the rule whose example shows it.
    shown_by: str | None = None

    @property
    def game(self) -> str | None:
        """None if it holds for all editions. Its id then begins with the book's."""
        return next(
            (game for game, text in GAME_TEXTS.items() if self.id.startswith(f"{text.prefix}-")), None
        )

    @property
    def book(self) -> str:
        return GAME_TEXTS[self.game].book if self.game else self.id.partition("-")[0]

    @property
    def tag(self) -> str:
        return GAME_TEXTS[self.game].tag if self.game else "هر دو قانون"

    @property
    def first_game(self) -> str:
        return self.game or editions(self.book)[0][0]

    @property
    def route(self) -> str:
        return f"/rules/{self.book}?rule={self.id}"

    @property
    def example_rule(self) -> str | None:
        return self.id if self.id in rulebook() else self.shown_by

    @property
    def fills_a_gap(self) -> bool:
        """Whether a rule that its source states holds a detail of our own."""
        return self.standing != "ruling" and text_file("standings")["ruling"]["label"] in self.text

    @property
    def source(self) -> dict[str, str]:
        """The `label` on the chip, and what it `means`."""
        source: dict[str, str] = text_file("standings")[self.standing]
        return source

    def with_own_deck(self) -> "Entry":
        """For whoever has replaced our stand-in cards."""
        text = text_file("deck")["rule"].get(self.id)
        return self._replace(standing="own-deck", text=text) if text else self


class RuleChapter(NamedTuple):
    id: str
    title: str
    emblem: str
    entries: tuple[Entry, ...]


class Book:
    def __init__(self, id: str, has_own_deck: bool = False) -> None:
        contents = text_file("rules/contents")[id]
        known = rulebook() | _entries(text_file("rules/background"))
        if has_own_deck:
            known = {rule: entry.with_own_deck() for rule, entry in known.items()}
        self.id = id
        self.route = f"/rules/{id}"
        self.name: str = contents["name"]
        self.hint: str = contents["hint"]
        self.appendices: list[str] = contents["appendices"]
        self.sources: str = contents["sources"]
        self.first_game = editions(id)[0][0]
        self.compared: dict[str, Any] = text_file("rules/compare").get(id, {})
        self.cards = [
            (emblem, label[0] if label else name_of(emblem), known[rule])
            for emblem, rule, *label in contents["cards"]
        ]
        self.chapters = {
            key: RuleChapter(
                key, each["title"], each["emblem"], tuple(known[rule] for rule in each["entries"])
            )
            for key, each in contents["chapters"].items()
        }
        self.entries = {entry.id: entry for chapter in self.chapters.values() for entry in chapter.entries}

    @property
    def other(self) -> "Book":
        return find_book(next(name for name in text_file("rules/contents") if name != self.id))

    def entry(self, id: str) -> Entry:
        if id not in self.entries:
            raise Refusal("no_such_rule", "rule", given=id, known=list(self.entries))
        return self.entries[id]

    def chapter_of(self, entry: Entry) -> RuleChapter:
        return next(chapter for chapter in self.chapters.values() if entry in chapter.entries)

    def counterparts(self, entry: Entry) -> list[Entry]:
        """What the book's other editions say on the same topic."""
        pairs = [[rule for _, rule in row[1:]] for row in self.compared.get("rows", ())]
        others = (rule for pair in pairs if entry.id in pair for rule in pair if rule != entry.id)
        return [self.entries[rule] for rule in others]


@cache
def rulebook() -> dict[str, Entry]:
    """The rules that the engine can cite."""
    return {
        id: entry
        for game, text in GAME_TEXTS.items()
        for id, entry in _entries(text.file(f"rules/{game}")).items()
    }


def find_book(name: object, has_own_deck: bool = False) -> Book:
    known = list(text_file("rules/contents"))
    if not isinstance(name, str) or name not in known:
        raise Refusal("no_such_book", "game", given=name, known=known)
    return _book(name, has_own_deck)


_book = cache(Book)


def _entries(written: dict[str, Any]) -> dict[str, Entry]:
    return {id: Entry(id, **fields) for id, fields in written.items()}
