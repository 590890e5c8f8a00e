"""A position may be incomplete, impossible or begin in mid-game, and one replay says which."""

from dataclasses import FrozenInstanceError, replace

import pytest

from karzar_widgets.games.karzar.cards import IRAN, TURAN, Hero
from karzar_widgets.games.karzar_two.position import TwoPosition
from karzar_widgets.games.karzar_two.view import Clash
from karzar_widgets.games.naro.cards import TOKEN, UNTOLD, Loot, LootKind, Shot
from karzar_widgets.games.naro.events import Ordered
from karzar_widgets.games.naro.parts import RoundCards, Start
from karzar_widgets.games.naro.position import BoxPosition, SheriffPosition
from karzar_widgets.games.position import Gap
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.judge import judge, read_log
from tests.support.games import TABLES, box_log, karzar_log, play_randomly, sheriff_log, sheriff_round

NOBODY = (None,) * 4
PAINTING = Loot(LootKind.PAINTING)


def bills(*thousands):
    return tuple(Loot(LootKind.BILL, 1000 * each) for each in thousands)


def sheriff(*rounds, **keys):
    return SheriffPosition(players=4, rounds=rounds, **keys)


def box(*rounds, **keys):
    return BoxPosition(players=4, rounds=rounds, **keys)


def clicks(loot=(), **keys):
    return RoundCards((*loot, *bills(5) * 8)[:8], (1, 2, 3, 0), shots=(Shot.CLICK,) * 4, **keys)


def refused(replay):
    return replay.refusal.code, replay.refusal.where


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_a_dealt_game_and_its_log_are_one_position(game, players):
    match = play_randomly(game, players, 5)
    replay, read = match.position().replay(), judge(match.log()).position
    assert (replay.refusal, replay.missing) == (None, [])
    assert replay.result() == read.replay().result() == {"game": game, **match.result()}
    assert read.log() == match.position().log()
    with pytest.raises(FrozenInstanceError):
        read.names = ()


@pytest.mark.parametrize(
    "log",
    [
        {"game": "karzar", "karzars": [{"sides": ["iran", "iran", "turan"], "won": {"iran": 0, "turan": 0}}]},
        sheriff_log(boss=2, names=list("abcd"), count={"money": [0, None, 3000, 9000], "killer": 1}),
        sheriff_log(sheriff_round(), rulings={"target": None}),
        box_log()
        | {
            "count": {
                "bills": [0, None, 5000, 0],
                "diamonds": [[1000], [], [], []],
                "paintings": [0, 0, 2, 0],
            }
        },
    ],
)
def test_a_log_survives_a_read_and_a_write(log):
    assert judge(log).position.log() == log


def test_a_log_is_refused_at_its_first_faulty_entry_though_a_later_one_is_unreadable():
    log = sheriff_log(sheriff_round(), sheriff_round(aims=(1, 1, 1, 1)), sheriff_round(money=["gold"]))
    assert (len(read_log(log).position.rounds), read_log(log).unread.where) == (2, "rounds[2].money[0]")
    with pytest.raises(Refusal, match="aim_at_self"):
        judge(log)


def test_a_replay_keeps_the_steps_before_its_refusal():
    replay = read_log(karzar_log("iran:5 turan:3 | rostam rostam")).position.replay()
    assert refused(replay) == ("champion_twice", "karzars[0].battles[1].heroes[1]")
    assert [arch.winner for arch in replay.view.arches[:2]] == [IRAN, None]
    assert replay.steps[-1].event.battle == 0


@pytest.mark.parametrize(
    ("battles", "reach", "wanted"),
    [
        ("| | iran:5 zal", "nearest", 1),
        ("| iran:4 | iran:5 zal", "nearest", 0),
        ("| iran:4 | iran:5 zal", "previous", None),
        ("| turan:4 | iran:5 zal", "nearest", None),
        ("turan:4 | | iran:5 zal", "nearest", 1),
        ("| | iran:5 simorgh", "nearest", None),
    ],
)
def test_zal_wants_the_nearest_untold_battle_that_he_searched(battles, reach, wanted):
    assert read_log(karzar_log(battles, reach=reach)).position.replay().wanted(2) == wanted


def test_a_karzar_misses_its_untold_battles_and_its_sides():
    replay = read_log(karzar_log("iran:5 | | zal")).position.replay()
    assert replay.missing == [*(Gap("battle", at) for at in (1, 3, 4, 5, 6, 7)), Gap("sides", 0)]


def test_a_half_told_battle_for_two_is_passed_over_but_a_log_may_not_hold_one():
    iran, turan = Hero(9, False, IRAN, 0), Hero(3, False, TURAN, 0)
    position = TwoPosition(battles=(Clash((iran, iran), (turan,)), Clash((iran, iran), (turan, turan))))
    replay = position.replay()
    assert (replay.missing, replay.result()["battles"]) == ([Gap("battle", 0, 1)], ["iran"])
    assert refused(position.replay(strict=True)) == ("turn_count", "battles[0].turan")


def test_shots_are_judged_though_the_money_is_untold():
    replay = sheriff(RoundCards((*bills(3), UNTOLD, UNTOLD, UNTOLD), (1, None, None, None))).replay()
    assert (replay.missing, replay.result()["wounds"]) == ([Gap("card", 0, 1)], [0, 1, 0, 0])


def test_untold_picks_take_the_highest_card_and_are_missing_only_under_the_box_rules():
    assert sheriff(RoundCards(bills(1, 2, 3, 4), NOBODY)).replay(strict=True).missing == []
    position = box(clicks(bills(20, 10), picks=(TOKEN,)))
    replay = position.replay()
    assert (replay.missing, replay.offer.seat) == ([Gap("picks", 0, 1)], 1)
    assert replay.completed().log()["rounds"][0]["picks"][:3] == ["godfather", 20_000, 10_000]
    assert refused(position.replay(strict=True)) == ("too_few_picks", "rounds[0].picks")
    assert replay.completed().replay(strict=True).refusal is None


def test_a_round_starts_from_a_table_in_mid_game():
    start = Start(wounds=(0, 1, 0, 0), held=(bills(2), (), (), ()), left=bills(7), chief=2, deck=20)
    replay = sheriff(RoundCards(bills(1, 1, 1, 1), (1, None, None, None)), start=start).replay()
    assert replay.result()["alive"] == [True, False, True, True]
    assert replay.result()["totals"] == [3000, 0, 7000, 1000]
    assert [(each.view.deck, each.due) for each in replay.openings] == [(20, 4), (16, 3)]
    assert (replay.played, replay.opening) == (1, replay.openings[0])


@pytest.mark.parametrize(
    ("position", "refusal"),
    [
        (sheriff(start=Start(wounds=(0, 2, 2, 0))), ("start_already_over", "start")),
        (sheriff(start=Start(held=(bills(10), (), (), ()))), ("start_already_over", "start")),
        (box(start=Start(wounds=(3, 0, 0, 0))), ("start_dead_chief", "start.chief")),
        (box(start=Start(held=((PAINTING,) * 11, (), (), ()))), ("too_many_paintings", "start.held")),
        (
            box(clicks([PAINTING] * 2), start=Start(left=(PAINTING,) * 9)),
            ("too_many_paintings", "rounds[0].loot[1]"),
        ),
        (
            sheriff(RoundCards(bills(10, 1, 1), NOBODY), boss=1, start=Start(wounds=(0, 2, 0, 0))),
            ("start_killer_unknown", "rounds[0]"),
        ),
    ],
)
def test_a_start_that_no_game_reaches_is_refused(position, refusal):
    assert refused(position.replay()) == refusal


def test_the_token_joins_the_loot_only_if_it_is_not_there():
    replay = box(clicks(hiding=(0, 1, 2, 3))).replay()
    assert [opening.added for opening in replay.openings] == [(TOKEN,), ()]


def test_an_order_is_shown_and_a_log_keeps_only_the_final_aim():
    position = box(clicks(order=(1, 3)))
    (ordered,) = (event for event, _ in position.replay().steps if isinstance(event, Ordered))
    assert (ordered.before, ordered.after) == (2, 3)
    assert position.log()["rounds"][0]["aims"] == [2, 4, 4, 1]
    assert position.with_round(0, order=None) == replace(position, rounds=(clicks(),))
