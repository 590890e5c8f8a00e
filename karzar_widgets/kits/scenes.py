"""Picks the table that shows a step."""

from collections.abc import Sequence

from karzar_widgets.games.karzar import view as karzar
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.karzar_two import view as two
from karzar_widgets.games.trace import Step
from karzar_widgets.kits.karzar.scene import KarzarScene
from karzar_widgets.kits.karzar_two.scene import TwoScene
from karzar_widgets.kits.naro.scene import NaroScene


def scene_of(
    step: Step, names: Sequence[str], viewer: int | None, deck: Deck | None = None
) -> KarzarScene | TwoScene | NaroScene:
    if isinstance(step.view, karzar.KarzarView):
        return KarzarScene(step, names, viewer, deck)
    if isinstance(step.view, two.TwoView):
        return TwoScene(step, names, viewer, deck)
    return NaroScene(step, names, viewer)
