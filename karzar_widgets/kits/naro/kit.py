"""What the screens ask of this game."""

from collections.abc import Sequence
from copy import deepcopy
from functools import cached_property
from typing import TYPE_CHECKING, Any

from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.match import Match
from karzar_widgets.games.naro.events import Wounded
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.trace import Step
from karzar_widgets.kits.kit import Kit
from karzar_widgets.kits.naro import landmarks
from karzar_widgets.kits.naro.course import BoxTutor, SheriffTutor
from karzar_widgets.kits.naro.play import CUSTOMS, NaroPrompt, duel_choice
from karzar_widgets.kits.naro.scene import NaroScene
from karzar_widgets.persian.names import FACES
from karzar_widgets.stories.story import Story

if TYPE_CHECKING:
    from karzar_widgets.kits.lab import GameLab
    from karzar_widgets.kits.referee import RefereeTable
    from karzar_widgets.kits.tally import Tally

TUTORS = {"naro-sheriff": SheriffTutor(), "naro-box": BoxTutor()}
LESSONS = {"naro-sheriff": "duck", "naro-box": "bluff"}


class NaroKit(Kit):
    cover_template = "kits/naro/cover.html"
    stepper_template = "kits/naro/stepper.html"
    customs, prompt, play_template = CUSTOMS, NaroPrompt, "kits/naro/play.html"
    course_template = "kits/naro/course.html"
    # A wound that does not kill cites no rule of death.
    deciding_events = (Wounded,)

    def __init__(self, rules: type[Match]) -> None:
        super().__init__(rules)
        self.tutor, self.lesson = TUTORS[self.game], LESSONS[self.game]
        # Under the sheriff's rules a raised gun is known to be loaded, so nobody bluffs.
        self.duel_choice = duel_choice if self.game == "naro-box" else None
        self.cards, self.moments = landmarks.CARDS[self.game], landmarks.MOMENTS[self.game]

    def example_story(self, example: dict[str, Any]) -> Story:
        """TOML has no null, so an example writes no aim as 0."""
        example = deepcopy(example)
        rounds = example["log"].get("rounds", [])
        for played in rounds:
            played["aims"] = [seat or None for seat in played["aims"]]
        try:
            return super().example_story(example)
        except Refusal as refusal:
            if refusal.code != "may_not_flee":
                raise
            # Under this reading the player who would flee must stay.
            del rounds[-1]["flee"]
            return super().example_story(example)

    def face(self, seat: int) -> str:
        return f"player-{FACES[seat]}"

    def totals(self, view: Any) -> Sequence[int]:
        """The scoreboard waits for the round's end, but a share counts as soon as it is taken."""
        return super().totals(view) if view.finished else [seat.total for seat in view.seats]

    def is_out(self, view: Any, seat: int) -> bool:
        return not view.seats[seat].alive

    def scene(
        self, step: Step, names: Sequence[str], viewer: int | None, deck: Deck | None = None
    ) -> NaroScene:
        return NaroScene(step, names, viewer)

    @cached_property
    def lab(self) -> "GameLab":
        from karzar_widgets.kits.naro.lab import naro_lab

        return naro_lab(self.game)

    @cached_property
    def referee(self) -> "type[RefereeTable[Any]]":
        from karzar_widgets.kits.naro.referee import NaroTable

        return NaroTable

    @cached_property
    def tally(self) -> "type[Tally]":
        from karzar_widgets.kits.naro.score import NaroTally

        return NaroTally
