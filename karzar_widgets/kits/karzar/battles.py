"""What the engine makes of a karzar's battles, arranged for the editor."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from karzar_widgets.games.karzar.cards import Helper, HelperKind, Hero, PlayedHelper
from karzar_widgets.games.karzar.events import BattleEnded, ReachedBack
from karzar_widgets.games.karzar.position import KarzarCards, KarzarPosition, KarzarReplay
from karzar_widgets.games.karzar.view import Arch, Fate
from karzar_widgets.games.position import replaced
from karzar_widgets.games.trace import Trace, Untraced
from karzar_widgets.kits.karzar.effects import Effect, effect_on


class Prospect(NamedTuple):
    """What one more helper would change."""

    kind: HelperKind
    possible: bool
    # The battles whose winner would differ, as they would then stand.
    turned: Sequence[tuple[int, Arch]] = ()
    # Those in which only the heroes or their powers would.
    touched: Sequence[tuple[int, Arch]] = ()


class Fight(KarzarReplay):
    """A position's last karzar alone, fought up to the first battle that cannot happen."""

    def __init__(self, position: KarzarPosition, trace: Trace | None = None) -> None:
        super().__init__(replace(position, karzars=(KarzarCards(position.battles),)), trace, strict=False)
        # With the ids that their cards have in the steps.
        self.battles = self.cards[-1]

    def hero_state(self, index: int, hero: Hero) -> str:
        here, *later = self.view.arches[index:]
        if not here.fought:
            return ""
        if later and later[0].sent == hero:
            return "sent"
        if all(lead.hero != hero for lead in here.leads):
            return "dead"
        return "won" if hero.side is here.winner else ""

    def fate(self, index: int, card: Helper) -> Fate | None:
        for event, view in self.steps:
            if isinstance(event, BattleEnded) and view.battle.place == index:
                fate: Fate | None = view.battle.fates.get(card)
                return fate
        return None

    def effects_on(self, index: int, card: Hero | Helper) -> list[Effect]:
        """What the helpers did to a card in one battle. A later battle's shot counts where it lands."""
        effects = (
            effect_on(card, event, view)
            for event, view in self.steps
            if view.battle
            and index == (event.battle if isinstance(event, ReachedBack) else view.battle.place)
        )
        return [effect for effect in effects if effect]

    def prospect(self, kind: HelperKind, index: int, helpers: tuple[PlayedHelper, ...]) -> Prospect:
        """Fights the later battles again too, since the Witch, Zal and Rameshgar tie them together."""
        battles = replaced(self.battles, index, self.battles[index]._replace(helpers=helpers))
        other = Fight(self.position.with_battles(battles), Untraced())
        if other.refusal:
            return Prospect(kind, possible=False)
        turned, touched = [], []
        for place, (now, then) in enumerate(
            zip_longest(self.view.arches, other.view.arches, fillvalue=Arch())
        ):
            if now.winner != then.winner:
                turned.append((place, then))
            elif _heroes_left(now) != _heroes_left(then):
                touched.append((place, then))
        return Prospect(kind, True, turned, touched)


def _heroes_left(arch: Arch) -> object:
    """Without the cards' numbers, which one more card shifts."""
    return [(lead.hero.side, lead.power) for lead in arch.leads] if arch.fought else str(arch.sent)
