"""What the screens ask of this game."""

from collections.abc import Sequence

from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.trace import Step
from karzar_widgets.kits.karzar_two.scene import TwoScene
from karzar_widgets.kits.kit import Kit


class TwoKit(Kit):
    stepper_template = "kits/karzar_two/stepper.html"

    def scene(
        self, step: Step, names: Sequence[str], viewer: int | None, deck: Deck | None = None
    ) -> TwoScene:
        return TwoScene(step, names, viewer, deck)
