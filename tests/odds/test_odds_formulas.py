"""Each formula against a count of every case, and against seeded trials."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate, combinations, permutations, product
from math import prod
from statistics import fmean, pstdev

import pytest

from karzar_widgets import odds
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar.cards import IRAN, TURAN
from karzar_widgets.games.karzar.scoring import Scorecard
from karzar_widgets.games.trace import Untraced
from karzar_widgets.odds import draws, plans, shots, sides

CHANCES = [Fraction(0), Fraction(1, 3), Fraction(4, 5), Fraction(1)]


def mean(values):
    values = list(values)
    return Fraction(sum(values), len(values))


def trials(n, p):
    """Every run of `n` trials, with its chance."""
    return [(run, prod(p if won else 1 - p for won in run)) for run in product((0, 1), repeat=n)]


def decks(size, marked):
    return [[at in places for at in range(size)] for places in combinations(range(size), marked)]


def wait(deck, battles):
    return next(at for at, iran in enumerate(accumulate(deck), 1) if min(iran, at - iran) >= battles)


def outcome(mine, theirs):
    leads = [sum(mine[at : at + 2]) - sum(theirs[at : at + 2]) for at in range(0, len(mine), 2)]
    won, lost = sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)
    return 1 if won > lost else -1 if won < lost else 0


def test_deal():
    for marked, hand in product(range(7), repeat=2):
        held = [sum(deck[:hand]) for deck in decks(6, marked)]
        for low, high in (pair for pair in product(range(hand + 1), repeat=2) if pair[0] <= pair[1]):
            counted = mean(low <= got <= high for got in held)
            assert odds.deal(deck=6, marked=marked, hand=hand, low=low, high=high) == counted


def test_mornings():
    for iran, turan in product(range(1, 6), repeat=2):
        for battles in range(1, min(iran, turan) + 1):
            waits = [wait(deck, battles) for deck in decks(iran + turan, iran)]
            assert odds.mornings(iran=iran, turan=turan, battles=battles) == mean(waits)
            counted = {turned: Fraction(ways, len(waits)) for turned, ways in Counter(waits).items()}
            assert draws.waiting_time(iran, turan, battles) == counted


def test_bullets():
    for clicks, bangs, unseen in (spent for spent in product(range(6), range(4), range(8)) if sum(spent) < 8):
        shown = clicks + bangs
        hands = [deck[shown + unseen :] for deck in decks(8, 3) if sum(deck[:shown]) == bangs]
        spent = {"clicks": clicks, "bangs": bangs, "unseen": unseen}
        assert odds.bullets(**spent) == mean(hand[0] for hand in hands)
        assert odds.no_bangs(**spent) == mean(not any(hand) for hand in hands)
        assert shots.bangs_held(**spent) == [mean(sum(hand) == held for hand in hands) for held in range(4)]


@pytest.mark.parametrize("p", CHANCES)
def test_guns_and_duck(p):
    for k, wounds in product(range(6), range(3)):
        volleys = [(sum(run), chance) for run, chance in trials(k, p)]
        assert odds.guns(k=k, p=p, hits=wounds + 1) == sum(chance for hit, chance in volleys if hit > wounds)
        pays = [31, *(-101 if wounds + hit >= 3 else -7 * hit for hit in range(1, 6))]
        worth = odds.duck(k=k, p=p, wounds=wounds, loot=31, hurt=7, death=101)
        assert worth == sum(chance * pays[hit] for hit, chance in volleys)


@pytest.mark.parametrize("loyal", CHANCES)
def test_whose_side(loyal):
    prior, joint = Fraction(2, 5), Counter()
    for (iranian, chance), *battles in product(trials(3, prior), trials(3, loyal), trials(3, loyal)):
        seen = tuple(sum(side == true for side, true in zip(iranian, run, strict=True)) for run, _ in battles)
        joint[seen, iranian[0]] += chance * prod(weight for _, weight in battles)
    for seen in product(range(4), repeat=2):
        evidence = joint[seen, 0] + joint[seen, 1]
        assert sides.chance_of_seeing(3, prior, loyal, seen) == evidence
        if evidence:
            assert odds.whose_side(others=3, prior=prior, loyal=loyal, seen=seen) == joint[seen, 1] / evidence
        else:
            with pytest.raises(ValueError, match="رزم دوم"):
                odds.whose_side(others=3, prior=prior, loyal=loyal, seen=seen)


@pytest.mark.parametrize("players", range(3, 9))
def test_minority_against_the_games_own_scoring(players):
    def scored(size, wins):
        points = [0] * players
        Scorecard(Untraced()).score(
            [IRAN] * size + [TURAN] * (players - size), {IRAN: wins, TURAN: 8 - wins}, points
        )
        return points[0]

    for size, p in product(range(1, players + 1), CHANCES):
        scores = [scored(size, wins) for wins in range(9)]
        counted = sum(chance * scores[sum(run)] for run, chance in trials(8, p))
        assert odds.minority(players=players, size=size, p=p) == counted
        crossing = sides.crossing(players, size)
        assert (counted > sides.score_after_switching(players, size, p)) == (p > crossing)


@pytest.mark.parametrize("plan", [(1, 6, 2, 5, 3, 4), (6, 5, 1, 3, 2, 4), (2, 1, 6, 3, 4, 5)])
def test_plans_of_six(plan):
    orderings = list(permutations(range(1, 7)))
    shuffles = [sum(pairs, ()) for pairs in permutations([plan[:2], plan[2:4], plan[4:]])]
    assert odds.vs_random(plan=plan) == mean(outcome(plan, other) for other in orderings)
    for shuffle, met in enumerate([[plan], shuffles]):
        best = max(mean(outcome(reply, order) for order in met) for reply in orderings)
        assert odds.best_reply(plan=plan, shuffle=shuffle) == best
        assert mean(outcome(plans.reply_to(plan, shuffle).plan, order) for order in met) == best


def test_plans_of_eight():
    plan = (8, 1, 2, 3, 7, 5, 4, 6)
    assert odds.vs_random(plan=plan) == mean(outcome(plan, other) for other in permutations(range(1, 9)))
    shuffles = [sum(pairs, ()) for pairs in permutations(zip(plan[::2], plan[1::2], strict=True))]
    best = max(mean(outcome(reply, order) for order in shuffles) for reply in plans.every_plan(8))
    assert odds.best_reply(plan=plan, shuffle=1) == best


def test_every_known_plan_loses():
    assert plans.result((7, 7, 7), (8, 8, 5)) == -1
    assert [odds.best_reply(plan=plan, shuffle=0) for plan in plans.every_plan(6)] == [1] * 90


@pytest.mark.parametrize("p", CHANCES)
def test_band(p):
    for n, eps in product(range(1, 8), [*CHANCES, Fraction(1, 5), Fraction(1, 6)]):
        counted = sum(chance for run, chance in trials(n, p) if abs(mean(run) - p) <= eps)
        assert odds.band(n=n, p=p, eps=eps) == counted


@pytest.mark.parametrize("p", [*CHANCES, Fraction(1, 40), Fraction(39, 40)])
def test_the_bands_edges_are_the_least_counts_that_reach_their_quantiles(p):
    for n, edges in enumerate(draws.band_counts(60, p), 1):
        below = list(accumulate(draws.binomial(n, p)))
        assert edges == tuple(sum(chance < Fraction(level, 40) for chance in below) for level in (1, 39))


def hits(stream, k, p):
    return sum(stream.fraction() < p for _ in range(k))


def neighbour_when_three_are_seen(stream):
    while True:
        iranian = [stream.fraction() < 1 / 2 for _ in range(4)]
        if sum(side == (stream.fraction() < 4 / 5) for side in iranian) == 3:
            return iranian[0]


HEROES = [True, False] * 41
SIMULATED = {
    "deal": (
        lambda s: all(s.shuffled(HEROES)[:5]),
        {"deck": 82, "marked": 41, "hand": 5, "low": 5, "high": 5},
    ),
    "mornings": (lambda s: wait(s.shuffled(HEROES), 5), {"iran": 41, "turan": 41, "battles": 5}),
    "no_bangs": (lambda s: not any(s.shuffled([1, 1, 1, 0, 0])[3:]), {"clicks": 3, "bangs": 0, "unseen": 3}),
    "guns": (lambda s: hits(s, 7, 3 / 8) >= 3, {"k": 7, "p": "3/8", "hits": 3}),
    "duck": (
        lambda s: (30, -10, -100)[hits(s, 2, 3 / 8)],
        {"k": 2, "p": "3/8", "wounds": 1, "loot": 30, "hurt": 10, "death": 100},
    ),
    "whose_side": (neighbour_when_three_are_seen, {"others": 4, "prior": "1/2", "loyal": "4/5", "seen": [3]}),
    "minority": (lambda s: sides.score(7, 2, hits(s, 8, 1 / 3)), {"players": 7, "size": 2, "p": "1/3"}),
    "vs_random": (lambda s: outcome(range(1, 9), s.shuffled(range(1, 9))), {"plan": range(1, 9)}),
    "band": (lambda s: 40 <= hits(s, 100, 1 / 2) <= 60, {"n": 100, "p": "1/2", "eps": "1/10"}),
}


@pytest.mark.parametrize("name", SIMULATED)
def test_seeded_trials_settle_within_four_standard_errors(name):
    trial, arguments = SIMULATED[name]
    stream = Stream(name)
    results = [float(trial(stream)) for _ in range(3600)]
    assert abs(fmean(results) - getattr(odds, name)(**arguments)) < 4 * pstdev(results) / 60
