"""The state and actions of `/deck`. Every change is stored at once, and can be undone."""

from typing import NamedTuple

from markupsafe import Markup

from karzar_widgets.content.deck_notes import deck_notes
from karzar_widgets.content.problems import explain
from karzar_widgets.content.wording import fill, text_file
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.karzar.cards import SIDES, Side
from karzar_widgets.games.karzar.dealer import Karzar
from karzar_widgets.games.karzar.deck import (
    MOST_COPIES,
    PLAYER_COUNTS,
    TWO_PLAYERS,
    Deck,
    stand_in_deck,
    unless_ours,
)
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.deck_file import deck_csv, deck_of_text, deck_text, read_deck
from karzar_widgets.logs.deck_table import faults
from karzar_widgets.logs.deck_words import LONGEST_NAME, read_name, read_power
from karzar_widgets.logs.notation import look_up
from karzar_widgets.pages.deck.draft import Draft
from karzar_widgets.pages.deck.stored import KEY, given_deck
from karzar_widgets.ui.files import data_link, upload
from karzar_widgets.ui.page import Link, Page
from karzar_widgets.ui.storage import Storage, keep_aside

TABS = (*SIDES, "helpers", "players")
MOST_UNDOS = 100


class Notice(NamedTuple):
    text: Markup
    is_error: bool = False


def open_page(link: Link) -> Page | None:
    if link.parts:
        return None
    page = DeckPage(link.storage)
    page.on_tab(link.keys.get("tab", str(TABS[0])))
    page.on_players(link.keys.get("players", str(page.players)))
    return page


class DeckPage(Page):
    template = "deck/page.html"
    sides, player_counts, longest_name, most_copies = SIDES, PLAYER_COUNTS, LONGEST_NAME, MOST_COPIES

    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self.given = given_deck(storage)
        self.base = self.given or stand_in_deck()
        self.tab: str = TABS[0]
        self.players = Karzar.player_counts[0]
        self.sheet: str | None = None
        self.notice: Notice | None = None
        self.draft = Draft.of(self.base)
        self._load()

    def _load(self) -> None:
        self._text = self.storage.get(KEY)
        # Why the stored text cannot be read.
        self.damage: str | None = None
        deck = self.base
        try:
            deck = deck if self._text is None else deck_of_text(self._text)
        except Refusal as refusal:
            self.damage = explain(refusal)
        if deck != self.draft.deck:
            self.draft = self._draft_of(deck)
        self.earlier: list[Draft] = []

    @property
    def route(self) -> str:
        if self.tab == "players":
            return f"/deck?tab=players&players={self.players}"
        return "/deck" if self.tab == TABS[0] else f"/deck?tab={self.tab}"

    @property
    def is_own(self) -> bool:
        return unless_ours(self.draft.deck) is not None

    @property
    def is_changed(self) -> bool:
        return self.draft.deck != self.base

    @property
    def guessed_heroes(self) -> int:
        """How many are still our guess, if most are: fewer may well be right."""
        ours = {hero._replace(id=0) for hero in stand_in_deck().heroes}
        same = sum(hero._replace(id=0) in ours for hero in self.draft.deck.heroes)
        return same if 2 * same > len(self.draft.deck.heroes) else 0

    @property
    def has_guessed_helpers(self) -> bool:
        return self.draft.deck.helpers == stand_in_deck().helpers

    def faults(self) -> dict[int, str]:
        return {players: explain(refusal) for players, refusal in faults(self.draft.deck).items()}

    def csv_link(self, ours: bool = False) -> str:
        return data_link(deck_csv(stand_in_deck() if ours else self.draft.deck), "text/csv")

    def damaged_link(self) -> str:
        return data_link(self._text or "", "application/json")

    # Actions. A row's controls send its key, a colon and the new value.

    def act(self, action: str, value: str) -> None:
        if self.storage.get(KEY) != self._text:
            self._load()
            self._say("other_tab")
        elif action != "storage":
            self.notice = None
            try:
                super().act(action, value)
            except Refusal as refusal:
                if refusal.code.startswith("deck_"):
                    self._say("not_changed", is_error=True, cause=explain(refusal))

    def on_tab(self, tab: str) -> None:
        self.tab = look_up(tab, {str(each): each for each in TABS}, "deck_no_tab")

    def on_players(self, count: str) -> None:
        self.players = whole_number("players", count, PLAYER_COUNTS[0], PLAYER_COUNTS[-1])

    def on_mend(self, count: str) -> None:
        self.on_players(count)
        self.tab = "players"

    def on_name(self, value: str) -> None:
        key, text = self._row(value)
        self._change(self.draft.with_hero(key, name=read_name(text)))

    def on_power(self, value: str) -> None:
        key, text = self._row(value)
        self._change(self.draft.with_hero(key, power=read_power(text)))

    def on_copies(self, value: str) -> None:
        key, text = self._row(value)
        players = self.players if self.tab == "players" else None
        self._change(self.draft.with_copies(key, players, whole_number("copies", text, 0, MOST_COPIES)))

    def on_remove(self, value: str) -> None:
        key, _ = self._row(value)
        card = self.draft.rows[key].card
        if self._change(self.draft.without_hero(key)):
            self._say("removed", card=card)

    def on_add(self, _: str) -> None:
        if isinstance(self.tab, Side):
            self._change(self.draft.with_new_hero(self.tab))

    def on_like(self, count: str) -> None:
        other = whole_number("players", count, Karzar.player_counts[0], Karzar.player_counts[-1])
        if self.players != TWO_PLAYERS:
            self._change(self.draft.like(self.players, other))

    def on_load(self, value: str) -> None:
        self.sheet = None
        try:
            reading = read_deck(upload(value)[1])
        except Refusal as refusal:
            self._say("not_loaded", is_error=True, cause=explain(refusal))
            return
        self._change(self._draft_of(reading.deck))
        self._say("loaded", reading=reading, notes=deck_notes(reading), is_own=self.is_own)

    def on_reset(self, _: str) -> None:
        self.sheet = None
        if self._change(self._draft_of(self.base)):
            self._say("reset")

    def on_undo(self, _: str) -> None:
        if self.earlier:
            self._keep(self.earlier.pop())

    def on_open(self, sheet: str) -> None:
        self.sheet = sheet if sheet in ("files", "reset") else None

    def on_close(self, _: str) -> None:
        self.sheet = None

    def _row(self, value: str) -> tuple[int, str]:
        key, _, text = value.partition(":")
        return look_up(key, {str(each): each for each in self.draft.rows}), text

    def _draft_of(self, deck: Deck) -> Draft:
        return Draft.of(deck, self.draft.next_key)

    def _change(self, draft: Draft) -> bool:
        if is_new := draft.deck != self.draft.deck:
            self.earlier = [*self.earlier[1 - MOST_UNDOS :], self.draft]
            self._keep(draft)
        return is_new

    def _keep(self, draft: Draft) -> None:
        if self.damage and self._text is not None:
            keep_aside(self.storage, KEY, self._text)
        self.draft, self.damage = draft, None
        self._text = deck_text(draft.deck) if self.is_changed else None
        self.storage.set(KEY, self._text)

    def _say(self, what: str, is_error: bool = False, **facts: object) -> None:
        self.notice = Notice(fill(text_file("deck")["notice"][what], **facts), is_error)
