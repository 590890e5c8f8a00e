"""What a helper does at one step, as a shape to draw and the places that it joins."""

from collections.abc import Sequence
from typing import NamedTuple

from karzar_widgets.games.karzar import events
from karzar_widgets.games.karzar.cards import FAVOURS, LADDER, PRIORITY, SIDES, Helper, HelperKind, Hero, Side
from karzar_widgets.games.karzar.rules import KarzarRule
from karzar_widgets.games.karzar.view import BattleView, Fate, KarzarView
from karzar_widgets.games.trace import Event

COUNTED_BY = 0.5
ON_THE_LADDER = ("fold", "clash", "burn", "free")


class Effect(NamedTuple):
    # One of ON_THE_LADDER, or "revive", "carry", "flame", "shot", "flip", "weaken", "boost" or "lock".
    shape: str
    event: Event
    # None for the duel, which no helper starts.
    helper: HelperKind | None = None
    # The leads' places that it reaches.
    sides: tuple[Side, ...] = ()
    # Its path, from where it starts to where it ends. Both count from 0.
    arches: range = range(0)
    rungs: range = range(0)
    # The Mobed's: "plain" or "beyond", and the name of whoever gets the card, if it is known.
    pile: str = ""
    owner: str = ""

    @property
    def is_idle(self) -> bool:
        return isinstance(self.event, events.NoEffect)

    @property
    def is_on_field(self) -> bool:
        return self.shape not in ON_THE_LADDER

    @property
    def is_errand(self) -> bool:
        """Whether its target lies off the field, which then shows that in place of the leads."""
        return self.shape == "revive" or (self.shape == "shot" and self.is_idle)

    @property
    def counted(self) -> list[float]:
        """The numbers that a lead's power passes on its way to the new one."""
        if not isinstance(self.event, events.PowerChanged):
            return []
        old, change = self.event.hero.power, self.event.power - self.event.hero.power
        stride = 1 if change > 0 else -COUNTED_BY
        return [old + nth * stride for nth in range(round(change / stride))]


def effect_of(event: Event, view: KarzarView, names: Sequence[str]) -> Effect | None:
    battle = view.battle
    if not battle:
        return None
    match event:
        case events.DuplicatesDropped(kind=kind):
            return Effect("fold", event, kind)
        case events.PairCancelled(kinds=kinds):
            return Effect("clash", event, kinds[0])
        case events.Burned(card=card, victims=victims):
            return Effect("burn", event, card.kind, rungs=_down_the_ladder(card.kind, victims[0].kind))
        case events.CompanionFreed(card=card, lost=lost):
            rungs = range(0) if lost else _down_the_ladder(HelperKind.MOBED, card.kind)
            return Effect("free", event, HelperKind.MOBED, rungs=rungs)
        case events.MobedDrew(card=card, owner=owner):
            return Effect(
                "revive", event, card.kind, pile=_pile(event), owner="" if owner is None else names[owner]
            )
        case events.HeroSent(card=card, hero=hero, battle=to):
            return Effect("carry", event, card.kind, (hero.side,), range(battle.place, to + 1))
        case events.AllSlain(card=card):
            return Effect("flame", event, card.kind, SIDES)
        case events.ReachedBack(card=card, hero=hero, battle=to):
            return Effect("shot", event, card.kind, (hero.side,), _back(battle, to))
        case events.BattleRejudged(battle=to):
            acted = (card.kind for card, fate in battle.fates.items() if fate is Fate.ACTED)
            archer = next(kind for kind in acted if kind in (HelperKind.ZAL, HelperKind.RAMESHGAR))
            return Effect("flip", event, archer, arches=_back(battle, to))
        case events.PowerChanged(card=card, hero=hero, power=power):
            return Effect("boost" if power > hero.power else "weaken", event, card.kind, (hero.side,))
        case events.NoEffect():
            return _in_vain(event, view, battle)
    return Effect("lock", event) if event.rule == KarzarRule.DUEL else None


def effect_on(card: Hero | Helper, event: Event, view: KarzarView) -> Effect | None:
    """The effect of this event, if it is what another card does to this one."""
    match event:
        case events.PairCancelled(kinds=kinds) if isinstance(card, Helper) and card.kind in kinds:
            return Effect("clash", event, next(other for other in kinds if other != card.kind))
        case events.Burned(victims=targets) | events.AllSlain(heroes=targets) if card in targets:
            return effect_of(event, view, ())
        case events.HeroSent() | events.ReachedBack() | events.PowerChanged() if card == event.hero:
            return effect_of(event, view, ())
    return None


def _in_vain(event: events.NoEffect, view: KarzarView, battle: BattleView) -> Effect:
    """Where the card would have acted."""
    kind = event.card.kind
    match kind:
        case HelperKind.AKVAN:
            return Effect("burn", event, kind, rungs=range(len(LADDER)))
        case HelperKind.MOBED:
            return Effect("revive", event, kind, pile=_pile(event))
        case HelperKind.WITCH | HelperKind.DRAGON:
            return Effect("carry" if kind is HelperKind.WITCH else "flame", event, kind, SIDES)
        case HelperKind.ZAL | HelperKind.RAMESHGAR:
            side = FAVOURS[kind].other
            # A target that it did not hit lies beyond its reach, which the ruling ends at the last battle.
            is_short = any(arch.lead(side) for arch in view.arches[: battle.place])
            arches = _back(battle, battle.place - 1 if is_short else 0) if battle.place else range(0)
            return Effect("shot", event, kind, (side,), arches)
    return Effect("weaken", event, kind, (FAVOURS[kind].other,))


def _down_the_ladder(start: HelperKind, end: HelperKind) -> range:
    return range(PRIORITY[start] - 1, PRIORITY[end])


def _back(battle: BattleView, to: int) -> range:
    return range(battle.place, to - 1, -1)


def _pile(event: Event) -> str:
    return "beyond" if event.rule == KarzarRule.MOBED_HELPER else "plain"
