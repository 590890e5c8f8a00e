"""The stepper's state and actions, without a browser."""

import itertools
import re

import pytest

from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.karzar.cards import PRIORITY
from karzar_widgets.games.karzar.what_if import with_helper, without_helper
from karzar_widgets.pages.problem.page import ProblemPage
from karzar_widgets.pages.routes import open_route
from karzar_widgets.persian.names import HEROES
from karzar_widgets.stepper.page import StepPage
from karzar_widgets.stories.story import judged_story
from tests.logs.test_worked_cases import CASES
from tests.support.games import TABLES, traced
from tests.support.thumb import Thumb


def html(page):
    return page.render("test", in_app=True)


def one_step_of_each_kind(page):
    return {(type(event), event.rule): at for at, (event, _) in enumerate(page.steps)}.values()


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_every_kind_of_step_renders_for_every_viewer(game, players):
    for seat in ("", "&seat=2"):
        page = open_route(f"/step/{game}?players={players}{seat}")
        for at in one_step_of_each_kind(page):
            page.go_to(at)
            markup = html(page)
            for once in ("data-narration", 'data-action="next"', 'data-action="back"', "data-page"):
                assert markup.count(once) == 1
        for sheet in ("places", "cards", "settings"):
            page.act("open", sheet)
            assert 'role="dialog"' in html(page)


def test_every_step_of_every_worked_case_renders():
    for case in CASES:
        page = StepPage(judged_story(case["log"]))
        for at in one_step_of_each_kind(page):
            page.go_to(at)
            assert str(page.sentence) in html(page)


@pytest.mark.parametrize("players", GAMES["karzar"].player_counts)
@pytest.mark.slow
def test_the_opening_game_shows_all_eight_helpers_acting_in_its_first_karzar(players):
    switches = GAMES["karzar"].switches
    for readings in itertools.product(*(switch.readings for switch in switches)):
        keys = "&".join(
            f"{switch.name}={reading}" for switch, reading in zip(switches, readings, strict=True)
        )
        page = open_route(f"/step/karzar?players={players}&{keys}")
        steps = [page.steps[card.step] for card in page.card_menu()[0]]
        assert [(event.card.kind, view.karzar) for event, view in steps] == [(kind, 0) for kind in PRIORITY]


@pytest.mark.parametrize("game", ["karzar", "naro-sheriff", "naro-box"])
def test_the_opening_game_reaches_everything_on_its_menu(game):
    cards, moments = open_route(f"/step/{game}").card_menu()
    assert moments and [mark.key for mark in cards + moments if mark.step is None] == []


def test_a_link_reopens_the_same_step_with_its_switches_view_and_what_if():
    page = open_route("/step/karzar?players=6&seed=31&step=45&tie=all_equal&seat=2")
    page.act("what-if", "dragon")
    page.act("next")
    assert page.fork and html(open_route(page.route)) == html(page)


def test_a_stale_tap_is_dropped():
    assert Thumb("/step/karzar?step=5").double_tap("next").page.step == 6


def test_the_open_chart_is_in_the_link():
    assert Thumb("/step/karzar?step=end").tap("chart", "parts").reloaded().page.chart == "parts"


def test_autoplay_advances_on_ticks_and_stops_at_the_end():
    page = open_route("/step/naro-sheriff")
    page.act("autoplay", "on")
    ticks = 1
    while page.tick_ms:
        page.act("tick")
        ticks += 1
    assert ticks == page.step == page.story.last


def test_another_view_keeps_the_step_and_another_switch_keeps_the_battle():
    page = open_route("/step/karzar?seed=4&step=70")
    place = page.section.place
    page.act("seat", "3")
    assert page.step == 70
    page.act("ruling", "witch", "next_hero")
    assert (page.section.place, page.story.rulings["witch"]) == (place, "next_hero")


@pytest.mark.parametrize(
    "action", ["jump", "scrub", "players", "seat", "ruling", "game", "open", "rule", "what-if"]
)
def test_a_value_that_no_control_offers_changes_nothing(action):
    thumb = Thumb("/step/karzar?step=30").tap("open", "settings")
    before = thumb.html
    for value in ("-1", "99999", "<b>", '["tie","<b>"]', "²"):
        thumb.send(action=action, value=value)
    assert thumb.html == before


def test_the_long_game_is_offered_at_the_end_and_starts_from_its_first_round():
    page = Thumb("/step/naro-sheriff?step=end").tap("ruling", "target", "none").page
    assert (page.current.view.round, page.story.rulings["target"]) == (1, None)


def test_a_seats_markup_names_no_card_in_another_hand():
    page, truth = open_route("/step/karzar?seed=8&seat=1"), open_route("/step/karzar?seed=8")
    for at in range(3, 60):
        page.go_to(at)
        view = truth.steps[at].view
        public = {hero for arch in view.arches for hero in arch.laid + arch.played}
        public |= set(view.battle.fallen if view.battle else ())
        hidden = {hero for hand in view.hands[1:] for hero in hand.heroes} - public
        markup = html(page)
        assert hidden
        assert not [
            hero
            for hero in hidden
            if f">{HEROES[hero.name]}<" in markup or f'-{hero.id}"' in heroes_keys(markup)
        ]


def heroes_keys(markup):
    return " ".join(re.findall(r'data-move="(?:hero|held|laid)-\d+"', markup))


def test_every_what_if_agrees_with_the_referee_on_the_changed_log():
    page = open_route("/step/karzar")
    battles = page.story.log["karzars"][0]["battles"]
    for index, start in enumerate(page.starts("battle", 8)):
        page.go_to(start)
        for fork in page.forks().values():
            plays = (with_helper if fork.added else without_helper)(fork.here.real.helpers, fork.kind)
            changed = [*battles[:index], battles[index] | {"helpers": list(map(str, plays))}]
            result, _ = traced({"game": "karzar", "karzars": [{"battles": changed}]})
            assert [arch.winner for arch in fork.steps[-1].view.arches if arch.fought] == result["karzars"][
                0
            ]["battles"]


def test_walking_off_a_what_if_returns_to_the_real_result():
    page = open_route("/step/karzar?step=45&if=bazur")
    rejoins_at = page.fork.rejoins_at
    while page.fork:
        assert 'data-outcome="real"' in html(page)
        page.act("next")
    assert page.step == rejoins_at


@pytest.mark.parametrize(
    ("route", "named"),
    [
        ("/nowhere", "nowhere"),
        ("/step/karzr", "karzar"),
        ("/step/karzar?players=2", "۳ تا ۸"),
        ("/step/karzar?seed=x", "seed"),
        ("/step/karzar?step=99999", "step"),
        ("/step/karzar?seat=6", "seat"),
        ("/step/karzar?ties=all_equal", "tie"),
        ("/step/naro-sheriff?target=-5", "مبلغ"),
        ("/step/naro-box?if=zal", "اگر"),
        ("/step/karzar?seed=" + "1" * 5000, "بلند"),
    ],
)
def test_a_bad_link_names_its_fault_and_leads_home(route, named):
    page = open_route(route)
    assert isinstance(page, ProblemPage) and named in page.cause
    assert 'href="#/"' in html(page)


def test_text_from_a_link_or_a_log_stays_text():
    evil = "<img src=x>"
    assert evil not in html(open_route(f"/step/{evil}"))
    page = StepPage(judged_story(CASES[-1]["log"] | {"names": [evil] * 4}))
    for at in one_step_of_each_kind(page):
        page.go_to(at)
        assert "<img" not in html(page)
