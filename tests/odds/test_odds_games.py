"""The solver, the bluffing duel and its bots, and regret matching."""

import warnings
from fractions import Fraction
from itertools import combinations, islice, permutations, product
from operator import mul
from statistics import fmean, pstdev

import nashpy
import pytest

from karzar_widgets import odds
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.odds import bluffing, plans
from karzar_widgets.odds.duel import Duel, Habit, Role, equilibrium_chance, equilibrium_move, exploiter_move
from karzar_widgets.odds.regret import regret_matching
from karzar_widgets.odds.solver import solve

BIASED = [[0, -1, 2], [1, 0, -1], [-2, 1, 0]]


def proven_value(game):
    """The solver's value, once its mixes are shown to be mixes on which no pure reply gains."""
    value, rows, columns = solve(game)
    assert sum(rows) == sum(columns) == 1 and min(rows + columns) >= 0
    assert min(sum(map(mul, rows, column)) for column in zip(*game, strict=True)) == value
    assert max(sum(map(mul, row, columns)) for row in game) == value
    return value


def test_biased_rock_paper_scissors():
    mix = [Fraction(1, 4), Fraction(1, 2), Fraction(1, 4)]
    assert solve(BIASED) == (0, mix, mix)


def test_kuhn_poker():
    def hand(first, second, mine, theirs):
        showdown = 1 if mine > theirs else -1
        calls, bets = second[theirs]
        if first[mine] == "bet":
            return 2 * showdown if calls else 1
        return showdown if not bets else 2 * showdown if first[mine] == "call" else -1

    seconds = list(product(product((False, True), repeat=2), repeat=3))
    game = [
        [
            Fraction(sum(hand(first, second, *deal) for deal in permutations(range(3), 2)), 6)
            for second in seconds
        ]
        for first in product(("bet", "call", "fold"), repeat=3)
    ]
    assert proven_value(game) == Fraction(-1, 18)


def test_random_matrices_agree_with_nashpy():
    stream = Stream("matrices")
    for number in range(200):
        # Small entries tie often, which is where a simplex goes wrong.
        height, width, top = 1 + stream.below(5), 1 + stream.below(5), (1, 3, 100)[number % 3]
        game = [[stream.below(2 * top + 1) - top for _ in range(width)] for _ in range(height)]
        with warnings.catch_warnings(action="ignore"):
            theirs = nashpy.Game(game)
            their_value = theirs[theirs.linear_program()][0]
        value = odds.matrix(rows=height, cells=[cell for row in game for cell in row])
        assert value == proven_value(game) and abs(value - their_value) < 1e-6


def test_the_game_of_ninety_plans_is_fair_and_no_plan_gains_on_the_mix():
    assert proven_value(plans.payoffs(6)) == 0
    mix = plans.equilibrium_mix()
    gains = [
        sum(weight * plans.result(plans.sums(reply), plans.sums(plan)) for plan, weight in mix.items())
        for reply in plans.every_plan(6)
    ]
    assert (sum(mix.values()), max(gains), len(gains)) == (1, 0, 90)


@pytest.mark.parametrize(("n", "b"), [(n, b) for n in range(1, 4) for b in range(n + 1)])
def test_the_duels_value_is_that_of_the_game_of_whole_strategies(n, b):
    orders = [tuple(at in bangs for at in range(n)) for bangs in combinations(range(n), b)]
    pasts = sorted({order[:at] for order in orders for at in range(n)})
    policies = [dict(zip(pasts, moves, strict=True)) for moves in product((0, 1), repeat=len(pasts))]
    game = [
        [sum(stands[order[:at]] * (-5 if order[at] else 3) for at in range(n)) for order in orders]
        for stands in policies
    ]
    assert odds.bluff(n=n, b=b, prize=3, wound=5) == proven_value(game)


@pytest.mark.parametrize(("prize", "wound"), [(1, 2), (7, 3), (100, 1)])
def test_the_first_rounds_chances_solve_its_matrix(prize, wound):
    for b, n in combinations(range(1, 10), 2):
        duel = {"n": n, "b": b, "prize": prize, "wound": wound}
        value, (stand, _), (bang, _) = solve(bluffing.first_round(**duel))
        assert (value, stand, bang) == (
            odds.bluff(**duel),
            odds.bluff_stand(**duel),
            bluffing.bang_chance(**duel),
        )


def expected(duel, role, own_chances, rate):
    """The best total for `role` among `own_chances`, against `rate` while both kinds remain."""
    if duel.over:
        return duel.total(role)
    theirs = rate if duel.both_kinds_remain else equilibrium_chance(duel, role.other)
    return max(
        sum(
            weight * expected(duel.answered(role, move, reply), role, own_chances, rate)
            for move, reply in product((True, False), repeat=2)
            if (weight := (own if move else 1 - own) * (theirs if reply else 1 - theirs))
        )
        for own in own_chances(duel)
    )


@pytest.mark.parametrize("role", Role)
@pytest.mark.parametrize("rate", [Fraction(1, 9), Fraction(1, 3), Fraction(1, 2), Fraction(9, 10)])
def test_the_exploiter_gets_the_most_from_a_habit_and_equilibrium_at_least_the_value(role, rate):
    duel = Duel(5, 2, 1, 2)
    most = expected(duel, role, lambda now: now.moves(role), rate)
    assert expected(duel, role, lambda now: [exploiter_move(now, role, rate)], rate) == most
    assert expected(duel, role, lambda now: [equilibrium_chance(now, role)], rate) == duel.value(role) <= most


def test_the_exploiters_ties_go_to_duck_and_click():
    duel, indifferent, nudge = Duel(2, 1, 1, 2), Fraction(1, 3), Fraction(1, 1000)
    assert [exploiter_move(duel, Role.TARGET, indifferent - by) for by in (0, nudge)] == [False, True]
    assert [exploiter_move(duel, Role.SHOOTER, indifferent + by) for by in (0, nudge)] == [False, True]


def test_a_habit_counts_only_rounds_in_which_both_kinds_remained():
    duel = Duel(4, 1, 1, 2).after(False, True).after(True, True).after(False, True).after(False, False)
    assert Habit().rate == Fraction(1, 2)
    assert Habit(1, 3).after(duel, Role.TARGET) == (3, 5) and Habit(3, 5).rate == Fraction(4, 7)
    assert Habit().after(duel, Role.SHOOTER) == (1, 2)
    assert (duel.total(Role.TARGET), duel.total(Role.SHOOTER), duel.over) == (0, 0, True)


def test_a_card_that_is_not_held_cannot_be_played():
    for duel in (Duel(2, 1, 1, 2).after(True, True), Duel(1, 1, 1, 2).after(True, True)):
        with pytest.raises(Refusal):
            duel.after(True, False)


def test_two_equilibrium_bots_average_the_games_value_and_fire_every_bang():
    stream, totals = Stream("duels"), []
    for _ in range(900):
        duel = Duel(8, 3, 1, 2)
        while not duel.over:
            duel = duel.after(*(equilibrium_move(duel, role, stream) for role in (Role.SHOOTER, Role.TARGET)))
        assert duel.bangs_left == 0
        totals.append(duel.total(Role.TARGET))
    assert abs(fmean(totals) - Fraction(269, 243)) < 4 * pstdev(totals) / 30


def test_regret_matching_settles_on_average_while_its_current_mixes_keep_swinging():
    game = bluffing.first_round(2, 1, 1, 2)
    assert game == [[-1, 1], [1, 0]]
    steps = list(islice(regret_matching(game), 10_000))
    assert [(step.rows, step.columns) for step in steps[:2]] == [([0.5, 0.5], [0.5, 0.5]), ([0, 1], [1, 0])]
    assert (steps[-1].average_rows[0], steps[-1].average_columns[0]) == pytest.approx(
        (1 / 3, 1 / 3), abs=0.01
    )
    assert max(abs(step.rows[0] - 1 / 3) for step in steps[9000:]) > 0.2
    *_, last = islice(regret_matching(BIASED), 10_000)
    assert last.average_rows == pytest.approx([1 / 4, 1 / 2, 1 / 4], abs=0.02)
