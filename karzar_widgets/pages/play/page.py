"""The state and actions of `/play`: the set-up, or the open game."""

import json
import re
from typing import Literal
from urllib.parse import urlencode

from karzar_widgets.charts.scores import KINDS
from karzar_widgets.content.games import GAME_TEXTS
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.move_names import move_name
from karzar_widgets.logs.saved_game import LONGEST_NAME, SavedGame
from karzar_widgets.pages.play.replay import ReplayPage
from karzar_widgets.pages.play.shelf import GameShelf, sit_down
from karzar_widgets.pages.play.table import PlayTable
from karzar_widgets.sittings.setup import Setup, bots_of
from karzar_widgets.stepper.playback import Pace, reading_ms
from karzar_widgets.stories.deal import read_reading
from karzar_widgets.ui.actions import Action, action
from karzar_widgets.ui.files import data_link
from karzar_widgets.ui.page import Link, Page
from karzar_widgets.ui.storage import Storage
from karzar_widgets.ui.stored_deck import own_deck

SOON_MS = 20
# Past the end of any game: a link to a step of an earlier game still opens this one.
LAST_STEP = 99_999


def open_page(link: Link) -> Page | None:
    if link.parts == ["replay"]:
        return ReplayPage(GameShelf(link.storage).load(), link.keys)
    if link.parts:
        return None
    step, chart = link.keys.pop("step", None), link.keys.pop("chart", "")
    page = PlayPage(link.storage, Setup.from_link(link.keys) if link.keys else None)
    if step is not None and not page.in_setup:
        page.table.tell_from(whole_number("step", step, 0, LAST_STEP))
    if chart in KINDS:
        page.chart = chart
    return page


class PlayPage(Page):
    template = "play/page.html"
    _last_bot_fault: str | None = None
    games, longest_name = GAMES, LONGEST_NAME
    move_name = staticmethod(move_name)

    table: PlayTable
    has_game: bool

    def __init__(self, storage: Storage, setup: Setup | None = None) -> None:
        self.shelf = GameShelf(storage)
        self.setup = setup or Setup.checked()
        self.in_setup = setup is not None
        self.wants_own_deck = True
        self.is_playing = True
        self.pace = self.shelf.pace.load() or "normal"
        self.chart = KINDS[0]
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
        keys: dict[str, object] = {"step": self.table.at} if self.table.mode == "tell" else {}
        if self.chart != KINDS[0]:
            keys["chart"] = self.chart
        return f"/play?{urlencode(keys)}" if keys else "/play"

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
        table = self.table
        if table.mode == "tell" and self.is_playing:
            return reading_ms(table.sentence, self.pace)
        has_work = table.mode == "wait" or (table.mode == "end" and not table.review.is_done)
        return SOON_MS if has_work else None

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

    def log_url(self) -> str:
        return data_link(json.dumps(self.table.sitting.log(), ensure_ascii=False), "application/json")

    def damaged_url(self) -> str:
        return data_link(self.shelf.game.found or "", "application/json")

    @property
    def own_deck(self) -> Deck | None:
        return own_deck(self.shelf.storage) if self.setup.rules.takes_deck else None

    @property
    def deck(self) -> Deck | None:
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
    def resume(self) -> None:
        self.in_setup = False
        self._load()

    # The game.

    @action(anytime=True)
    def new_game(self) -> None:
        self.setup, self.in_setup, self.dialog = Setup.like(self.table.sitting.start), True, None

    @action
    def again(self, length: Literal["same", "long"]) -> None:
        setup = Setup.like(self.table.sitting.start)
        if length == "long" and (finish_line := self.table.sitting.customs.finish_line):
            setup = setup.with_ruling(finish_line, None)
        self.begin(setup.dealt(deck=self.table.sitting.start.deck))

    @action(answer=True)
    def move(self, name: str) -> None:
        self.table.move(name)

    @action
    def hold(self, name: str | None) -> None:
        self.table.held = name

    @action
    def uncover(self) -> None:
        self.table.holder = self.table.seat

    @action
    def coach(self) -> None:
        """On a shared device its dialog may have to wait behind the cover."""
        self.table.wants_advice = True

    @action
    def undo(self) -> None:
        self.table = PlayTable(sit_down(self.table.sitting.undone()))

    @action
    def next(self) -> None:
        self.table.go_on(self.table.at + 1)

    @action
    def back(self) -> None:
        assert self.table.previous is not None
        self.table.tell_from(self.table.previous)
        self.is_playing = False

    @action(anytime=True)
    def skip(self) -> None:
        self.table.is_skipping = True
        self.table.go_on(self.table.at)

    def tick(self) -> None:
        table = self.table
        if table.mode == "end":
            table.review.work()
        else:
            table.go_on(table.at + (table.mode == "tell"))

    @action(anytime=True)
    def autoplay(self, on: bool) -> None:
        self.is_playing = on

    @action("pace", anytime=True)
    def set_pace(self, pace: Pace) -> None:
        self.pace = pace
        self.shelf.pace.save(pace)

    @action("chart", anytime=True)
    def show_chart(self, kind: str) -> None:
        self.chart = kind

    @action("menu", anytime=True)
    def open_menu(self) -> None:
        self.dialog = "menu"

    def close_dialog(self) -> None:
        self.dialog, self.table.wants_advice = None, False
