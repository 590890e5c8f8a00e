"""The card menu: where in a game each card acts, and each rare moment happens."""

from collections.abc import Callable
from typing import Any, NamedTuple

from karzar_widgets.games.karzar import events as karzar
from karzar_widgets.games.karzar.cards import PRIORITY, Kind
from karzar_widgets.games.karzar.rules import Rule
from karzar_widgets.games.naro import events as naro
from karzar_widgets.games.naro.cards import Kind as LootKind
from karzar_widgets.stories.story import Story

Test = Callable[[Any], bool]


class Landmark(NamedTuple):
    key: str
    # None when this game never shows it.
    step: int | None


def _acts(kind: Kind) -> Test:
    return lambda e: (
        isinstance(e, karzar.HelperStep) and not isinstance(e, karzar.NoEffect) and e.card.kind is kind
    )


def _is(event: type) -> Test:
    return lambda e: isinstance(e, event)


def _picks(kind: LootKind) -> Test:
    return lambda e: isinstance(e, naro.Picked) and e.card.kind is kind


CARDS: dict[str, dict[str, Test]] = {
    "karzar": {kind: _acts(kind) for kind in PRIORITY},
    "naro-box": {kind: _picks(kind) for kind in LootKind if kind is not LootKind.UNTOLD},
}
MOMENTS: dict[str, dict[str, Test]] = {
    "karzar": {
        "tie": _is(karzar.LeadsTied),
        "duplicates": _is(karzar.DuplicatesDropped),
        "pair": _is(karzar.PairCancelled),
        "mobed-hero": lambda e: isinstance(e, karzar.MobedDrew) and not e.companion,
        "mobed-helper": lambda e: isinstance(e, karzar.MobedDrew) and bool(e.companion),
        "companion": _is(karzar.CompanionFreed),
        "overturn": lambda e: isinstance(e, karzar.BattleRejudged) and e.winner != e.before,
        "duel": lambda e: e.rule == Rule.DUEL,
        "forced": lambda e: e.rule == Rule.LAST_BATTLE and bool(e.cards),
        "ninth": lambda e: e.rule == Rule.NINTH,
    },
    "naro-sheriff": {
        "aim": _is(naro.Aimed),
        "flee": _is(naro.Fled),
        "wound": _is(naro.Wounded),
        "death": _is(naro.Died),
        "share": _is(naro.SharingBegan),
        "roles": _is(naro.RolesShown),
    },
    "naro-box": {
        "order": _is(naro.Ordered),
        "duck": lambda e: isinstance(e, naro.Ducked) and bool(e.seats),
        "wound": _is(naro.Wounded),
        "death": _is(naro.Died),
        "diamonds": _is(naro.BonusGiven),
    },
}


def landmarks(story: Story, tests: dict[str, dict[str, Test]], start: int) -> list[Landmark]:
    """The first of each from `start` on, or else the first in the game."""
    order = [*range(start, len(story.steps)), *range(start)]
    return [
        Landmark(key, next((at for at in order if test(story.steps[at].event)), None))
        for key, test in tests.get(story.game, {}).items()
    ]
