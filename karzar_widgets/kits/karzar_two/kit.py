"""What the screens ask of this game."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.trace import Step
from karzar_widgets.kits.karzar_two.course import TwoTutor
from karzar_widgets.kits.karzar_two.play import CUSTOMS, TwoPrompt
from karzar_widgets.kits.karzar_two.scene import TwoScene
from karzar_widgets.kits.kit import Kit

if TYPE_CHECKING:
    from karzar_widgets.kits.referee import RefereeTable
    from karzar_widgets.kits.tally import Tally


class TwoKit(Kit):
    stepper_template = "kits/karzar_two/stepper.html"
    customs, prompt, play_template = CUSTOMS, TwoPrompt, "kits/karzar_two/play.html"
    course_template = "kits/karzar_two/course.html"
    tutor = TwoTutor()
    lesson = "plans"

    def scene(
        self, step: Step, names: Sequence[str], viewer: int | None, deck: Deck | None = None
    ) -> TwoScene:
        return TwoScene(step, names, viewer, deck)

    @cached_property
    def referee(self) -> "type[RefereeTable[Any]]":
        from karzar_widgets.kits.karzar_two.referee import TwoTable

        return TwoTable

    @cached_property
    def tally(self) -> "type[Tally]":
        from karzar_widgets.kits.karzar_two.score import TwoTally

        return TwoTally
