"""The state and actions of `/play`: the set-up, or the open game."""

import json
from contextlib import suppress
from urllib.parse import urlencode

from karzar_widgets.bots.catalog import BOTS
from karzar_widgets.charts.scores import KINDS
from karzar_widgets.content.problems import explain
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.move_names import move_name
from karzar_widgets.logs.saved_game import LONGEST_NAME, SavedGame
from karzar_widgets.pages.deck.stored import own_deck
from karzar_widgets.pages.play.question import describe_move
from karzar_widgets.pages.play.replay import ReplayPage
from karzar_widgets.pages.play.setup import Setup
from karzar_widgets.pages.play.shelf import Shelf
from karzar_widgets.pages.play.sitting import Sitting
from karzar_widgets.pages.play.table import Table
from karzar_widgets.pages.step.deal import read_reading
from karzar_widgets.pages.step.playback import MS_A_WORD, reading_ms
from karzar_widgets.persian.names import CAST
from karzar_widgets.ui.files import data_link
from karzar_widgets.ui.page import Link, Page
from karzar_widgets.ui.storage import Storage

SOON_MS = 20
# Past the end of any game: a link to a step of an earlier game still opens this one.
LAST_STEP = 99_999
SETUP_ACTIONS = ("game", "players", "bots", "seat", "ruling", "deck", "start", "resume")
# Their value is the position that they answer, then "|" and a move's name if they need one.
POSITIONED_ACTIONS = ("move", "hold", "next", "back", "skip", "uncover", "coach", "undo", "again")


def open_page(link: Link) -> Page | None:
    if link.parts == ["replay"]:
        return ReplayPage(Shelf(link.storage).load(), link.keys.get("step", "0"))
    if link.parts:
        return None
    step = link.keys.pop("step", None)
    page = PlayPage(link.storage, Setup.from_link(link.keys) if link.keys else None)
    if step is not None and not page.in_setup:
        page.table.tell_from(whole_number("step", step, 0, LAST_STEP))
    return page


class PlayPage(Page):
    template = "play/page.html"
    games, bots, cast, longest_name = tuple(GAMES), BOTS, CAST, LONGEST_NAME
    describe_move, move_name = staticmethod(describe_move), staticmethod(move_name)

    table: Table
    has_game: bool

    def __init__(self, storage: Storage, setup: Setup | None = None) -> None:
        self.shelf = Shelf(storage)
        self.setup = setup or Setup.checked()
        self.in_setup = setup is not None
        self.wants_own_deck = True
        self.is_playing = True
        self.pace = "normal"
        self.chart = KINDS[0]
        self._load()

    def _load(self) -> None:
        sitting = self.shelf.load()
        self.has_game = sitting is not None
        self.sheet: str | None = None
        if sitting is None:
            self.in_setup = True
            return
        self.table = Table(sitting)
        if not sitting.is_whole and not self.in_setup:
            self.sheet = "cut-short"

    @property
    def route(self) -> str:
        if self.in_setup and (self.has_game or self.setup.link_keys() != Setup.checked().link_keys()):
            return f"/play?{urlencode(self.setup.link_keys(), safe=',')}"
        return f"/play?step={self.table.at}" if not self.in_setup and self.table.mode == "tell" else "/play"

    @property
    def subject(self) -> object:
        return self.has_game and self.in_setup

    @property
    def tick_ms(self) -> int | None:
        if self.in_setup or self.sheet:
            return None
        table = self.table
        if table.mode == "tell" and self.is_playing:
            return reading_ms(table.sentence, self.pace)
        has_work = table.mode == "wait" or (table.mode == "end" and not table.review.is_done)
        return SOON_MS if has_work else None

    def gives_way_to(self, other: Page) -> bool:
        return isinstance(other, PlayPage)

    def log_url(self) -> str:
        return data_link(json.dumps(self.table.sitting.log(), ensure_ascii=False), "application/json")

    def damaged_url(self) -> str:
        return data_link(self.shelf.damaged or "", "application/json")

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
            return explain(refusal)
        return None

    def begin(self, saved: SavedGame) -> None:
        self.table = Table(Sitting(saved), from_start=True)
        self.has_game, self.in_setup, self.sheet, self.is_playing = True, False, None, True
        self.shelf.save(self.table.sitting)

    # Actions. A value that no control offers is ignored.

    def act(self, action: str, value: str) -> None:
        if self.shelf.is_stale:
            # The tap answered a game that another tab has since changed.
            self._load()
        elif self.in_setup:
            with suppress(Refusal):
                self._act_in_setup(action, value)
        elif action not in SETUP_ACTIONS:
            self._act_at_table(action, value)

    def _act_in_setup(self, action: str, value: str) -> None:
        if action in SETUP_ACTIONS:
            super().act(action, value)
        elif action.startswith("name-"):
            self.setup = self.setup.with_typed_name(self._seat(action.removeprefix("name-")), value)

    def _act_at_table(self, action: str, value: str) -> None:
        if action in POSITIONED_ACTIONS:
            position, _, value = value.partition("|")
            if position != self.table.position:
                return
            self.sheet = None
        before = self.table.sitting.saved()
        super().act(action, value)
        if self.table.sitting.saved() != before:
            self.shelf.save(self.table.sitting)

    def _seat(self, number: str) -> int:
        return whole_number("seat", number, 1, len(self.setup.seats)) - 1

    def on_game(self, game: str) -> None:
        self.setup = self.setup.with_game(game)

    def on_players(self, count: str) -> None:
        self.setup = self.setup.with_players(count)

    def on_bots(self, bot: str) -> None:
        self.setup = self.setup.with_bots(bot)

    def on_seat(self, choice: str) -> None:
        seat, _, player = choice.partition("=")
        self.setup = self.setup.with_player(self._seat(seat), player)

    def on_ruling(self, choice: str) -> None:
        name, _, reading = choice.partition("=")
        self.setup = self.setup.with_ruling(name, read_reading(reading))

    def on_deck(self, whose: str) -> None:
        self.wants_own_deck = whose == "own"

    def on_start(self, _: str) -> None:
        self.begin(self.setup.dealt(deck=self.deck))

    def on_resume(self, _: str) -> None:
        self.in_setup = False
        self._load()

    def on_new_game(self, _: str) -> None:
        self.setup, self.in_setup, self.sheet = Setup.like(self.table.sitting.start), True, None

    def on_again(self, length: str) -> None:
        if self.table.mode == "end":
            setup = Setup.like(self.table.sitting.start)
            if length == "long" and "target" in setup.readings:
                setup = setup.with_ruling("target", None)
            self.begin(setup.dealt(deck=self.table.sitting.start.deck))

    def on_move(self, name: str) -> None:
        self.table.move(name)

    def on_hold(self, name: str) -> None:
        self.table.hold(name)

    def on_uncover(self, _: str) -> None:
        if self.table.mode == "cover":
            self.table.holder = self.table.seat

    def on_coach(self, _: str) -> None:
        if self.table.mode == "ask":
            self.table.wants_advice = True

    def on_undo(self, _: str) -> None:
        if self.table.sitting.can_undo:
            self.table = Table(Sitting(self.table.sitting.undone()))

    def on_next(self, _: str) -> None:
        if self.table.mode == "tell":
            self.table.go_on(self.table.at + 1)

    def on_back(self, _: str) -> None:
        if (previous := self.table.previous) is not None:
            self.table.tell_from(previous)
            self.is_playing = False

    def on_skip(self, _: str) -> None:
        self.table.is_skipping = True
        self.table.go_on(self.table.at)

    def on_tick(self, _: str) -> None:
        table = self.table
        if self.tick_ms is None:
            return
        if table.mode == "end":
            table.review.work()
        else:
            table.go_on(table.at + (table.mode == "tell"))

    def on_autoplay(self, value: str) -> None:
        self.is_playing = value == "on"

    def on_pace(self, value: str) -> None:
        self.pace = value if value in MS_A_WORD else self.pace

    def on_chart(self, value: str) -> None:
        self.chart = value if value in KINDS else self.chart

    def on_menu(self, _: str) -> None:
        self.sheet = "menu"

    def on_close(self, _: str) -> None:
        self.sheet, self.table.wants_advice = None, False
