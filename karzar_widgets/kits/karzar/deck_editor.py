"""The state and actions of `/deck`. Every change is stored at once, and can be undone."""

from typing import NamedTuple

from markupsafe import Markup

from karzar_widgets.content.deck_notes import deck_notes
from karzar_widgets.content.problems import explain
from karzar_widgets.content.wording import fill, text_file
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.karzar.cards import SIDES, Side
from karzar_widgets.games.karzar.dealer import KarzarDealer
from karzar_widgets.games.karzar.deck import (
    MOST_COPIES,
    PLAYER_COUNTS,
    Deck,
    stand_in_deck,
    unless_ours,
)
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.kits.karzar.deck_draft import DeckDraft
from karzar_widgets.logs.deck_file import deck_csv, deck_of_text, deck_text, read_deck
from karzar_widgets.logs.deck_table import faults
from karzar_widgets.logs.deck_words import LONGEST_NAME, read_name, read_power
from karzar_widgets.logs.notation import look_up
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.files import Upload
from karzar_widgets.ui.history import StoredHistory
from karzar_widgets.ui.page import Link, Page
from karzar_widgets.ui.stored_deck import deck_slot, given_deck

TABS = (*SIDES, "helpers", "players")


class Notice(NamedTuple):
    text: Markup
    is_error: bool = False


def _notice(what: str, is_error: bool = False, **facts: object) -> Notice:
    return Notice(fill(text_file("deck")["notice"][what], **facts), is_error)


class DeckEditor(Page):
    template = "kits/karzar/deck_editor.html"
    styles = ("deck",)
    sides, player_counts, longest_name, most_copies = SIDES, PLAYER_COUNTS, LONGEST_NAME, MOST_COPIES

    def __init__(self, link: Link) -> None:
        self.storage = storage = link.storage
        self.given = given_deck(storage)
        self.base = self.given or stand_in_deck()
        self.show_tab(link.keys.get("tab", str(TABS[0])))
        players = link.keys.get("players", KarzarDealer.player_counts[0])
        self.players = whole_number("players", players, PLAYER_COUNTS[0], PLAYER_COUNTS[-1])
        self.notice: Notice | None = None
        # What the running action has to say.
        self._news: Notice | None = None
        self.slot = deck_slot(storage)
        self.draft = DeckDraft.of(self.base)
        self._load()
        self.history.recall(self.draft)

    def _load(self) -> None:
        deck = self.slot.load() or self.base
        if deck != self.draft.deck:
            self.draft = self._draft_of(deck)
        self.history: StoredHistory[DeckDraft] = StoredHistory(
            self.storage,
            "deck-undo",
            write=lambda draft: deck_text(draft.deck),
            read=lambda text: self._draft_of(deck_of_text(text)),
        )

    @property
    def context(self) -> object:
        return self.tab, self.players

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

    def csv(self, ours: bool = False) -> bytes:
        return deck_csv(stand_in_deck() if ours else self.draft.deck)

    @property
    def damage(self) -> str | None:
        """Why the stored deck cannot be read."""
        return explain(self.slot.refusal) if self.slot.refusal else None

    def refresh(self) -> None:
        if self.slot.is_stale:
            self._load()
            self.notice = _notice("other_tab")

    def explain(self, refusal: Refusal) -> str:
        cause = super().explain(refusal)
        self.notice = _notice("not_changed", is_error=True, cause=cause)
        return cause

    def after_action(self) -> None:
        self.notice, self._news = self._news, None

    # Actions. `key` is a row's.

    @action("tab", anytime=True)
    def show_tab(self, tab: str) -> None:
        self.tab: str = look_up(tab, {str(each): each for each in TABS}, "deck_no_tab")

    @action("players", anytime=True)
    def show_players(self, count: int) -> None:
        self.players = count

    @action(anytime=True)
    def mend(self, count: int) -> None:
        self.tab, self.players = "players", count

    @action("name", anytime=True)
    def set_name(self, key: int, text: str) -> None:
        self._change(self.draft.with_hero(key, name=read_name(text)))

    @action("power", anytime=True)
    def set_power(self, key: int, text: str) -> None:
        self._change(self.draft.with_hero(key, power=read_power(text)))

    @action("copies")
    def add_copies(self, key: int, more: int) -> None:
        row, players = self.draft.rows[key], self.players if self.tab == "players" else None
        copies = row.at(players) if players else max(row.copies)
        self._change(self.draft.with_copies(key, players, copies + more))

    @action
    def remove(self, key: int) -> None:
        card = self.draft.rows[key].card
        self._change(self.draft.without_hero(key))
        self._news = _notice("removed", card=card)

    @action
    def add(self) -> None:
        self._change(self.draft.with_new_hero(Side(self.tab)))

    @action
    def like(self, other: int) -> None:
        self._change(self.draft.like(self.players, other))

    @action(anytime=True, closes=True)
    def load(self, file: Upload) -> None:
        try:
            reading = read_deck(file.data)
        except Refusal as refusal:
            self._news = _notice("not_loaded", is_error=True, cause=explain(refusal))
            return
        self._change(self._draft_of(reading.deck))
        self._news = _notice("loaded", reading=reading, notes=deck_notes(reading), is_own=self.is_own)

    @action(closes=True)
    def reset(self) -> None:
        self._change(self._draft_of(self.base))
        self._news = _notice("reset")

    @action(anytime=True)
    def undo(self) -> None:
        self._keep(self.history.pop())

    def _draft_of(self, deck: Deck) -> DeckDraft:
        return DeckDraft.of(deck, self.draft.next_key)

    def _change(self, draft: DeckDraft) -> None:
        if draft.deck != self.draft.deck:
            self.history.push(self.draft)
            self._keep(draft)

    def _keep(self, draft: DeckDraft) -> None:
        self.draft = draft
        if self.is_changed:
            self.slot.save(draft.deck)
        else:
            self.slot.clear()
        self.history.save(draft)
