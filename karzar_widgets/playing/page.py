"""The actions with which anyone follows a game in play and moves in it."""

import json
from abc import abstractmethod
from collections.abc import Mapping
from typing import Literal
from urllib.parse import urlencode

from karzar_widgets.charts.scores import KINDS
from karzar_widgets.games.checks import whole_number
from karzar_widgets.logs.move_names import move_name
from karzar_widgets.playing.table import PlayTable
from karzar_widgets.sittings.setup import Setup
from karzar_widgets.stepper.playback import MS_A_WORD, Pace, reading_ms
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.page import Page
from karzar_widgets.ui.slot import Format, Slot
from karzar_widgets.ui.storage import Storage

SOON_MS = 20
# Past the end of any game: a link to a step of an earlier game still opens this one.
LAST_STEP = 99_999
PLACE_KEYS = ("step", "chart")
PACES = {pace: pace for pace in MS_A_WORD}
PACE = Format(1, lambda data: PACES[data["pace"]], lambda pace: {"pace": pace})


class GamePage(Page):
    """Its template extends `playing/page.html`."""

    move_name = staticmethod(move_name)

    table: PlayTable
    replay_path: str

    def __init__(self, storage: Storage) -> None:
        self._kept_pace = Slot(storage, "play-pace", PACE)
        self.pace = self._kept_pace.load() or "normal"
        self.is_playing = True
        self.chart = KINDS[0]

    @property
    def styles(self) -> tuple[str, ...]:
        return ("playing", *super().styles)

    def take_place(self, keys: Mapping[str, str]) -> None:
        if "step" in keys:
            self.table.tell_from(whole_number("step", keys["step"], 0, LAST_STEP))
        if keys.get("chart") in KINDS:
            self.chart = keys["chart"]

    def route_at(self, path: str, **keys: object) -> str:
        """With the keys that `take_place` reads."""
        if self.table.is_telling:
            keys["step"] = self.table.at
        if self.chart != KINDS[0]:
            keys["chart"] = self.chart
        return f"{path}?{urlencode(keys)}" if keys else path

    @property
    def tick_ms(self) -> int | None:
        table = self.table
        if self.dialog:
            return None
        if table.mode == "tell" and self.is_playing:
            return reading_ms(table.sentence, self.pace)
        return SOON_MS if table.mode == "end" and not table.review.is_done else None

    def log_text(self) -> str:
        return json.dumps(self.table.sitting.log(), ensure_ascii=False)

    @abstractmethod
    def play_again(self, setup: Setup) -> None:
        """Deals that, from the same deck."""

    @action
    def again(self, length: Literal["same", "long"]) -> None:
        setup = Setup.like(self.table.sitting.start)
        if length == "long" and (finish_line := self.table.sitting.customs.finish_line):
            setup = setup.with_ruling(finish_line, None)
        self.play_again(setup)

    @action(answer=True)
    def move(self, name: str) -> None:
        self.table.move(name)

    @action
    def hold(self, name: str | None) -> None:
        self.table.held = name

    @action
    def coach(self) -> None:
        """On a shared device its dialog may have to wait behind the cover."""
        self.table.wants_advice = True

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
        self._kept_pace.save(pace)

    @action("chart", anytime=True)
    def show_chart(self, kind: str) -> None:
        self.chart = kind

    @action("menu", anytime=True)
    def open_menu(self) -> None:
        self.dialog = "menu"

    def close_dialog(self) -> None:
        self.dialog, self.table.wants_advice = None, False
