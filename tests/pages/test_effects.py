"""Each helper's event is drawn, and joined to the place that the event names."""

import re
from functools import cache

import pytest

from karzar_widgets.games.karzar import events
from karzar_widgets.games.karzar.cards import FAVOURS, PRIORITY
from karzar_widgets.games.karzar.rules import KarzarRule
from karzar_widgets.kits.karzar.scene import KarzarScene
from karzar_widgets.persian.numbers import number
from karzar_widgets.ui.rendering import TEMPLATES
from tests.support.thumb import Thumb

TABLE = TEMPLATES.from_string(
    '{% import "kits/karzar/scene.html" as k %}{{ k.arcade(scene, [none] * 9) }}{{ k.stage(scene) }}'
)
ALWAYS_MET = {
    "DuplicatesDropped",
    "PairCancelled",
    "Burned",
    "MobedDrew",
    "HeroSent",
    "AllSlain",
    "ReachedBack",
    "BattleRejudged",
    "PowerChanged",
    "NoEffect",
}


@cache
def story(seed, viewer=None):
    seen_by = "" if viewer is None else f"&seat={viewer + 1}"
    return Thumb(f"/step/karzar?players={3 + seed % 6}&seed={seed}{seen_by}").page.story


def marks(html):
    return tuple(sorted(re.findall(f'data-{name}="(.*?)"', html)) for name in ("effect", "target"))


def drawn(step, names, viewer=None):
    return TABLE.render(scene=KarzarScene(step, names, viewer))


def expected(event, view):
    """The helpers and the places that a step's picture must name."""
    match event:
        case events.DuplicatesDropped():
            return [event.kind], []
        case events.PairCancelled():
            return list(event.kinds), []
        case events.CompanionFreed():
            return ["mobed"], [] if event.lost else [f"rung-{PRIORITY[event.card.kind]}"]
        case events.BattleRejudged():
            return None, [f"arch-{event.battle + 1}"]
        case events.HelperStep():
            return [event.card.kind], targets(event, view)
    return [], []


def targets(event, view):
    kind = event.card.kind
    if kind == "mobed":
        return ["beyond" if event.rule == KarzarRule.MOBED_HELPER else "plain"]
    match event:
        case events.Burned():
            return [f"rung-{PRIORITY[event.victims[0].kind]}"]
        case events.HeroSent() | events.ReachedBack():
            return [f"arch-{event.battle + 1}", event.hero.side]
        case events.PowerChanged():
            return [event.hero.side]
    if kind in FAVOURS:
        searched = ["arch-1"] if kind in ("zal", "rameshgar") and view.battle.place else []
        return [*searched, FAVOURS[kind].other]
    return ["rung-6"] if kind == "akvan" else ["iran", "turan"]


def test_every_helper_event_of_many_games_joins_its_card_to_its_target():
    met = set()
    for seed in range(12):
        game, last = story(seed), []
        for step in game.steps:
            helpers, places = expected(*step)
            # A battle is judged again because of the card of the step before.
            last = helpers = last if helpers is None else helpers
            if helpers or not seed:
                html = drawn(step, game.names)
                assert marks(html) == (sorted(helpers), sorted(places)), (seed, step.event)
                assert ("fx-idle" in html) == isinstance(step.event, events.NoEffect)
                met.add(type(step.event).__name__)
    assert met >= ALWAYS_MET


def at(battles, event_type, keys=""):
    game = Thumb(f"/lab/karzar?v=1&battles={battles}&step=0{keys}").page.stepper.story
    return drawn(next(step for step in game.steps if isinstance(step.event, event_type)), game.names)


def text(html):
    return re.sub("<.*?>", "", html)


@pytest.mark.parametrize(
    ("battles", "sum_on_card", "counted"),
    [
        ("i12.t14.simorgh", "۱۴ − ۲٫۵ = ۱۱٫۵", [14, 13.5, 13, 12.5, 12]),
        ("rostam.sohrab.zal", "۲۱ + ۵ = ۲۶", [21, 22, 23, 24, 25]),
    ],
)
def test_a_changed_power_is_counted_and_its_sum_stays_on_the_card(battles, sum_on_card, counted):
    assert re.findall('data-power="(.*?)"', at(battles, events.PowerChanged)) == list(map(number, counted))
    assert sum_on_card in text(at(battles, events.BattleEnded))


def test_a_shot_passes_the_arches_that_have_no_target_and_the_old_winner_is_struck():
    battles = "i6.t16_i3_i9_i12.t14.zal"
    assert re.findall(r"fx-trail fx-(\w+)", at(battles, events.ReachedBack)) == [
        "end",
        "pass",
        "pass",
        "start",
    ]
    assert 'fx-crest turan fx-struck"' in at(battles, events.BattleRejudged)


def test_a_shot_that_may_go_back_only_one_battle_stops_there():
    html = at("i6.t16_i9_i12.t14.zal", events.NoEffect, "&reach=previous")
    assert marks(html) == (["zal"], ["arch-2", "turan"])


def test_the_duel_locks_and_shields_both_champions():
    assert "fx-lock" in at("rostam.sohrab.dragon", events.LeadsFound)
    assert at("rostam.sohrab.dragon", events.NoEffect).count("fx-shield") == 2
    assert "fx-shield" not in at("i12.simorgh", events.NoEffect)


def test_only_its_owner_sees_the_card_that_a_mobed_brings():
    seen = set()
    for seed in range(4):
        game = story(seed, viewer=0)
        for step in game.steps:
            if isinstance(step.event, events.MobedDrew):
                is_own = step.event.owner == 0
                assert ('class="small back"' not in drawn(step, game.names, 0)) == is_own
                seen.add(is_own)
    assert seen == {True, False}
