"""The state and actions of `/play`: the set-up, or the open game."""

import re
from typing import Any, Literal
from urllib.parse import urlencode

from karzar_widgets.content.games import GAME_TEXTS
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.saved_game import LONGEST_NAME, SavedGame
from karzar_widgets.pages.play.shelf import GameShelf, sit_down
from karzar_widgets.playing.page import PLACE_KEYS, SOON_MS, GamePage
from karzar_widgets.playing.replay import ReplayPage
from karzar_widgets.playing.table import PlayTable
from karzar_widgets.sittings.setup import Setup, bots_of
from karzar_widgets.stories.deal import read_reading
from karzar_widgets.ui.actions import Action, action
from karzar_widgets.ui.page import Link, Page
from karzar_widgets.ui.storage import Storage
from karzar_widgets.ui.stored_deck import own_deck


def open_page(link: Link) -> Page | None:
    if link.parts == ["replay"]:
        return ReplayPage(GameShelf(link.storage).load(), link.keys, PlayPage.replay_path, "/play")
    if link.parts:
        return None
    keys = {key: text for key, text in link.keys.items() if key not in PLACE_KEYS}
    page = PlayPage(link.storage, Setup.from_link(keys) if keys else None)
    if not page.in_setup:
        page.take_place(link.keys)
    return page


class PlayPage(GamePage):
    template = "play/page.html"
    replay_path = "/play/replay"
    _last_bot_fault: str | None = None
    games, longest_name = GAMES, LONGEST_NAME

    has_game: bool

    def __init__(self, storage: Storage, setup: Setup | None = None) -> None:
        super().__init__(storage)
        self.shelf = GameShelf(storage)
        self.setup = setup or Setup.checked()
        self.in_setup = setup is not None
        self.wants_own_deck = True
        self._changes_elsewhere = 0
        self._load()

    def _load(self) -> None:
        sitting = self.shelf.load()
        self.has_game = sitting is not None
        self.dialog = None
        if sitting is None:
            self.in_setup = True
            return
        self.table, self._saved = PlayTable(sitting), sitting.saved()
        if not sitting.is_whole and not self.in_setup:
            self.dialog = "cut-short"

    @property
    def route(self) -> str:
        if self.in_setup and (self.has_game or self.setup.link_keys() != Setup.checked().link_keys()):
            return f"/play?{urlencode(self.setup.link_keys(), safe=',')}"
        if self.in_setup:
            return "/play"
        return self.route_at("/play")

    @property
    def subject(self) -> object:
        return self.has_game and self.in_setup

    @property
    def context(self) -> object:
        return None if self.in_setup else (self._changes_elsewhere, self.table.position)

    @property
    def tick_ms(self) -> int | None:
        if self.in_setup or self.dialog or self.bot_fault:
            return None
        return SOON_MS if self.table.mode == "wait" else super().tick_ms

    def find_action(self, name: str) -> tuple[object, Action] | None:
        """The name fields were released as `name-1`, `name-2` and so on."""
        return super().find_action(re.sub(r"^name-\d$", "name", name))

    def explain(self, refusal: Refusal) -> str:
        words = super().explain(refusal)
        if refusal.path == ("bots",):
            self._last_bot_fault = words
        return words

    @property
    def bot_fault(self) -> str | None:
        """A user's own bot that has failed would only fail again, so the game waits."""
        return self.problem if self.problem == self._last_bot_fault else None

    def gives_way_to(self, other: Page) -> bool:
        return isinstance(other, PlayPage)

    @property
    def book(self) -> str:
        return GAME_TEXTS[self.setup.game].book

    @property
    def bots(self) -> tuple[str, ...]:
        return bots_of(self.setup.game)

    @property
    def own_deck(self) -> Any:
        """Only the game's rules know what a deck holds."""
        return own_deck(self.shelf.storage) if self.setup.rules.takes_deck else None

    @property
    def deck(self) -> Any:
        """What the game being set up will be dealt from."""
        return self.own_deck if self.wants_own_deck else None

    @property
    def deck_problem(self) -> str | None:
        try:
            self.setup.rules.checked_deck(self.deck, len(self.setup.seats))
        except Refusal as refusal:
            return self.explain(refusal)
        return None

    def begin(self, saved: SavedGame) -> None:
        self.table = PlayTable(sit_down(saved), from_start=True)
        self.has_game, self.in_setup, self.dialog, self.is_playing = True, False, None, True
        self._save()

    def _save(self) -> None:
        self._saved = self.table.sitting.saved()
        self.shelf.save(self.table.sitting)

    def refresh(self) -> None:
        if self.shelf.game.is_stale:
            self._changes_elsewhere += 1
            self._load()

    def after_action(self) -> None:
        if self.has_game and self.table.sitting.saved() != self._saved:
            self._save()

    # The set-up. Its controls count seats from 1.

    @action("game")
    def set_game(self, game: str) -> None:
        self.setup = self.setup.with_game(game)

    @action("players")
    def set_players(self, count: int) -> None:
        self.setup = self.setup.with_players(count)

    @action("bots")
    def set_bots(self, bot: str) -> None:
        self.setup = self.setup.with_bots(bot)

    @action("seat")
    def set_player(self, seat: int, player: str) -> None:
        self.setup = self.setup.with_player(seat - 1, player)

    @action("name")
    def set_name(self, seat: int, text: str) -> None:
        self.setup = self.setup.with_typed_name(seat - 1, text)

    @action("ruling")
    def set_ruling(self, name: str, reading: str) -> None:
        self.setup = self.setup.with_ruling(name, read_reading(reading))

    @action("deck")
    def set_deck(self, whose: Literal["own", "ours"]) -> None:
        self.wants_own_deck = whose == "own"

    @action
    def start(self) -> None:
        self.setup.check_names()
        self.begin(self.setup.dealt(deck=self.deck))

    @action
    def open_table(self) -> None:
        self.setup.check_names()
        self.setup.rules.checked_deck(self.deck, len(self.setup.seats))
        names = {f"name-{seat}": name for seat, name in enumerate(self.setup.typed_names, 1) if name}
        keys = self.setup.link_keys() | names | ({"deck": "own"} if self.deck else {})
        self.leads_to = f"/room/new/table?{urlencode(keys, safe=',')}"

    @action
    def resume(self) -> None:
        self.in_setup = False
        self._load()

    # The game.

    @action(anytime=True)
    def new_game(self) -> None:
        self.setup, self.in_setup, self.dialog = Setup.like(self.table.sitting.start), True, None

    def play_again(self, setup: Setup) -> None:
        self.begin(setup.dealt(deck=self.table.sitting.start.deck))

    @action
    def uncover(self) -> None:
        self.table.holder = self.table.seat

    @action
    def undo(self) -> None:
        self.table = PlayTable(sit_down(self.table.sitting.undone()))
