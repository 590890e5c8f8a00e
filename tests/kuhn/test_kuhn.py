"""A fifth game, added from this folder alone."""

import json

import pytest
from click.testing import CliRunner

from karzar_widgets.cli.simulate import simulate
from karzar_widgets.content.rulebook import rulebook
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.logs.judge import judge
from karzar_widgets.logs.schema import log_schema
from karzar_widgets.pages.problem.page import ProblemPage
from karzar_widgets.persian.names import NAMES
from karzar_widgets.ui.rendering import TEMPLATES
from tests.games import test_conformance as conformance
from tests.kuhn.game import CARDS
from tests.kuhn.kit import kuhn_poker
from tests.support.games import play_randomly
from tests.support.score import Tab
from tests.support.thumb import Thumb

CHECKS = [check for name, check in vars(conformance).items() if name.startswith("test_")]


@pytest.fixture
def kuhn():
    with kuhn_poker():
        yield


@pytest.mark.parametrize("check", CHECKS)
def test_it_conforms(kuhn, monkeypatch, check):
    monkeypatch.setitem(conformance.CARDS, "kuhn", lambda match: ([*match.hands, match.spare], CARDS))
    check("kuhn", 2)


def test_a_called_bet_doubles_what_the_higher_card_wins(kuhn):
    result = judge({"game": "kuhn", "moves": ["check", "bet", "call"], "shown": ["queen", "king"]}).result
    assert (result["winners"], result["scores"]["running"]) == ([2], [[0, 2]])


def test_the_stepper_tells_it_from_one_seat_to_the_end(kuhn):
    thumb = Thumb("/step/kuhn?seed=1&seat=1")
    assert "پوکر کوهن" in thumb.html and thumb.html.count('data-card="hidden"') == 1
    while thumb.controls("next"):
        thumb.tap("next")
    assert "ژتون از حریفش می‌برد" in thumb.html and "data-figure" in thumb.html
    assert "از چشم چه کسی؟" in thumb.tap("open", "settings").html


def test_a_person_plays_it_against_a_bot_and_a_reload_keeps_the_game(kuhn):
    thumb = Thumb("/play").tap("game", "kuhn").tap("start")
    while not thumb.controls("move"):
        thumb.tap("next") if thumb.controls("next") else thumb.tick()
    assert thumb.html.count('data-card="hidden"') == 1 and "صبر" in thumb.html
    thumb = thumb.reloaded().tap("move", "bet")
    while thumb.page.table.mode != "end":
        thumb.tap("next") if thumb.controls("next") else thumb.tick()
    log = thumb.page.table.sitting.match.log()
    assert log["moves"][0] == "bet" and judge(log).result["finished"]


@pytest.mark.parametrize("route", ["/lab/kuhn", "/referee?game=kuhn", "/rules/kuhn"])
def test_a_screen_that_its_kit_leaves_out_refuses_it(kuhn, route):
    assert isinstance(Thumb(route).page, ProblemPage)


@pytest.mark.parametrize("route", ["/", "/referee", "/score"])
def test_the_other_screens_do_not_offer_it(kuhn, route):
    assert "kuhn" not in Thumb(route).html


def test_the_score_sheet_refuses_its_log_and_names_the_games_that_it_keeps(kuhn):
    tab = Tab().open_file(play_randomly("kuhn", 2, 1).log())
    assert tab.tally is None and "naro-box" in tab.page.problem
    assert Tab("/score?edit=names&game=kuhn").page.form.game == "karzar"


def test_play_offers_it_against_the_one_bot_that_knows_it_and_plays_it_to_the_end(kuhn):
    thumb = Thumb("/play").tap("game", "kuhn")
    assert [control.value for control in thumb.controls("bots")] == ["random"]
    thumb.tap("start").tap("skip")
    assert [control.value for control in thumb.controls("move")] == ["check", "bet"]
    assert "<b>شرط</b>" in thumb.html and thumb.html.count('data-card="hidden"') == 1
    assert not thumb.controls("coach") and "ربات شانسی" in thumb.tap("menu").html
    thumb = thumb.tap("close").tap("move", "bet").reloaded()
    while thumb.frame["tick_ms"]:
        thumb.tick()
    assert "ژتون از حریفش می‌برد" in thumb.html and "#/score" not in thumb.html
    assert 'data-card="hidden"' not in thumb.open("/play/replay").html


def test_two_people_play_it_behind_the_cover(kuhn):
    thumb = Thumb("/play?game=kuhn&seats=human,human").tap("start")
    for move in ("bet", "fold"):
        assert "data-card" not in thumb.tap("skip").html
        assert thumb.tap("uncover").html.count('data-card="hidden"') == 1
        thumb.tap("move", move)
    assert thumb.page.table.sitting.result()["winners"] == [1]


def test_simulate_finds_the_first_players_edge_in_random_play(kuhn):
    outcome = CliRunner().invoke(simulate, ["kuhn", "--games", "2000", "--json"])
    # The second player folds in 1/4 of games and the first in 1/8; the other 5/8 are even.
    low, high = json.loads(outcome.output)["intervals"][0]
    assert 1 / 2 < low < 9 / 16 < high


def test_it_leaves_nothing_behind():
    def everything():
        return list(GAMES), dict(NAMES), list(rulebook()), log_schema(), TEMPLATES.list_templates(["html"])

    before = everything()
    with kuhn_poker():
        assert all(now != then for now, then in zip(everything(), before, strict=True))
    assert everything() == before
    with pytest.raises(Refusal, match="unknown_game"):
        kit_of("kuhn")


def test_a_second_game_cannot_take_its_id(kuhn):
    first = kit_of("kuhn")
    with pytest.raises(ValueError, match="'kuhn' is already in use"), kuhn_poker():
        pass
    assert kit_of("kuhn") is first
