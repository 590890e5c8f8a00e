"""Naro's `count`: the holdings at the end, in place of rounds."""

import pytest

from karzar_widgets import Stepper, referee, simulate
from karzar_widgets.games.naro.cards import LootKind
from karzar_widgets.stories.story import judged_story

KILL_SEAT_2 = [{"money": [1000] * 4, "aims": [2, None, None, None]}] * 2


def sheriff(money, boss=None, rounds=(), **count):
    log = {"game": "naro-sheriff", "players": 4, "rounds": list(rounds), "count": {"money": money, **count}}
    return log | ({"boss": boss} if boss else {})


def box(bills, **count):
    return {"game": "naro-box", "players": 4, "rounds": [], "count": {"bills": bills, **count}}


@pytest.mark.parametrize(
    ("log", "totals", "winners"),
    [
        (sheriff([9000, 8000, 12000, 0], boss=2), [9000, 13000, 12000, 0], [2]),
        (sheriff([9000, None, 12000, 0], boss=2, killer=1), [14000, 0, 12000, 0], [1]),
        (sheriff([None, None, 3000, 3000], boss=2, killer=1), [0, 0, 3000, 3000], [3, 4]),
        (sheriff([9000, None, 12000, 0], boss=2, rounds=KILL_SEAT_2), [14000, 0, 12000, 0], [1]),
        (sheriff([9000, 0, 0, 0]), [9000, 0, 0, 0], []),
        (box([5000, 0, 0, 0], diamonds=[[], [1000, 1000], [10000], []]), [5000, 62000, 10000, 0], [2]),
        (box([30000, 0, None, 0], paintings=[0, 3, 7, 0], wounds=[1, 2, 0, 0]), [30000, 30000, 0, 0], [2]),
    ],
)
def test_a_count_ends_the_game_with_its_bonuses_and_tie_breaks(log, totals, winners):
    result = referee(log)
    assert (result["totals"], result["winners"], result["finished"]) == (totals, winners, True)
    assert Stepper(log=log, step=99).result == result


@pytest.mark.parametrize(
    ("log", "where"),
    [
        (sheriff([0, 0, 0]), "count.money"),
        (sheriff([0, 1500, 0, 0]), "count.money[1]"),
        (sheriff([0, None, 0, 0], boss=2), "count.killer"),
        (sheriff([0, 0, 0, 0], boss=2, killer=1), "count.killer"),
        (sheriff([0, None, 0, 0], boss=2, killer=3, rounds=KILL_SEAT_2), "count.killer"),
        (sheriff([0, 0, 0, 0], rounds=KILL_SEAT_2), "count.money[1]"),
        (sheriff([0] * 4, rounds=[{"money": [10000] * 4, "aims": [None] * 4}]), "count"),
        (box([0, 0, 0, -5000]), "count.bills[3]"),
        (box([0] * 4, paintings=[6, 5, 0, 0]), "count.paintings"),
        (box([0] * 4, diamonds=[[], [2000], [], []]), "count.diamonds[1][0]"),
        (box([0] * 4, wounds=[0, 3, 0, 0]), "count.wounds[1]"),
        (box([0] * 4, wounds=[]), "count.wounds"),
    ],
)
def test_an_impossible_count_is_refused_at_its_place(log, where):
    with pytest.raises(ValueError, match=r"[آ-ی]") as refused:
        referee(log)
    assert refused.value.where == where


def test_counting_a_played_game_gives_the_result_of_its_rounds():
    for row in simulate("naro-box", players=4, games=15, seed=3, keep_logs=True)[::4]:
        seats = judged_story(row["log"]).steps[-1].view.seats
        held = {kind: [[c.value for c in seat.loot if c.kind is kind] for seat in seats] for kind in LootKind}
        counted = referee(
            box(
                [
                    sum(bills) if seat.alive else None
                    for seat, bills in zip(seats, held[LootKind.BILL], strict=True)
                ],
                diamonds=held[LootKind.DIAMOND],
                paintings=list(map(len, held[LootKind.PAINTING])),
                wounds=[seat.wounds for seat in seats],
            )
        )
        played = referee(row["log"])
        assert (counted["totals"], counted["winners"]) == (played["totals"], played["winners"])
