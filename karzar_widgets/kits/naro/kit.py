"""What the screens ask of this game."""

from collections.abc import Sequence

from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.trace import Step
from karzar_widgets.kits.kit import Kit
from karzar_widgets.kits.naro.scene import NaroScene


class NaroKit(Kit):
    def scene(
        self, step: Step, names: Sequence[str], viewer: int | None, deck: Deck | None = None
    ) -> NaroScene:
        return NaroScene(step, names, viewer)
