"""What the screens ask of this game."""

from collections.abc import Sequence

from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.trace import Step
from karzar_widgets.kits.karzar.scene import KarzarScene
from karzar_widgets.kits.kit import Kit


class KarzarKit(Kit):
    def scene(
        self, step: Step, names: Sequence[str], viewer: int | None, deck: Deck | None = None
    ) -> KarzarScene:
        return KarzarScene(step, names, viewer, deck)
