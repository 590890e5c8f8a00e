"""What the players see of a game in play: the narration, a cover, a question or the end."""

from functools import cached_property
from typing import Any

from markupsafe import Markup

from karzar_widgets.bots.catalog import EXPERTS
from karzar_widgets.charts.scores import Chart, ScoreCharts
from karzar_widgets.content.coach import Advice
from karzar_widgets.content.narration import Narrator
from karzar_widgets.content.wording import text_file
from karzar_widgets.games.scores import GameEnded, Standings
from karzar_widgets.games.trace import Step
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.kits.prompt import Prompt, describe_move
from karzar_widgets.sittings.coach import advice_for
from karzar_widgets.sittings.sitting import Sitting
from karzar_widgets.sittings.turning_points import Review
from karzar_widgets.stories.story import Place, place_of


class PlayTable:
    """As it stands, for one device that holds the whole game."""

    def __init__(self, sitting: Sitting, from_start: bool = False) -> None:
        self.sitting = sitting
        self.kit = kit_of(sitting.game)
        self.steps = sitting.trace.steps
        self.narrator = Narrator(sitting.game, sitting.names)
        # The step being told, or the number of steps once all are told.
        self.at = 0 if from_start else len(self.steps)
        self.is_skipping = not from_start
        # Who has lifted the cover of a shared device.
        self.holder: int | None = None
        self.held: str | None = None
        self.allows_coach, self.wants_advice = True, False
        self._charts: dict[int, list[Chart]] = {}

    @property
    def is_telling(self) -> bool:
        return self.at < len(self.steps) and not isinstance(self.steps[self.at].event, GameEnded)

    @property
    def mode(self) -> str:
        if self.is_telling:
            return "tell"
        if self.sitting.is_over:
            return "end"
        if self.sitting.is_busy:
            return "wait"
        is_open = self.question().kind in self.kit.prompt.open_kinds and not self.wants_advice
        return "ask" if is_open or self._is_private else "cover"

    @property
    def seat(self) -> int:
        """Whoever holds the device answers first, which saves passing it."""
        waiting = self.sitting.waiting
        return self.holder if self.holder in waiting else waiting[0]

    @property
    def _is_private(self) -> bool:
        return not self.sitting.is_shared or self.holder == self.seat

    @property
    def awaits_others(self) -> bool:
        """Whether this device's player has nothing to do until people at other devices have chosen."""
        return False

    @property
    def position(self) -> str:
        """What a tap answers, in terms that all may know. Counting turns could betray a secret one."""
        if self.mode in ("ask", "cover"):
            return f"{self.at}.{self.seat}.{self.question().kind}"
        return str(self.at)

    def question(self) -> Prompt:
        return self.kit.prompt(self.sitting, self.seat, self.held, self._is_private)

    @property
    def knows_coach(self) -> bool:
        return self.sitting.game in EXPERTS

    @property
    def has_coach(self) -> bool:
        return self.knows_coach and self.allows_coach

    def advice(self) -> tuple[str, Advice]:
        return advice_for(self.sitting, self.seat)

    def describe(self, kind: str, move: Any) -> Markup:
        return describe_move(self.sitting.game, kind, move, self.sitting.names)

    @property
    def step(self) -> Step:
        return self.steps[min(self.at, len(self.steps) - 1)]

    @property
    def sentence(self) -> Markup:
        return self.narrator.sentence(self.step)

    @property
    def rule(self) -> str:
        """The one to cite while nobody at this device is asked."""
        return self.step.event.rule

    @property
    def delay(self) -> str:
        """What is said while there is nothing to tell or to ask."""
        return str(text_file("play")["delay"])

    @property
    def place(self) -> Place:
        return place_of(self.question().step if self.mode in ("ask", "cover") else self.step)

    @property
    def previous(self) -> int | None:
        return self.sitting.customs.told_before(
            self.steps, min(self.at, len(self.steps) - self.sitting.is_over)
        )

    def scene(self, question: Prompt | None) -> Any:
        step, viewer = (question.step, question.viewer) if question else (self.step, self.sitting.viewer)
        return self.kit.scene(step, self.sitting.names, viewer, self.sitting.start.deck)

    def charts(self) -> list[Chart]:
        event, view = self.step
        if self.mode not in ("tell", "end") or not isinstance(event, Standings | GameEnded):
            return []
        stage = len(view.scores.running)
        if stage not in self._charts:
            charts = ScoreCharts(self.sitting.game, view.scores, self.sitting.names)
            self._charts = {stage: [charts.totals(), charts.parts()]}
        return self._charts[stage]

    @property
    def own_seats(self) -> tuple[int, ...]:
        """Those that are played from this device."""
        return self.sitting.humans

    @cached_property
    def review(self) -> Review:
        return Review(self.sitting, self._is_own_move)

    def _is_own_move(self, turn: int, seat: int) -> bool:
        return seat in self.own_seats

    def move(self, name: str) -> None:
        if self.sitting.choose(self.seat, name):
            self.held, self.wants_advice, self.is_skipping = None, False, False
            self.go_on(self.at)

    def go_on(self, start: int) -> None:
        """Shows the first told step from `start` on, playing the bots if the narration has caught up."""
        if self.is_skipping or self._told_from(start) == len(self.steps):
            self.sitting.advance()
        self.at = len(self.steps) if self.is_skipping else self._told_from(start)
        # The narration is for everyone, so the device may change hands during it.
        if self.at < len(self.steps) or (self.sitting.waiting and self.holder != self.seat):
            self.holder = None

    def tell_from(self, start: int) -> None:
        self.at, self.is_skipping = self._told_from(start), False
        self.holder, self.held, self.wants_advice = None, None, False

    def _told_from(self, start: int) -> int:
        return self.sitting.customs.told_from(self.steps, start)
