"""Picks the table that shows a step."""

from collections.abc import Sequence

from karzar_widgets.games.karzar import view as karzar
from karzar_widgets.games.karzar_two import table as two
from karzar_widgets.games.trace import Step
from karzar_widgets.pages.parts.karzar import KarzarScene
from karzar_widgets.pages.parts.naro import NaroScene
from karzar_widgets.pages.parts.two import TwoScene


def scene_of(
    step: Step, names: Sequence[str], viewer: int | None, has_own_deck: bool = False
) -> KarzarScene | TwoScene | NaroScene:
    if not isinstance(step.view, karzar.View | two.View):
        return NaroScene(step, names, viewer)
    scene = (KarzarScene if isinstance(step.view, karzar.View) else TwoScene)(step, names, viewer)
    scene.is_stand_in = not has_own_deck
    return scene
