"""The edges of Naro's rules that the worked cases do not reach."""

import pytest

from karzar_widgets import referee
from karzar_widgets.games.naro.box_dealer import NaroBox
from karzar_widgets.games.naro.cards import Shot
from tests.support.games import box_log, box_round, sheriff_log, sheriff_round

LONG = {"target": None}
AT_FOUR = (4, None, None, None)
EVERYONE_BANGS = box_round("bang bang bang bang", picks=None)


def test_a_lone_shot_can_be_fled_only_under_its_switch():
    log = sheriff_log(sheriff_round(AT_FOUR, flee=[4]), rulings={"lone_shot": "choice"})
    assert referee(log)["totals"] == [1000, 1000, 1000, 0]


@pytest.mark.parametrize(("deadly", "alive"), [(2, False), (3, True)])
def test_the_switch_sets_the_deadly_wound(deadly, alive):
    log = sheriff_log(sheriff_round(AT_FOUR), sheriff_round(AT_FOUR), rulings={"deadly_wounds": deadly})
    assert referee(log)["alive"][3] is alive


def test_the_long_game_ends_when_the_money_is_gone():
    assert not referee(sheriff_log(*[sheriff_round()] * 21, rulings=LONG))["finished"]
    result = referee(sheriff_log(*[sheriff_round()] * 22, rulings=LONG, boss=3))
    assert (result["totals"], result["winners"]) == ([22_000, 22_000, 27_000, 22_000], [3])


def test_a_dead_killer_gets_no_bonus_and_nobody_else_does():
    duel = sheriff_round((4, None, None, 1))
    result = referee(sheriff_log(duel, duel, boss=4))
    assert (result["totals"], result["winners"]) == ([0, 2000, 2000, 0], [2, 3])


def test_with_nobody_alive_nobody_wins():
    ring = sheriff_round((2, 3, 4, 1))
    result = referee(sheriff_log(ring, ring, boss=1))
    assert (result["finished"], result["winners"]) == (True, [])


def test_loot_that_nobody_could_take_joins_the_next_round():
    result = referee(box_log(EVERYONE_BANGS, box_round(picks=[5000] * 16 + ["godfather"])))
    assert result["totals"] == [20_000] * 4


def test_the_token_moves_the_first_pick():
    first = box_round(picks=[5000, "godfather", *[5000] * 7])
    totals = referee(box_log(first, box_round(loot=[20_000])))["totals"]
    assert totals == [25_000, 30_000, 20_000, 20_000]


def test_first_aid_heals_every_wound():
    hit = box_round("click click bang bang", aims=(2, 1, 1, 1))
    assert referee(box_log(hit))["wounds"][0] == 2
    # Seat 4 took the token, so seat 1 picks second.
    assert referee(box_log(hit, box_round(loot=[5000, "aid"])))["wounds"][0] == 0


@pytest.mark.parametrize(
    ("loot", "extra"),
    [
        (["diamond:5000"], [60_000, 0, 0, 0]),
        (["diamond:5000", "diamond:5000"], [0, 0, 0, 0]),
        (["painting", 5000, 5000, 5000, "painting"], [2000, 0, 0, 0]),
    ],
)
def test_collections_are_counted_at_the_end(loot, extra):
    result = referee(box_log(box_round(loot=loot), *[box_round()] * 7))
    assert result["totals"] == [80_000 + more for more in extra]


def test_a_tie_goes_to_the_more_wounded():
    hit = box_round("bang click click click", duck=[3, 4], aims=(2, 1, 1, 1))
    level = box_round(aims=(2, 1, 1, 1), duck=[1, 3, 4])
    assert referee(box_log(hit, level, *[box_round()] * 6))["winners"] == [2]


@pytest.mark.parametrize(
    ("hand", "discards", "outcome", "after"),
    [
        ([Shot.CLICK], [Shot.BANG], "loaded", [Shot.BANG]),
        ([Shot.CLICK], [Shot.CLICK], "no_bang", [Shot.CLICK]),
        ([Shot.BANG], [Shot.BANG], "no_click", [Shot.BANG]),
    ],
)
def test_a_clip_swaps_a_click_for_a_discarded_bang(hand, discards, outcome, after):
    match = NaroBox(4, 1)
    match.hands[0], match.discards = list(hand), list(discards)
    assert (match.table.reload(0), match.hands[0]) == (outcome, after)
