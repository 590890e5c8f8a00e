"""Naro's card menus."""

from karzar_widgets.games.naro import events
from karzar_widgets.games.naro.cards import LootKind
from karzar_widgets.kits.landmark import Landmark, event_is


def _picking(kind: LootKind) -> Landmark:
    return Landmark(kind, lambda e: isinstance(e, events.Picked) and e.card.kind is kind)


WOUND = Landmark("wound", event_is(events.Wounded), "زخم")
DEATH = Landmark("death", event_is(events.Died), "مرگ")
CARDS = {
    "naro-sheriff": (),
    "naro-box": tuple(_picking(kind) for kind in LootKind if kind is not LootKind.UNTOLD),
}
MOMENTS = {
    "naro-sheriff": (
        Landmark("aim", event_is(events.Aimed), "نشانه‌گیری"),
        Landmark("flee", event_is(events.Fled), "فرار"),
        WOUND,
        DEATH,
        Landmark("share", event_is(events.SharingBegan), "تقسیم پول"),
        Landmark("roles", event_is(events.RolesShown), "رو شدن نقش‌ها"),
    ),
    "naro-box": (
        Landmark("order", event_is(events.Ordered), "دستور رئیس"),
        Landmark("duck", lambda e: isinstance(e, events.Ducked) and bool(e.seats), "جاخالی"),
        WOUND,
        DEATH,
        Landmark("diamonds", event_is(events.BonusGiven), "پاداش الماس"),
    ),
}
