"""An impossible log is refused with its place and its cause, and no log ever raises anything else."""

import copy
import random
import re

import pytest

from karzar_widgets import referee
from karzar_widgets.content.problems import explain
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.judge import judge
from karzar_widgets.logs.reading import read_bytes
from tests.support.games import box_log, box_round, karzar_log, play_randomly, sheriff_log, sheriff_round

SIDES = ["iran", "turan", "turan"]
BATTLE = "karzars[0].battles[0]"
SHOOT_FOUR = sheriff_round((4, None, None, None))
BANG = box_round("bang click click click", duck=[2])


def karzars(*entries, **keys):
    return {"game": "karzar", "karzars": list(entries), **keys}


def won(iran, turan=0, sides=SIDES):
    return {"sides": sides, "won": {"iran": iran, "turan": turan}}


def two(*battles):
    return {"game": "karzar-two", "battles": [{"iran": iran, "turan": turan} for iran, turan in battles]}


@pytest.mark.parametrize(
    ("log", "code", "where"),
    [
        ([], "not_a_log", ""),
        ({}, "missing_key", "game"),
        ({"game": "chess"}, "unknown_game", "game"),
        ({"game": "chess", "format": 2}, "newer_format", "format"),
        ({"game": "karzar", "karzar": []}, "unknown_key", "karzar"),
        (karzars({"battles": [{"heroes": "iran:1"}]}), "wrong_type", f"{BATTLE}.heroes"),
        (karzar_log("iran:1", ties="one_each"), "unknown_switch", "rulings.ties"),
        (karzar_log("iran:1", tie="all"), "unknown_reading", "rulings.tie"),
        (karzar_log("iran:1 iranian:2"), "unknown_hero", f"{BATTLE}.heroes[1]"),
        (karzar_log("iran"), "no_power", f"{BATTLE}.heroes[0]"),
        (karzar_log("iran:0"), "bad_power", f"{BATTLE}.heroes[0]"),
        (karzar_log("iran:100"), "bad_power", f"{BATTLE}.heroes[0]"),
        (karzar_log("rostam iran:3 rostam:25"), "champion_twice", f"{BATTLE}.heroes[2]"),
        (karzar_log("rostam witch | rostam"), "champion_was_sent", "karzars[0].battles[1].heroes[0]"),
        (karzar_log("iran:1 zal simurgh"), "unknown_card", f"{BATTLE}.helpers[1]"),
        (karzar_log("iran:1 mobed+nothing"), "nothing_as_companion", f"{BATTLE}.helpers[0]"),
        (karzar_log("|" * 7 + "mobed+zal"), "companion_in_last_battle", "karzars[0].battles[7].helpers[0]"),
        (karzar_log("|" * 8), "too_many_battles", "karzars[0].battles[8]"),
        (karzar_log("iran:1 " * 101), "too_many_cards", f"{BATTLE}.heroes"),
        (
            karzars({"sides": SIDES, "battles": [{"heroes": []}]}, won(1)),
            "too_few_battles",
            "karzars[0].battles",
        ),
        (karzars({"won": {"iran": 1}}, won(1)), "sides_missing", "karzars[0].sides"),
        (karzars({"sides": SIDES}), "battles_or_won", "karzars[0]"),
        (karzars(won(5, 5)), "too_many_won", "karzars[0].won"),
        (karzars(won(-1)), "negative", "karzars[0].won.iran"),
        (karzars(won(True)), "wrong_type", "karzars[0].won.iran"),
        (karzars(won(1, sides=SIDES[:2])), "player_count", "karzars[0].sides"),
        (karzars(won(1, sides=[*SIDES, "rome"])), "unknown_side", "karzars[0].sides[3]"),
        (karzars(won(1), won(1, sides=SIDES * 2)), "one_a_seat", "karzars[1].sides"),
        (karzars(won(1), names=["a"]), "one_a_seat", "names"),
        (karzars(won(8), won(8), won(1)), "after_end", "karzars[2]"),
        (karzars(*[won(0)] * 6), "after_end", "karzars[5]"),
        (two(([1, 2, 3], [1, 2])), "turn_count", "battles[0].iran"),
        (two(*[([1, 1], [1, 1])] * 9), "turn_count", "battles[8].iran"),
        (two(*[([9, 9], [1, 1])] * 6), "after_end", "battles[5]"),
        (sheriff_log(players=3), "player_count", "players"),
        (sheriff_log(boss=5), "no_such_seat", "boss"),
        (sheriff_log(rulings={"target": 0}), "bad_amount", "rulings.target"),
        (sheriff_log(sheriff_round(money=[1000])), "money_count", "rounds[0].money"),
        (sheriff_log(sheriff_round(money=[6000] * 4)), "unknown_card", "rounds[0].money[0]"),
        (sheriff_log(sheriff_round([None])), "one_a_seat", "rounds[0].aims"),
        (sheriff_log(sheriff_round([0, 1, 1, 1])), "no_such_seat", "rounds[0].aims[0]"),
        (sheriff_log(sheriff_round([2, 2, 1, 1])), "aim_at_self", "rounds[0].aims[1]"),
        (sheriff_log(SHOOT_FOUR | {"flee": [4]}), "may_not_flee", "rounds[0].flee[0]"),
        (sheriff_log(sheriff_round([2, 1, 1, 1], flee=[1, 1])), "seat_twice", "rounds[0].flee[1]"),
        (
            sheriff_log(*[SHOOT_FOUR] * 2, SHOOT_FOUR | {"money": [1000] * 3}),
            "aim_at_dead",
            "rounds[2].aims[0]",
        ),
        (
            sheriff_log(*[SHOOT_FOUR] * 2, sheriff_round([None, None, None, 1], [1000] * 3)),
            "dead_seat",
            "rounds[2].aims[3]",
        ),
        (sheriff_log(sheriff_round(picks=[1000, 2000])), "not_on_table", "rounds[0].picks[1]"),
        (sheriff_log(sheriff_round(picks=[1000])), "too_few_picks", "rounds[0].picks"),
        (sheriff_log(sheriff_round(picks=[1000] * 5)), "too_many_picks", "rounds[0].picks[4]"),
        (sheriff_log(*[sheriff_round(money=[10_000] * 4)] * 2), "after_end", "rounds[1]"),
        (box_log(box_round() | {"loot": [5000]}), "loot_count", "rounds[0].loot"),
        (box_log(box_round(picks=None)), "too_few_picks", "rounds[0].picks"),
        (box_log(box_round("- click click click")), "card_was_shown", "rounds[0].cards[0]"),
        (box_log(*[box_round(loot=["painting"] * 8)] * 2), "too_many_paintings", "rounds[1].loot[2]"),
        (box_log(*[BANG] * 4), "too_many_bangs", "rounds[3].cards[0]"),
        (box_log(*[box_round()] * 9), "after_end", "rounds[8]"),
    ],
)
def test_an_impossible_log_is_refused_at_its_place(log, code, where):
    with pytest.raises(Refusal) as caught:
        judge(log)
    assert (caught.value.code, caught.value.where) == (code, where)
    assert re.search("[آ-ی]{3}", explain(caught.value))


def test_a_clip_allows_one_more_bang():
    assert referee(box_log(box_round(loot=["clip"]), *[BANG] * 4))["wounds"] == [0] * 4


@pytest.mark.parametrize(
    ("log", "nearest"),
    [
        (karzar_log("iran:1 simurgh"), "simorgh"),
        (karzars({"battles": [{"heroes": ["iarn:12"]}]}), "iran:12"),
        (karzars({"battles": [{"heros": []}]}), "heroes"),
        (karzar_log("iran:1", duell="nobody"), "duel"),
    ],
)
def test_a_misspelling_gets_the_nearest_name(log, nearest):
    with pytest.raises(ValueError, match=f"شاید منظورت «.{nearest}.»") as caught:
        referee(log)
    assert caught.value.where


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "empty_file"),
        (b"{'game'}", "not_json"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06", "not_text"),
        (b'{"game": 1, "game": 2}', "key_twice"),
        (b"9" * 5000, "huge_number"),
        (b"[" * 21 + b"]" * 21, "too_deep"),
        (b'"\\' * 400_000, "not_json"),
        (b" " * 1_000_001, "too_large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused(data, code):
    with pytest.raises(Refusal, match=code) as caught:
        read_bytes(data)
    assert explain(caught.value)


def test_brackets_in_a_name_are_not_nesting():
    assert read_bytes(b'["' + b"[" * 30 + b'"]') == ["[" * 30]


def containers(value):
    if isinstance(value, dict | list) and value:
        yield value
        for inner in value.values() if isinstance(value, dict) else value:
            yield from containers(inner)


@pytest.mark.parametrize("game", GAMES)
def test_a_damaged_log_gives_a_result_or_a_refusal(game):
    junk = [
        None,
        True,
        -1,
        0,
        1,
        3,
        99,
        1.5,
        10**30,
        "",
        "iran",
        "bang",
        "\ud800",
        5000,
        [],
        [[]],
        {},
        {"a": 1},
    ]
    chance, refused = random.Random(1), 0
    clean = play_randomly(game, GAMES[game].player_counts[0], seed=1).log()
    for _ in range(300):
        log = copy.deepcopy(clean)
        holder = chance.choice(list(containers(log)))
        key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if chance.random() < 0.2:
            del holder[key]
        else:
            holder[key] = chance.choice(junk)
        try:
            judge(log)
        except Refusal as refusal:
            refused += bool(explain(refusal).encode())
    assert refused > 150
