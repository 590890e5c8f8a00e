"""Both sides of each edge of Karzar's rules, with the rule that the engine cites there."""

import pytest

from karzar_widgets.games.karzar import events
from karzar_widgets.games.karzar.cards import IRAN, Helper, HelperKind, Hero, PlayedHelper
from karzar_widgets.games.karzar.dealer import KarzarDealer
from karzar_widgets.games.karzar.resolver import KarzarResolver
from karzar_widgets.games.karzar.rules import SWITCHES, KarzarRule
from karzar_widgets.games.karzar.scoring import scores_double
from karzar_widgets.games.switches import settle
from karzar_widgets.games.trace import Trace
from tests.support.games import karzar_log, random_turns, traced


@pytest.mark.parametrize(
    ("battles", "winners", "rule"),
    [
        ("iran:12 turan:14 simorgh", ["iran"], KarzarRule.SIMORGH),
        ("iran:12 turan:15 simorgh", ["turan"], KarzarRule.SIMORGH),
        ("iran:14 turan:12 bazur", ["turan"], KarzarRule.BAZUR),
        ("rostam turan:20 bazur", ["turan"], KarzarRule.BAZUR),
        ("rostam:25 sohrab rameshgar simorgh", ["turan"], KarzarRule.DUEL_RESISTS),
        ("rostam:26 sohrab rameshgar", [None], KarzarRule.DUEL_BOOST),
        ("rostam:30 sohrab", [None], KarzarRule.UNDECIDED_DUEL),
        ("rostam sohrab zal witch", ["iran"], KarzarRule.WITCH_IN_DUEL),
        ("rostam sohrab zal akvan iran:3", ["iran"], KarzarRule.AFTER_DUEL),
        ("rostam sohrab iran:9 turan:9 turan:2 dragon", ["turan"], KarzarRule.DRAGON_IN_DUEL),
        ("rostam iran:21 sohrab turan:21 zal", ["iran"], KarzarRule.DUEL),
        ("rostam turan:21 iran:1", ["iran"], KarzarRule.TIE),
        ("iran:9 turan:3 akvan witch dragon", [None], KarzarRule.AKVAN),
        ("iran:9 turan:3 akvan mobed mobed dragon", [None], KarzarRule.AKVAN_MOBED),
        ("iran:9 turan:3 akvan mobed+akvan dragon", [None], KarzarRule.COMPANION),
        ("iran:12 turan:15 akvan mobed+simorgh simorgh", ["turan"], KarzarRule.DUPLICATES),
        ("iran:12 turan:14 akvan mobed+simorgh simorgh bazur", ["iran"], KarzarRule.PAIRS),
        ("turan:4 witch | iran:3", [None, "turan"], KarzarRule.WITCH),
        ("iran:5 turan:20 | iran:5 dragon zal", ["iran", None], KarzarRule.ZAL),
        ("iran:5 turan:20 | iran:5 | iran:5 zal", ["iran", "iran", "iran"], KarzarRule.REACH),
        ("rostam sohrab zal | turan:1 rameshgar", ["turan", "turan"], KarzarRule.PROVISIONAL),
    ],
)
def test_a_battle_ends_as_its_rule_says(battles, winners, rule):
    result, steps = traced(karzar_log(battles))
    assert result["karzars"][0]["battles"] == winners
    assert rule in [event.rule for event, _ in steps]


@pytest.mark.parametrize(
    "battles",
    [
        "iran:3 akvan",
        "iran:3 turan:3 witch",
        "iran:3 turan:3 dragon",
        "iran:3 turan:5 zal",
        "turan:5 | turan:5 rameshgar",
        "iran:3 simorgh",
    ],
)
def test_a_card_that_does_nothing_still_gets_its_step(battles):
    _, steps = traced(karzar_log(battles))
    assert [event.card.kind for event, _ in steps if isinstance(event, events.NoEffect)] == battles.split()[
        -1:
    ]


def test_the_witch_leaves_battle_eight_alone_under_either_reading():
    log = karzar_log("iran:1 |" * 7 + "iran:20 iran:19 turan:2 witch", witch="next_hero")
    assert traced(log)[0]["karzars"][0]["battles"][7:] == ["turan", "iran"]


@pytest.mark.parametrize(
    ("allies", "opponents", "doubled"),
    [(1, 2, True), (2, 4, False), (2, 5, True), (2, 6, True), (3, 5, False), (3, 0, False)],
)
def test_only_a_small_minority_scores_double(allies, opponents, doubled):
    assert scores_double(allies, opponents) is doubled


def piles_offered(plays, **rulings):
    """What each Mobed could draw from, in the order in which they act."""
    offered = []
    table = KarzarResolver(
        settle(SWITCHES, rulings), Trace(), lambda owner, pile: offered.append((owner, list(pile)))
    )
    table.begin_karzar()
    table.fight(0, [STRONG, WEAK], plays)
    return offered


STRONG, WEAK = Hero(9, False, IRAN, 1), Hero(2, False, IRAN, 2)
ONE_STAR, THREE_STARS, ZAL = (
    Helper(HelperKind.MOBED, 1, 1),
    Helper(HelperKind.MOBED, 2, 3),
    Helper(HelperKind.ZAL, 3),
)


def test_mobeds_draw_by_stars_from_this_battles_losses_but_not_each_other():
    plays = [PlayedHelper(ONE_STAR, ZAL, owner=0), PlayedHelper(THREE_STARS, None, owner=1)]
    assert piles_offered(plays) == [(1, [WEAK]), (0, [ZAL])]


def test_a_mobed_cannot_draw_a_waiting_hero():
    assert piles_offered([PlayedHelper(ONE_STAR, None, owner=0)], witch="next_hero") == []


@pytest.mark.parametrize(("viewer", "sees_it"), [(0, True), (1, False), (None, True)])
def test_only_its_owner_sees_a_companion_before_the_mobed_acts(viewer, sees_it):
    table = KarzarResolver(settle(SWITCHES, {}), Trace(viewer))
    table.begin_karzar()
    table.fight(0, [STRONG], [PlayedHelper(ONE_STAR, ZAL, owner=0)])
    (shown,) = (step for step in table.trace.steps if isinstance(step.event, events.HelpersShown))
    assert (repr(ZAL) in repr(shown)) is sees_it


def test_eight_players_empty_the_camp_after_battle_six():
    match = KarzarDealer(8, 1, trace=Trace())
    for _ in random_turns(match):
        pass
    draws = [event.rule for event, _ in match.trace.steps if isinstance(event, events.HeroesDrawn)]
    assert draws[:7] == [KarzarRule.DRAW] * 6 + [KarzarRule.SHORT_CAMP]


def test_battle_eight_empties_every_hand_of_helpers():
    match = KarzarDealer(6, 2, trace=Trace())
    for _ in random_turns(match):
        pass
    views = [view for event, view in match.trace.steps if event.rule == KarzarRule.LAST_BATTLE]
    assert views and all(hand.helpers == () for view in views for hand in view.hands)
