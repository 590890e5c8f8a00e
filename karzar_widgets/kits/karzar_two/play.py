"""How two-player Karzar is run and asked in Play."""

from typing import ClassVar

from karzar_widgets.games.karzar_two.rules import ArmiesDealt, CardsLaid, HeroesRemoved, TwoRule
from karzar_widgets.kits.karzar.play import HeroPrompt
from karzar_widgets.sittings.customs import Customs

CUSTOMS = Customs(
    routine=(ArmiesDealt, HeroesRemoved, CardsLaid), landmark_turns=("hero",), spending_turns=("hero",)
)


class TwoPrompt(HeroPrompt):
    rules: ClassVar = {"remove": TwoRule.REMOVE, "hero": TwoRule.TURN}
