"""Karzar's card menu."""

from karzar_widgets.games.karzar import events
from karzar_widgets.games.karzar.cards import PRIORITY, HelperKind
from karzar_widgets.games.karzar.rules import KarzarRule
from karzar_widgets.kits.landmark import Landmark, event_is


def _acting(kind: HelperKind) -> Landmark:
    return Landmark(
        kind,
        lambda e: (
            isinstance(e, events.HelperStep) and not isinstance(e, events.NoEffect) and e.card.kind is kind
        ),
    )


CARDS = tuple(map(_acting, PRIORITY))
MOMENTS = (
    Landmark("tie", event_is(events.LeadsTied), "تساوی پهلوانان"),
    Landmark("duplicates", event_is(events.DuplicatesDropped), "کمکی تکراری"),
    Landmark("pair", event_is(events.PairCancelled), "خنثی شدن جفت‌ها"),
    Landmark("mobed-hero", lambda e: isinstance(e, events.MobedDrew) and not e.companion, "موبدِ تنها"),
    Landmark(
        "mobed-helper", lambda e: isinstance(e, events.MobedDrew) and bool(e.companion), "موبد با کارت همراه"
    ),
    Landmark("companion", event_is(events.CompanionFreed), "آزاد شدن کارت همراه"),
    Landmark(
        "overturn",
        lambda e: isinstance(e, events.BattleRejudged) and e.winner != e.before,
        "برگشتن نتیجهٔ یک رزم",
    ),
    Landmark("duel", lambda e: e.rule == KarzarRule.DUEL, "نبرد رستم و سهراب"),
    Landmark("forced", lambda e: e.rule == KarzarRule.LAST_BATTLE and bool(e.cards), "کمکی‌های اجباری"),
    Landmark("ninth", lambda e: e.rule == KarzarRule.NINTH, "رزم نهم"),
)
