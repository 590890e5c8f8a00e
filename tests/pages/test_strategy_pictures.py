"""The small cases of lessons 7 to 10, and the round robin that ends lesson 8."""

from fractions import Fraction
from statistics import mean, stdev

import pytest

from karzar_widgets import odds
from karzar_widgets.games.chance import Stream
from karzar_widgets.lessons.catalogue import find_lesson
from karzar_widgets.lessons.pictures.plans import OFFERS, RING
from karzar_widgets.odds import plans
from karzar_widgets.odds.duel import Duel, Role, equilibrium_move, exploiter_move
from karzar_widgets.odds.round_robin import COWARD, DAREDEVIL, Chances, Thinker, targets_mean
from tests.support.thumb import Thumb

HAND = {"n": 8, "b": 3, "prize": 1, "wound": 2}
MIXED = Chances(Fraction(1, 4), Fraction(2, 3))


def solved(id, task):
    return find_lesson(id).picture.solved(task).facts()


def test_one_battle_levels_at_a_third_and_eight_need_more():
    one, eight = solved("minority", "one"), solved("minority", "eight")
    assert (one["p"], one["iran"], one["turan"]) == (Fraction(1, 3), Fraction(2, 3), Fraction(2, 3))
    assert eight["iran"] == odds.minority(players=7, size=2, p=eight["p"])
    assert eight["turan"] == odds.minority(players=7, size=6, p=1 - eight["p"])
    assert round(eight["p"], 2) == Fraction(39, 100) and abs(eight["iran"] - eight["turan"]) < 0.1


def test_the_targets_lines_cross_where_the_stakes_put_them():
    crossings = [solved("bluff", task) for task in ("level", "worse")]
    assert [(facts["q"], facts["standing"]) for facts in crossings] == [
        (Fraction(1, 3), 0),
        (Fraction(1, 4), 0),
    ]


def test_of_the_plans_on_offer_only_the_rings_next_wins_and_all_can_be_dealt():
    for at, offers in enumerate(OFFERS):
        assert [plan for plan in offers if plans.result(plan, RING[at]) > 0] == [RING[(at + 1) % len(RING)]]
        assert set(offers) <= set(map(plans.sums, plans.every_plan(6)))


@pytest.mark.parametrize(("task", "n"), [("pile", 10), ("longer", 100)])
def test_the_pile_of_runs_comes_near_the_exact_chance(task, n):
    facts = solved("learning", task)
    assert facts["exact"] == odds.band(n=n, p="1/2", eps="1/10")
    assert facts["pile"].total() == facts["runs"] and abs(facts["share"] - facts["exact"]) < 0.05


def move_of(bot, other, duel, role, stream):
    if bot is Thinker.EQUILIBRIUM or not duel.both_kinds_remain:
        return equilibrium_move(duel, role, stream)
    if bot is Thinker.EXPLOITER:
        return exploiter_move(duel, role, other.stands if role is Role.SHOOTER else other.fires)
    return stream.fraction() < (bot.fires if role is Role.SHOOTER else bot.stands)


@pytest.mark.parametrize("rival", [COWARD, DAREDEVIL, *Thinker], ids=str)
def test_a_meetings_exact_mean_is_what_played_games_come_to(rival):
    stream = Stream("round robin")
    for shooter, target in ((MIXED, rival), (rival, MIXED)):
        totals = []
        for _ in range(300):
            duel = Duel(**HAND)
            while not duel.over:
                fires = move_of(shooter, target, duel, Role.SHOOTER, stream)
                duel = duel.after(fires, move_of(target, shooter, duel, Role.TARGET, stream))
            totals.append(duel.total(Role.TARGET))
        assert abs(mean(totals) - targets_mean(shooter, target, **HAND)) <= 4 * stdev(totals) / 300**0.5


def test_the_sandbox_is_watched_to_its_end_and_its_link_keeps_the_bot():
    thumb = Thumb("/lessons/bluff?step=sandbox&balloons=1").type("tune", "fires", "4")
    sandbox, whole = thumb.page.sandbox, thumb.html
    assert thumb.reloaded().html == whole and "fires=4" in thumb.page.route and "بنگ" not in whole
    totals = sandbox.table(sandbox.meetings)
    assert totals["calm"] == 0 and max(totals, key=totals.get) == "reader"
    thumb.tap("watch")
    seen = []
    while thumb.page.tick_ms:
        seen.append(len(sandbox.meetings))
        thumb.page.tick()
    assert seen == list(range(1, 11)) and sandbox.table(sandbox.meetings) == totals
