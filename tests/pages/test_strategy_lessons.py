"""The lessons on bluffing, plans and learning, without a browser."""

import json
import re
from fractions import Fraction
from statistics import fmean, pstdev

import pytest
from markupsafe import Markup

from karzar_widgets import odds
from karzar_widgets.blackboard.topics.bluff_games import MOST_GAMES
from karzar_widgets.odds import draws
from karzar_widgets.odds.duel import Role
from karzar_widgets.pages.problem.page import ProblemPage
from karzar_widgets.pages.routes import open_route
from karzar_widgets.ui.storage import Storage
from tests.support.thumb import Thumb

EXTREMES = [
    "bluff?n=1&b=0",
    "bluff?n=1&b=1&role=target",
    "bluff?n=20&b=19&prize=100&wound=1",
    "plans?plan=8,7,6,5,4,3,2,1&shuffle=1&chart=1",
    "learning?n=1&p=0&eps=0&steps=10",
    "learning?n=3&p=1/2&eps=0&chart=1",
    "learning?n=500&p=499/999&eps=1&steps=10000&taken=10000",
]


def lesson(link, storage=None):
    return open_route(f"/lessons/{link}", storage)


def html(page):
    return page.render("u", True)


def move(page, bold):
    page.act("move", bool(bold))


def play(page, prefers):
    """One whole game, with that move wherever it can be made."""
    if page.game.duel.over:
        page.act("again")
    while moves := page.game.duel.moves(page.role):
        move(page, prefers if prefers in moves else moves[0])
    return page.game.duel


def saved(games):
    storage = Storage()
    storage.set("lesson:bluff", json.dumps({"version": 1, "steps": {"games": games}}))
    return storage


@pytest.mark.parametrize("link", EXTREMES)
def test_every_step_is_drawn_and_reopens_at_the_ends_of_the_ranges(link):
    page = lesson(link)
    for step in page.lesson.steps:
        for action in (("jump", step.id), ("deal",), ("tick",), ("open", "kit")):
            page.act(*action)
        shown = html(page)
        assert 'data-action="csv"' in shown and "NaN" not in re.sub(r'href="[^"]*"', "", shown)
        again = open_route(page.route)
        assert (again.step, again.settings) == (step, page.settings)


@pytest.mark.parametrize("link", ["bluff?n=6&b=2", "plans?plan=1,2,3,6,4,5", "learning?n=30&p=1/3"])
def test_a_thousand_trials_settle_on_the_exact_value(link):
    page = lesson(link)
    page.thousand.run_to(1000)
    values = page.thousand.values
    assert abs(fmean(values) - page.lesson.exact(page.settings)) < 4 * pstdev(values) / 1000**0.5


@pytest.mark.parametrize(
    ("name", "answers"),
    [("bluff", ["1/3", "1/3"]), ("plans", ["beaten", "1/3"]), ("learning", ["21/32", "1/3"])],
)
def test_the_first_and_last_predictions_have_the_worked_answers(name, answers):
    asked = lesson(name).lesson.asked
    assert [str(asked[0].answer), str(asked[-1].answer)] == answers


@pytest.mark.parametrize("name", ["bluff", "plans", "learning"])
def test_each_seed_gives_a_worksheet_of_its_own_with_a_key(name):
    sheets = [lesson(f"{name}/key?seed={seed}").problems() for seed in range(25)]
    assert len({tuple(problem.ask for problem in sheet) for sheet in sheets}) > 20
    assert all(re.search("[۰-۹]", problem.answer) for sheet in sheets for problem in sheet)


@pytest.mark.parametrize(
    "link",
    ["bluff?role=judge", "bluff?b=9", "plans?plan=1,1,2,3,4,5", "learning?steps=9", "learning?taken=0"],
)
def test_a_bad_link_is_refused(link):
    assert isinstance(lesson(link), ProblemPage)


def test_the_exploiter_learns_a_habit_across_games_and_reloads():
    storage = Storage()
    play(lesson("bluff?step=reader&role=target", storage), prefers=False)
    second = play(page := lesson("bluff?step=reader&role=target", storage), prefers=False)
    # The last card is known, so a Click kept for it is a prize given away: only a stander is worth that.
    assert second.rounds[-1].bang and page.habit == (0, 14)
    assert not play(lesson("bluff?step=reader&role=target"), prefers=True).rounds[-1].bang
    assert page.totals("reader") == [0, 0] and page.totals("calm") == []
    page.act("role", "shooter")
    assert page.habit == (0, 0) and not page.game.duel.rounds


def test_the_exploiter_holds_a_shooter_who_saves_the_bangs_below_the_games_value():
    page = lesson("bluff?step=reader")
    totals = [play(page, prefers=False).total(Role.SHOOTER) for _ in range(3)]
    assert totals[-1] == -5 and page.average("reader") < -odds.bluff(n=8, b=3, prize=1, wound=2)


def test_neither_bots_move_depends_on_the_one_that_it_answers(monkeypatch):
    for draw in range(12):
        monkeypatch.setattr("secrets.randbits", lambda _, draw=draw: draw)
        for link in ("calm", "reader", "calm&role=target", "reader&role=target"):
            pages = [lesson(f"bluff?step={link}") for _ in range(2)]
            for bold, page in enumerate(pages):
                move(page, bold)
            assert len({page.game.duel.rounds[0].move(page.role.other) for page in pages}) == 1


def test_a_repeated_stale_or_impossible_move_is_dropped():
    storage = Storage()
    thumb, other_tab = (Thumb("/lessons/bluff?step=calm&n=3&b=1", storage) for _ in range(2))
    stale = thumb.aim("move", False)
    thumb.double_tap("move", True).send(**stale)
    other_tab.send(**stale)
    for spent_or_unknown in ("on", "2", ""):
        thumb.send(action="move", value=spent_or_unknown)
    thumb.send(action="again")
    assert [played.bang for played in other_tab.page.game.duel.rounds] == [True]


def test_results_are_charted_against_the_value_of_the_role_and_stakes_played():
    games = "calm,shooter,2,1,1,2,31 calm,shooter,2,1,1,2,12 reader,shooter,2,1,1,2,02 calm,target,2,1,1,2,31"
    page = lesson(
        "bluff?step=results&n=2&b=1", saved(f"{games} calm,shooter,2,1,5,2,31 calm,shooter,2,1,1,2,3")
    )
    assert page.plots()[0].rows == [(1, 1, 0, Fraction(-1, 3)), (2, 0, None, Fraction(-1, 3))]


def test_saved_games_that_cannot_have_been_played_are_left_out_and_the_oldest_make_room():
    bad = ["calm,shooter,2,1,1,2,33", "calm,shooter,2,1,1,2,310", f"calm,shooter,{'9' * 5000},1,1,2,", "<b>"]
    assert lesson("bluff?step=calm&n=2&b=1", saved(" ".join(bad))).totals("calm") == []
    page = lesson("bluff?step=calm&n=2&b=1", saved("calm,shooter,2,1,1,2,31 " * 999))
    play(page, prefers=False)
    assert len(page.totals("calm")) == MOST_GAMES and not page.game.duel.rounds[0].bang


def test_the_retold_duel_has_no_gun_in_it():
    page, seen = lesson("bluff?balloons=1"), []
    for step in page.lesson.steps:
        page.act("jump", step.id)
        for role in ("shooter", "target") * 4 if step.kind in page.bots else ():
            page.act("role", role)
            move(page, len(seen) % 3 == 0)
            seen.append(html(page))
        seen.append(html(page))
    seen += [html(lesson(f"bluff/{kind}?balloons=1")) for kind in ("plan", "key")]
    assert not re.findall(r'\w*(?:بنگ|کلیک|تفنگ|زخم|تیرانداز|kz-bang|data-art="gun)\w*', "".join(seen))


def test_two_taps_or_a_drag_swap_cards_and_the_plan_is_recorded():
    storage = Storage()
    thumb = Thumb("/lessons/plans?step=build", storage)
    for power in "11926":
        page = thumb.send(action="lift", value=power).page
    thumb.drag("swap", 3, 5)
    for bad in ((1, 7), (1, ""), ("a", "b"), ("", "")):
        thumb.drag("swap", *bad)
    assert page.plan == lesson("plans", storage).plan == (1, 6, 5, 4, 3, 2)
    page.act("cards", "8")
    assert page.plan == (1, 6, 5, 4, 3, 2, 7, 8)
    page.act("swap", 1, 8)
    page.act("cards", "6")
    assert page.plan == (6, 5, 4, 3, 2, 1)


def test_the_reveal_answers_the_learners_own_plan():
    page = lesson("plans?step=reveal-1&plan=1,6,2,5,3,4&shuffle=1")
    _, mine, reply = zip(*page.plots()[0].rows, strict=True)
    assert (mine, sorted(reply)) == ((7, 7, 7), [5, 8, 8]) and "۷، ۷، ۷" in Markup(html(page)).striptags()


def test_the_charted_mix_is_a_whole_one():
    plot = lesson("plans?step=mix").plots()[0]
    assert sum(plot.figure["data"][0]["y"]) == sum(weight for _, weight in plot.rows) == 1


def test_a_verdict_of_zero_is_a_word():
    assert "<b>صفر</b>" in html(lesson("plans?step=mix"))


def test_twenty_seeded_paths_run_over_the_exact_band():
    rows = [
        lesson(f"learning?step=explore&n={n}&seed={seed}").plots()[0].rows
        for n, seed in ((10, 1), (20, 1), (10, 2))
    ]
    assert rows[0] == rows[1][:10] != rows[2] and len(rows[0][0]) == 3 + 20
    assert rows[0][-1][:3] == (10, 0.2, 0.8) and draws.band_counts(10, Fraction(1, 2))[-1] == (2, 8)


def test_a_slider_brings_its_own_chart_into_view():
    page = lesson("learning?step=explore")
    page.act("set", "steps", 0, 10000)
    steps, *_, stands, fires = page.plots()[page.chart].rows[-1]
    assert steps == 10_000 and (stands, fires) == pytest.approx((1 / 3, 1 / 3), abs=0.01)
    page.act("set", "n", 0, 40)
    assert page.plots()[page.chart].rows[-1][0] == 40
